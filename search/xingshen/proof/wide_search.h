// The last plies of a proof, searched for hundreds of positions at once in vector registers.
// lane_search.h has the method; it is compiled once for each instruction set.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/xingshen/moves.h"
#include "search/common/large_memory.h"
#include "search/xingshen/proof/endings.h"
#include "search/xingshen/proof/promise_weights.h"

namespace kiansom::xingshen {

// One thread's answers to whether the hero can force a win. It is exact: what it guesses is only
// the order of moves. Once it has thrown, it may not be used again.
class WideSearch {
 public:
  static constexpr int kMostEmpty = 12;

  struct Setting {
    const Tablebase& tables;
    Side hero;
    const PromiseWeights& weights;
    std::function<void(const Position&)> on_choice;  // for training; usually empty
  };
  // The widest that this processor can run.
  static std::unique_ptr<WideSearch> make(const Setting& setting);

  WideSearch() = default;
  WideSearch(const WideSearch&) = delete;
  WideSearch& operator=(const WideSearch&) = delete;
  virtual ~WideSearch() = default;

  // For an unfinished placing position: whether the mover wins if it is the hero, or else stops the
  // hero from winning. `hopeful` is a guess that it does.
  virtual bool mover_succeeds(const Position& position, bool hopeful) = 0;

  // The promise of the moves that led to these placing positions, which are all of one ply.
  virtual void rate(std::span<const Position> positions, std::span<std::int32_t> promises) = 0;

  std::uint64_t nodes = 0;
  std::uint64_t look_ups = 0;  // of endings, which cost several nodes each
};

// Searches that are not in use, kept for what they remember. Safe among threads.
class WideSearchPool {
 public:
  explicit WideSearchPool(const Tablebase& tables)
      : tables_(tables), weights_(PromiseWeights::builtin(tables.rules())) {}

  std::unique_ptr<WideSearch> take(Side hero);
  void give_back(Side hero, std::unique_ptr<WideSearch> search);

 private:
  const Tablebase& tables_;
  PromiseWeights weights_;
  std::mutex mutex_;
  std::array<std::vector<std::unique_ptr<WideSearch>>, 2> idle_;  // by the hero
};

namespace detail {
std::unique_ptr<WideSearch> make_portable_search(const WideSearch::Setting& setting);
std::unique_ptr<WideSearch> make_avx2_search(const WideSearch::Setting& setting);
std::unique_ptr<WideSearch> make_avx512_search(const WideSearch::Setting& setting);
}  // namespace detail

}  // namespace kiansom::xingshen
