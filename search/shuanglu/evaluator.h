// Static estimates of a position's worth, which searches and variance reduction build on.
#pragma once

#include <span>
#include <vector>

#include "engine/shuanglu/turn.h"
#include "search/shuanglu/bounds.h"

namespace kiansom::shuanglu {

// The best plays by a rough estimate: so many at most, and none further behind the first.
struct Shortlist {
  std::size_t most = 4;
  double window = 0.08;
};

// Safe to share between threads. Finished games get their true result.
class Evaluator {
 public:
  explicit Evaluator(const Rules& rules) : rules_(&rules), bounds_(rules) {}
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  [[nodiscard]] const Rules& rules() const { return *rules_; }

  // For the side on roll, before it throws.
  [[nodiscard]] virtual Worth evaluate(const Position& position) const = 0;

  // The worth to the side on roll of each of its `plays` of `thrown`.
  virtual void evaluate_plays(const Position& position, const Throw& thrown,
                              std::span<const Play> plays, std::vector<Worth>& worths) const;

  // An evaluator that is slow names a quicker one, which picks the plays that deserve its time.
  struct Screen {
    const Evaluator* evaluator = nullptr;
    Shortlist shortlist;
  };
  [[nodiscard]] virtual Screen screen() const { return {}; }

 protected:
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

 private:
  const Rules* rules_;
  Bounds bounds_;
};

// The index of the highest equity; the first of equals.
std::size_t best_index(std::span<const Worth> worths);

// A rough estimate from the race, lone horses and 梁, for games that have no trained network.
class PlainEvaluator final : public Evaluator {
 public:
  explicit PlainEvaluator(const Rules& rules);
  [[nodiscard]] Worth evaluate(const Position& position) const override;

 private:
  [[nodiscard]] double distance_left(const Side& side) const;

  double pips_per_throw_ = 0;
};

}  // namespace kiansom::shuanglu
