// What the evaluation sees of a position: the states of its patterns, and a few counts over the
// whole board. Each feature picks one row of weights.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/xingshen/eval/outlook.h"
#include "search/xingshen/eval/patterns.h"

namespace kiansom::xingshen {

// Weights files store rows in this numbering, so a change to it needs a new format.
class Features {
 public:
  static constexpr int kStages = kPoints + 10;
  static constexpr int kMostAtOnce = 36;

  static const Features& of(SymmetryGroup group);

  [[nodiscard]] std::size_t rows() const { return weight_rows_.size(); }
  // Twin rows share their weights, so there are fewer of these.
  [[nodiscard]] std::size_t distinct_rows() const { return distinct_rows_; }
  [[nodiscard]] std::uint32_t distinct_row(std::size_t row) const { return weight_rows_[row]; }

  // Format 1 had the first few distinct rows, and placed for both sides by one set of them. For
  // each distinct row, this is the one that stood for it there, if any did.
  [[nodiscard]] std::vector<std::optional<std::uint32_t>> rows_of_format_1() const;

  // How far the game has gone, which chooses the output weights.
  static constexpr int stage(const Position& position) {
    return position.phase == Phase::kSlide ? kPoints + 1 + count(position.own | position.enemy) / 3
                                           : count(position.empty());
  }

  // Calls `visit(row)` for each feature. Forced inline: a copy left out of line would be built
  // without POPCNT.
  template <typename Visit>
  [[gnu::always_inline]] void for_each(const Position& position, const Outlook& outlook,
                                       Visit&& visit) const {
    for_each_broad(position, outlook, visit);
    for_each_narrow(position, visit);
  }

  // The features come in two lots, each few enough to be added up in 16 bits. These are the small
  // patterns that show which stones the covers will set free.
  template <typename Visit>
  [[gnu::always_inline]] void for_each_narrow(const Position& position, Visit&& visit) const {
    if (position.phase == Phase::kSlide) return;
    const std::size_t first = narrow_patterns_[count(position.empty()) % 2];
    const PatternLayout::Rows rows = narrow_.rows(position.own, position.enemy, position.covered);
#pragma GCC unroll 16
    for (int place = 0; place < kPlacingPlaces; ++place) visit(first + rows[place]);
  }

  template <typename Visit>
  [[gnu::always_inline]] void for_each_broad(const Position& position, const Outlook& outlook,
                                             Visit&& visit) const {
    const bool sliding = position.phase == Phase::kSlide;
    // Covered points are the only ones that will be empty when sliding starts.
    const BoardPair open = sliding ? outlook.empty : in_each_board<BoardPair>(position.covered);
    const BoardPair running = running_soms(outlook.stones, outlook.soms, open);
    const std::size_t room = counts<kRoomCounts>(neighbours(open) & outlook.stones);
    const std::size_t threats = counts<kThreatCounts>(outlook.threats);
    if (sliding) {
      const PatternLayout::Rows rows = sliding_.rows(position.own, position.enemy, 0);
#pragma GCC unroll 16
      for (int place = 0; place < kSlidingPlaces; ++place) visit(kSlidingPatterns + rows[place]);
      const BoardPair doubles = outlook.pairs.by_sliding(outlook.stones) & open;
      visit(kSlidingStones + count(position.own) * kStoneCounts + count(position.enemy));
      visit(kSlidingRoom + room);
      visit(kSlidingThreats + (threats * 4 + counts<2>(doubles)) * 4 + counts<2>(running));
    } else {
      const int empties = count(position.empty());
      // Who places last and who slides first follow from the side to move.
      const std::size_t side = empties % 2;
      const std::size_t first = placing_patterns_[side];
      const PatternLayout::Rows rows =
          placing_.rows(position.own, position.enemy, position.covered);
#pragma GCC unroll 16
      for (int place = 0; place < kPlacingPlaces; ++place) visit(first + rows[place]);
      const int lead = std::clamp(count(position.own) - count(position.enemy), -4, 3) + 4;
      const BoardPair doubles = outlook.pairs.by_placing() & outlook.empty;
      const BoardPair later = outlook.captures.by_sliding(outlook.stones) & open;
      visit(kPlacingStones + empties * 8 + lead);
      visit(kPlacingRoom + room * 2 + side);
      visit(kPlacingThreats + threats * 4 + counts<2>(doubles));
      visit(kUnderCover + (counts<kThreatCounts>(later) * 4 + counts<2>(running)) * 2 + side);
    }
  }

 private:
  static constexpr int kSlidingPlaces = 11;
  static constexpr int kPlacingPlaces = 16;
  static constexpr std::size_t kStoneCounts = kStonesPerSide + 1;
  static constexpr std::size_t kRoomCounts = 10;
  static constexpr std::size_t kThreatCounts = 4;

  // Where each kind of row starts.
  static constexpr std::size_t kRoomPairs = kRoomCounts * kRoomCounts;
  static constexpr std::size_t kThreatPairs = kThreatCounts * kThreatCounts;
  static constexpr std::size_t kSlidingStones = 0;
  static constexpr std::size_t kSlidingRoom = kSlidingStones + kStoneCounts * kStoneCounts;
  static constexpr std::size_t kSlidingThreats = kSlidingRoom + kRoomPairs;
  static constexpr std::size_t kPlacingStones = kSlidingThreats + kThreatPairs * 16;
  static constexpr std::size_t kPlacingRoom = kPlacingStones + std::size_t{kPoints + 1} * 8;
  static constexpr std::size_t kPlacingThreats = kPlacingRoom + kRoomPairs * 2;
  static constexpr std::size_t kUnderCover = kPlacingThreats + kThreatPairs * 4;
  static constexpr std::size_t kSlidingPatterns = kUnderCover + kThreatPairs * 8;

  explicit Features(SymmetryGroup group);
  // Gives the first of them.
  std::size_t add_rows(const PatternLayout& layout);

  // Each side's number of `points`, held below `bound`, as one number.
  template <std::size_t bound>
  static constexpr std::size_t counts(BoardPair points) {
    const auto held = [](Bitboard board) -> std::size_t {
      return bound == 2 ? (board != 0 ? 1 : 0) : std::min<std::size_t>(count(board), bound - 1);
    };
    return held(low_board(points)) * bound + held(high_board(points));
  }

  PatternLayout sliding_;
  PatternLayout placing_;
  PatternLayout narrow_;
  // Where the rows start, by the side to move.
  std::array<std::size_t, 2> placing_patterns_{};
  std::array<std::size_t, 2> narrow_patterns_{};
  std::vector<std::uint32_t> weight_rows_;
  std::uint32_t distinct_rows_ = 0;
};

}  // namespace kiansom::xingshen
