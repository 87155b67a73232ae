// The order in which alpha-beta tries moves: the table's move, then the rest by their evaluations.
// Where those would cost too much, it is captures, blocks, the point that refuted a sibling, then
// the other moves by how often they have refuted any.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>

#include "search/xingshen/eval/move_scorer.h"
#include "search/xingshen/tree/transposition_table.h"
#include "search/xingshen/tree/victims.h"

namespace kiansom::xingshen {

// One thread's memory of which quiet moves have worked.
class MoveHistory {
 public:
  static constexpr int kLimit = 1 << 13;

  // The counts that apply to one node: in general, and in answer to the enemy's last move.
  struct Context {
    std::int16_t* by_step;
    std::int16_t* by_point;

    [[nodiscard]] int merit(Move move) const { return by_step[move.step()] + by_point[move.to()]; }
    void adjust(Move move, int change) const {
      for (std::int16_t* count : {&by_step[move.step()], &by_point[move.to()]}) {
        *count = static_cast<std::int16_t>(*count + change - *count * std::abs(change) / kLimit);
      }
    }
  };

  Context context(const Position& position, Move last) {
    const int side = static_cast<int>(position.side);
    return {by_step_[side].data(), answers_[side][last.to()].data()};
  }

 private:
  std::array<std::array<std::int16_t, Move::kSteps>, 2> by_step_{};
  std::array<std::array<std::array<std::int16_t, 32>, 32>, 2> answers_{};
};

// Hands out a node's moves best first. Most nodes need only one, so moves are generated in stages
// and sorted only as far as they are asked for.
class MovePicker {
 public:
  MovePicker(const Rules& rules, const Position& position, const Outlook& outlook, MoveHint hint,
             MoveHistory::Context history, Point killer)
      : rules_(rules),
        position_(position),
        outlook_(outlook),
        hint_(hint),
        history_(history),
        killer_(bit(killer)) {}

  // Has the moves after the table's ranked by their evaluations, which are counted in `nodes`.
  void judge_by(const Network& network, std::uint64_t& nodes) {
    judge_ = &network;
    nodes_ = &nodes;
  }

  // Nothing once the moves have run out. A calm move is one that neither captures nor blocks a
  // capture; without `calm_too`, they are left out, unless they are judged.
  std::optional<Move> next(bool calm_too) {
    while (moves_.empty()) {
      const Stage stage = std::exchange(stage_, static_cast<Stage>(static_cast<int>(stage_) + 1));
      if (stage == Stage::kCaptures && judge_ != nullptr) {
        add_judged_moves();
      } else if (stage == Stage::kCaptures) {
        add_captures();
      } else if (stage >= Stage::kDone || (stage >= Stage::kKiller && !calm_too)) {
        return std::nullopt;
      } else {
        add_quiet_moves(stage);
      }
    }
    if (stage_ > Stage::kKiller && !calm_too && judge_ == nullptr) return std::nullopt;
    int best = ranks_[0];
    for (int i = 1; i < moves_.size(); ++i) best = std::max(best, ranks_[i]);
    // The last move fills the gap.
    const int index = best & kIndexMask;
    const Move move = moves_[index];
    merit_ = best >> kIndexBits;
    moves_[index] = moves_.pop_back();
    ranks_[index] = (ranks_[moves_.size()] & ~kIndexMask) | index;
    return move;
  }

  // The evaluation after the last move handed out, if that was ranked by it and the game goes on.
  [[nodiscard]] std::optional<Score> estimate() const {
    return judge_ != nullptr && stage_ == Stage::kDone && !is_decisive(merit_)
               ? std::optional(merit_)
               : std::nullopt;
  }

 private:
  enum class Stage { kHint, kCaptures, kBlocks, kKiller, kRest, kDone };

  static constexpr int kIndexBits = 11;
  static constexpr int kIndexMask = (1 << kIndexBits) - 1;
  static_assert(MoveList::kCapacity <= kIndexMask);
  static constexpr int kHinted = 4 * MoveHistory::kLimit;

  // Made afresh, it stays in registers; a stored one would stall on its copy of the position.
  [[nodiscard]] MoveGenerator generator() const { return outlook_.generator(rules_, position_); }

  void add_captures() {
    generator().add_captures(moves_);
    if (moves_.empty()) return;
    const VictimGuess guess(position_, outlook_);
    for (int i = 0; i < moves_.size(); ++i) {
      const Move move = moves_[i];
      rank(i, MoveHint(move) == hint_ ? kHinted
                                      : 64 * count(move.taken()) + guess.merit(move.victims()));
    }
  }

  void add_judged_moves() {
    stage_ = Stage::kDone;
    generator().add_captures(moves_);
    // A corner lies in more patterns, so this order makes the scorer's branch easy to foresee.
    for (const Bitboard points : {kCorners, kMidpoints}) {
      generator().for_each_quiet_step(untried_ & points,
                                      [&](Move move) { moves_.push_back(move); });
    }
    if (generator().must_pass()) moves_.push_back(Move::pass());
    const MoveScorer scorer(*judge_, rules_, position_);
    for (int i = 0; i < moves_.size(); ++i) {
      const bool is_hinted = moves_[i].taken() != 0 && MoveHint(moves_[i]) == hint_;
      rank(i, is_hinted ? kHinted : scorer(moves_[i]));
    }
    *nodes_ += moves_.size();
  }

  void add_quiet_moves(Stage stage) {
    const Bitboard points = stage == Stage::kHint ? bit(hint_.to()) & ~low_board(outlook_.threats)
                            : stage == Stage::kBlocks ? high_board(outlook_.threats)
                            : stage == Stage::kKiller ? killer_
                                                      : kAllPoints;
    if ((points & untried_) == 0) return;
    const auto add = [&](Move move) {
      rank(moves_.size(),
           stage == Stage::kHint ? (MoveHint(move) == hint_ ? 1 : 0) : history_.merit(move));
      moves_.push_back(move);
    };
    generator().for_each_quiet_step(points & untried_, add);
    untried_ &= ~points;
    if (stage == Stage::kRest && generator().must_pass()) add(Move::pass());
  }

  void rank(int index, int merit) { ranks_[index] = merit * (kIndexMask + 1) + index; }

  const Rules& rules_;
  const Position& position_;
  const Outlook& outlook_;
  MoveHint hint_;
  MoveHistory::Context history_;
  Bitboard killer_;
  Bitboard untried_ = kAllPoints;
  Stage stage_ = Stage::kHint;
  const Network* judge_ = nullptr;
  std::uint64_t* nodes_ = nullptr;
  int merit_ = 0;  // of the last move handed out
  MoveList moves_;
  std::array<int, MoveList::kCapacity> ranks_;  // merit, with the move's index in the low bits
};

}  // namespace kiansom::xingshen
