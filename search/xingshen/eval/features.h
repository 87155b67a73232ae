// What the evaluation sees of a position: the states of its patterns, and a few counts over the
// whole board. Each feature picks one row of weights.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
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
    if (position.phase == Phase::kSlide) return for_each_sliding(position, outlook, visit);
    for_each_placing(position, visit);
    for_each_retired(position, outlook, visit);
  }
  template <typename Visit>
  [[gnu::always_inline]] void for_each_placing(const Position& position, Visit&& visit) const {
    for_each_broad(position, visit);
    for_each_narrow(position, visit);
  }

  // These give each row's number times `stride`, and few enough rows to be added up in 16 bits.
  template <std::uint32_t stride = 1, typename Visit>
  [[gnu::always_inline]] void for_each_sliding(const Position& position, const Outlook& outlook,
                                               Visit&& visit) const {
    visit_places<kSlidingPlaces, stride>(sliding_, kSlidingPatterns, position, visit);
    const BoardPair running = running_soms(outlook.stones, outlook.soms, outlook.empty);
    const BoardPair doubles = outlook.pairs.by_sliding(outlook.stones) & outlook.empty;
    const std::size_t threats = counts<kThreatCounts>(outlook.threats);
    visit(stride * (kSlidingStones + count(position.own) * kStoneCounts + count(position.enemy)));
    visit(stride *
          (kSlidingRoom + counts<kRoomCounts>(neighbours(outlook.empty) & outlook.stones)));
    visit(stride * (kSlidingThreats + (threats * 4 + counts<2>(doubles)) * 4 + counts<2>(running)));
  }

  // While placing. Who places last and who slides first follow from the side to move, so each side
  // has patterns of its own.
  template <std::uint32_t stride = 1, typename Visit>
  [[gnu::always_inline]] void for_each_broad(const Position& position, Visit&& visit) const {
    const int empties = count(position.empty());
    visit_places<kPlacingPlaces, stride>(placing_, placing_patterns_[empties % 2], position, visit);
    visit(stride * placing_stones_row(empties, count(position.own) - count(position.enemy)));
  }
  static constexpr std::size_t placing_stones_row(int empties, int lead) {
    return kPlacingStones + empties * 8 + std::clamp(lead, -4, 3) + 4;
  }

  // The small patterns that show which stones the covers will set free.
  template <std::uint32_t stride = 1, typename Visit>
  [[gnu::always_inline]] void for_each_narrow(const Position& position, Visit&& visit) const {
    visit_places<kPlacingPlaces, stride>(narrow_, narrow_patterns_[count(position.empty()) % 2],
                                         position, visit);
  }

  // The rows of the broad patterns and of the narrow, as if there were so many empty points.
  [[gnu::always_inline]] [[nodiscard]] std::array<PatternLayout::Rows, 2> placing_pattern_rows(
      const Position& position, int empties) const {
    return {rows_of(placing_, placing_patterns_[empties % 2], position),
            rows_of(narrow_, narrow_patterns_[empties % 2], position)};
  }

  // Counts that only the weights of format 1 have while placing. They take longer to find than all
  // the patterns, and add little to them.
  template <std::uint32_t stride = 1, typename Visit>
  [[gnu::always_inline]] static void for_each_retired(const Position& position,
                                                      const Outlook& outlook, Visit&& visit) {
    const std::size_t side = count(position.empty()) % 2;
    // Covered points are the only ones that will be empty when sliding starts.
    const auto open = in_each_board<BoardPair>(position.covered);
    const BoardPair running = running_soms(outlook.stones, outlook.soms, open);
    const BoardPair doubles = outlook.pairs.by_placing() & outlook.empty;
    const std::size_t later =
        counts<kThreatCounts>(outlook.captures.by_sliding(outlook.stones) & open);
    visit(stride *
          (kPlacingRoom + counts<kRoomCounts>(neighbours(open) & outlook.stones) * 2 + side));
    visit(stride *
          (kPlacingThreats + counts<kThreatCounts>(outlook.threats) * 4 + counts<2>(doubles)));
    visit(stride * (kUnderCover + (later * 4 + counts<2>(running)) * 2 + side));
  }
  // Their part of the distinct `rows`.
  template <typename Row>
  static std::span<Row> retired(std::span<Row> rows) {
    return rows.subspan(kPlacingRoom, kSlidingPatterns - kPlacingRoom);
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

  [[gnu::always_inline]] static PatternLayout::Rows rows_of(const PatternLayout& layout,
                                                            std::size_t first,
                                                            const Position& position) {
    return static_cast<std::uint32_t>(first) +
           layout.rows(position.own, position.enemy, position.covered);
  }

  template <int places, std::uint32_t stride, typename Visit>
  [[gnu::always_inline]] static void visit_places(const PatternLayout& layout, std::size_t first,
                                                  const Position& position, Visit& visit) {
    const PatternLayout::Rows rows = stride * rows_of(layout, first, position);
#pragma GCC unroll 16
    for (int place = 0; place < places; ++place) visit(rows[place]);
  }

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
