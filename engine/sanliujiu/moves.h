// What a throw does to a position. Every rule of the board is here, and nowhere else.
#pragma once

#include <array>
#include <cstdint>

#include "engine/sanliujiu/position.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::sanliujiu {

// Something that the throw leaves open.
struct Choice {
  enum class Kind : std::uint8_t { kOrder, kPiece, kWay };
  static constexpr int kChance = -1;

  Kind kind = Kind::kOrder;
  int seat = kChance;  // who decides; who is next in an all-step is left to chance
  int count = 0;       // two or more
  // The steps where the pieces stand, or to which the ways lead.
  std::array<std::uint16_t, kMaxWays> steps{};
};

class Chooser {
 public:
  virtual ~Chooser() = default;
  // From 0 to choice.count - 1.
  virtual int choose(const Choice& choice) = 0;
};

template <typename Function>
class ChooserFrom final : public Chooser {
 public:
  explicit ChooserFrom(const Function& function) : function_(function) {}
  int choose(const Choice& choice) override { return function_(choice); }

 private:
  Function function_;
};

// The game must not be over.
void apply_outcome(const Rules& rules, Position& position, Outcome outcome, Chooser& chooser);

}  // namespace kiansom::sanliujiu
