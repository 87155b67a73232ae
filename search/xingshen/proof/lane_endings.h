// Judges many full boards at once.
#pragma once

#include "search/xingshen/proof/lane_boards.h"

namespace kiansom::xingshen {

template <typename Lanes>
class LaneEndings {
 public:
  using Words = typename Lanes::Words;
  using Ints = typename Lanes::Ints;
  using List = BoardList<Lanes>;
  using Tags = std::vector<std::uint32_t>;

  explicit LaneEndings(const Tablebase& tables)
      : tables_(tables),
        map_(tables.value_map()),
        first_slider_(tables.rules().choices().first_slider),
        enough_{stones_that_always_win(tables, Side::kBlack),
                stones_that_always_win(tables, Side::kWhite)} {}

  // Those of the `lanes` in which `side` is not known to win by its `stones` and the number of the
  // enemy's alone: as they stand, or whichever one it loses.
  [[gnu::always_inline]] [[nodiscard]] unsigned in_doubt(Side side, Words stones, Words enemy,
                                                         unsigned lanes, bool losing_one) const {
    const Ints kept = Lanes::count(stones) - (losing_one ? 1 : 0);
    const Ints enemies = Lanes::count(enemy);
    const std::uint64_t enough = enough_[static_cast<int>(side)];
    const Words digits = enemies < 8 ? Words{} + static_cast<std::uint32_t>(enough)
                                     : Words{} + static_cast<std::uint32_t>(enough >> 32);
    lanes &= lanes_where<Lanes>(kept < (reinterpret_cast<Ints>(digits) >> (enemies & 7) * 4 & 15));
    if (map_ == nullptr) return lanes;

    // Smaller leads hardly ever have a margin, so the read is spared.
    const bool slides_first = side == first_slider_;
    const unsigned asked = lanes & lanes_where<Lanes>(kept - enemies >= (slides_first ? 2 : 4));
    const Words margin = Lanes::gather(map_->margins(), stones, asked);
    Words check;
    value_map::margin_check(margin, stones, check);
    if ((Lanes::nonzero(check ^ margin >> 16) & asked) != 0) map_->fail();
    const Words beats = margin >> ((slides_first ? 0 : 8) + (losing_one ? 4 : 0)) & 15;
    return lanes & lanes_where<Lanes>(enemies >= reinterpret_cast<Ints>(beats));
  }

  // Black's stones are each board's own. Appends the tags of those on which the `favourite` gets
  // less than `least`, and returns the number that it had to look up.
  [[gnu::noinline, gnu::flatten]] std::size_t judge(const List& boards, Side favourite, Value least,
                                                    Tags& upsets) {
    const bool black = favourite == Side::kBlack;
    doubtful_.clear();
    doubtful_.make_room(boards.size());
    for (std::size_t first = 0; first < boards.size(); first += Lanes::kWidth) {
      LaneBoards<Lanes> some = boards.boards(first);
      const unsigned lanes =
          in_doubt(favourite, black ? some.own : some.enemy, black ? some.enemy : some.own,
                   List::lanes_before(first, boards.size()), false);
      if (first_slider_ == Side::kWhite) std::swap(some.own, some.enemy);
      doubtful_.append(some, lanes);
    }
    const int sign = favourite == first_slider_ ? 1 : -1;
    for (std::size_t first = 0; first < doubtful_.size(); first += kProbesAtOnce)
      look_up(first, std::min(first + kProbesAtOnce, doubtful_.size()), sign, least, upsets);
    return doubtful_.size();
  }

 private:
  static constexpr std::size_t kProbesAtOnce = 128;

  // The first slider's stones are now each board's own, and `sign` turns its value into the
  // favourite's. Each step is taken for all the boards in turn, so that their reads overlap.
  void look_up(std::size_t begin, std::size_t end, int sign, Value least, Tags& upsets) {
    const auto report = [&](Value value, std::uint32_t tag) {
      if (sign * static_cast<int>(value) < static_cast<int>(least)) upsets.push_back(tag);
    };
    std::size_t waiting = 0;
    for (std::size_t first = begin; first < end; first += Lanes::kWidth) {
      const LaneBoards<Lanes> some = doubtful_.boards(first);
      const Words known = recall_shapes(some.own | some.enemy, List::lanes_before(first, end));
      const Words movers = image_of(some.own, known);
      const Words others = image_of(some.enemy, known);
      for (std::size_t lane = 0; lane < std::min(Lanes::kWidth, end - first); ++lane) {
        if (map_ != nullptr && map_->has_slice(count(movers[lane]), count(others[lane]))) {
          tags_[waiting] = some.tag[lane];
          probes_[waiting++] = map_->locate_image<Lanes::kIsa>(
              movers[lane], movers[lane] | others[lane], known[lane] >> 4 & 0x7FFFF);
        } else {
          report(unmapped_value(movers[lane], others[lane]), some.tag[lane]);
        }
      }
    }
    for (std::size_t i = 0; i < waiting; ++i) map_->consult_directory(probes_[i]);
    for (std::size_t i = 0; i < waiting; ++i) report(map_->value(probes_[i]), tags_[i]);
  }

  // Neighbouring endings share their shapes, so these are cached. From the top, a word has the 8
  // bits of a shape's hash that its slot lacks, a one, 19 bits of ShapeId, and the symmetry.
  [[gnu::always_inline]] Words recall_shapes(Words shapes, unsigned lanes) {
    const Words hash = shapes * 0x9E3779U & kAllPoints;
    const Words name = hash << 24 | 1U << 23;
    Words known = Lanes::gather(shapes_.data(), hash >> 8, lanes);
    for (const int lane : PointsOf(lanes & Lanes::nonzero((known ^ name) >> 23))) {
      const auto [image, symmetry] =
          canonical(pair_of(0, shapes[lane]), tables_.rules().symmetries());
      const int stones = count(shapes[lane]);
      const bool mapped =
          map_ != nullptr && stones >= kSmallestLayer && stones <= map_->max_stones();
      known[lane] = shapes_[hash[lane] >> 8] =
          name[lane] | (mapped ? map_->shape_id(high_board(image)) : 0) << 4 | symmetry;
    }
    return known;
  }

  // transformed(), by the low four bits of each lane's `symmetry`.
  [[gnu::always_inline]] static Words image_of(Words board, Words symmetry) {
    const Words mirror = (board & 0x222222) | (board & 0x111111) << 2 | (board & 0x444444) >> 2 |
                         (board & 0x080808) << 4 | (board & 0x808080) >> 4;
    board = (symmetry & 1) != 0 ? mirror : board;
    const Words inside_out = (board & kMiddleRing) | (board & kOuterRing) << 16 | board >> 16;
    board = (symmetry & 2) != 0 ? inside_out : board;
    board = (symmetry & 4) != 0 ? (board << 2 & 0xFCFCFC) | (board >> 6 & 0x030303) : board;
    return (symmetry & 8) != 0 ? (board << 4 & 0xF0F0F0) | (board >> 4 & 0x0F0F0F) : board;
  }

  [[gnu::noinline]] [[nodiscard]] Value unmapped_value(Bitboard slider, Bitboard other) const {
    return first_slider_ == Side::kBlack ? ending_value(tables_, slider, other)
                                         : -ending_value(tables_, other, slider);
  }

  const Tablebase& tables_;
  const ValueMap* map_;
  Side first_slider_;
  std::array<std::uint64_t, 2> enough_;  // by side
  List doubtful_;
  std::vector<std::uint32_t> shapes_ = std::vector<std::uint32_t>(1 << 16);
  std::array<ValueMap::Probe, kProbesAtOnce> probes_{};
  std::array<std::uint32_t, kProbesAtOnce> tags_{};
};

}  // namespace kiansom::xingshen
