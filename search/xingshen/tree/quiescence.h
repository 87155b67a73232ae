// Extends a search through captures, so that no position is judged in the middle of an exchange.
#pragma once

#include <cstdint>

#include "engine/common/cpu.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/tree/victims.h"

namespace kiansom::xingshen {

// The search window for the position after a move. The same side may move twice running.
struct ChildWindow {
  ChildWindow(const Position& position, const Position& next, Score parent_alpha, Score parent_beta)
      : alpha(next.side == position.side ? parent_alpha : -parent_beta),
        beta(next.side == position.side ? parent_beta : -parent_alpha) {}

  Score alpha;
  Score beta;
};

// A side may always stand on its evaluation, so only the winner's moves are ever left out of a
// decisive score.
template <Isa isa>
class Quiescence {
 public:
  Quiescence(const Rules& rules, const Network& network) : rules_(rules), network_(network) {}

  // `position` must not be a finished game.
  [[gnu::always_inline]] Score search(const Position& position, Score alpha, Score beta, int ply,
                                      int plies_left = 6) {
    return search_from(network_.evaluate(rules_, position), position, alpha, beta, ply, plies_left);
  }
  // The same, given the evaluation of `position`.
  [[gnu::always_inline]] Score search_from(Score standing, const Position& position, Score alpha,
                                           Score beta, int ply, int plies_left = 6) {
    if (standing >= beta || plies_left == 0) return standing;
    const Outlook outlook(rules_, position);
    if (low_board(outlook.threats) == 0) return standing;
    return CompiledFor<isa>::call(Captures{this, &position, &outlook}, standing, alpha, beta, ply,
                                  plies_left);
  }

  // Positions visited, not counting those that search() was called with.
  std::uint64_t nodes = 0;

 private:
  struct Captures {
    Quiescence* self;
    const Position* position;
    const Outlook* outlook;
    Score operator()(Score standing, Score alpha, Score beta, int ply, int plies_left) const {
      return self->search_captures(*position, *outlook, standing, alpha, beta, ply, plies_left);
    }
  };

  [[gnu::always_inline]] Score search_captures(const Position& position, const Outlook& outlook,
                                               Score best, Score alpha, Score beta, int ply,
                                               int plies_left) {
    // No board has more steps than twice its 40 edges.
    std::array<Move, 80> steps;
    int step_count = 0;
    outlook.generator(rules_, position).for_each_capturing_step([&](Move step) {
      steps[step_count++] = step;
    });
    for (int i = 0; i < step_count && best < beta; ++i) {
      const Position next =
          play(rules_, position, with_likely_victims(position, outlook, steps[i]));
      ++nodes;
      const ChildWindow window(position, next, std::max(alpha, best), beta);
      const std::optional<Value> final = final_value(rules_, next);
      const Score score = final ? final_score(*final, ply + 1)
                                : search(next, window.alpha, window.beta, ply + 1, plies_left - 1);
      best = std::max(best, seen_from(position, next, score));
    }
    return best;
  }

  [[nodiscard]] Move with_likely_victims(const Position& position, const Outlook& outlook,
                                         Move step) const {
    const auto [taken, soms] =
        rules_.captures(position.own & ~bit(step.from()), position.enemy, step.to());
    Move move = step.taking(taken);
    for (int due = rules_.victims_due(soms); due > 0 && move.taken() != position.enemy; --due) {
      const Bitboard candidates = rules_.exposed(position.enemy & ~move.taken());
      move = move.choosing(VictimGuess(position, outlook).best_of(candidates));
    }
    return move;
  }

  const Rules& rules_;
  const Network& network_;
};

}  // namespace kiansom::xingshen
