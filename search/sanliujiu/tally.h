// The results of simulated games.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "search/sanliujiu/odds.h"

namespace kiansom::sanliujiu {

class Tally {
 public:
  explicit Tally(const Rules& rules);

  // Each game adds its length once, and is one of the `games` of an ending.
  void add_length(std::uint32_t throws) {
    throws_.add(throws);
    const std::uint32_t bin = std::min(throws, kLastBin);
    if (bin >= lengths_.size()) lengths_.resize(bin + 1);
    ++lengths_[bin];
  }
  void add_ending(const Standings& standings, std::uint64_t games);
  void merge(const Tally& other);

  // Half the width of the widest interval of a win.
  [[nodiscard]] double margin() const;
  [[nodiscard]] Odds odds() const;

 private:
  static constexpr std::uint32_t kLastBin = 20'000;  // holds all longer games too
  static constexpr std::uint64_t kWholeGame = 2520;  // divides evenly among up to ten tied seats

  [[nodiscard]] Estimate share(int seat, int column) const;
  [[nodiscard]] Estimate mean_length() const;
  [[nodiscard]] std::optional<int> length_quantile(double share) const;

  int seats_;
  int columns_;                        // the places, then the titles
  std::vector<std::uint64_t> shares_;  // by seat and column
  std::vector<std::uint64_t> lengths_;
  MeanTally throws_;
};

}  // namespace kiansom::sanliujiu
