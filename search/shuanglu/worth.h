#pragma once

#include "engine/shuanglu/outcome.h"

namespace kiansom::shuanglu {

// A position's worth to one side. What `win` and `loss` leave over is the chance of a void game.
struct Worth {
  double win = 0;
  double loss = 0;
  double equity = 0;  // stakes a game, those already won along the way included
  // Wins include sweeps, and sweeps include those with the loser trapped.
  double sweep_win = 0;
  double sweep_loss = 0;
  double trapped_win = 0;
  double trapped_loss = 0;

  static Worth of(const Outcome& outcome) {
    const double sweep = outcome.margin >= Margin::kSweep ? 1 : 0;
    const double trapped = outcome.margin == Margin::kTrapped ? 1 : 0;
    const auto net = static_cast<double>(outcome.net());
    if (outcome.sign > 0) return {1, 0, net, sweep, 0, trapped, 0};
    return outcome.sign < 0 ? Worth{0, 1, net, 0, sweep, 0, trapped} : Worth{0, 0, net};
  }
  [[nodiscard]] Worth reversed() const {
    return {loss, win, -equity, sweep_loss, sweep_win, trapped_loss, trapped_win};
  }
  void add(const Worth& part, double weight) {
    win += weight * part.win;
    loss += weight * part.loss;
    equity += weight * part.equity;
    sweep_win += weight * part.sweep_win;
    sweep_loss += weight * part.sweep_loss;
    trapped_win += weight * part.trapped_win;
    trapped_loss += weight * part.trapped_loss;
  }
  [[nodiscard]] Worth divided_by(double total) const {
    return {win / total,        loss / total,        equity / total,      sweep_win / total,
            sweep_loss / total, trapped_win / total, trapped_loss / total};
  }
  // The part of the equity that is paid when the game ends.
  [[nodiscard]] double final_stakes(const Stakes& stakes) const {
    return stakes.win * (win - loss) + (stakes.sweep - stakes.win) * (sweep_win - sweep_loss) +
           (stakes.trapped - stakes.sweep) * (trapped_win - trapped_loss);
  }
};

}  // namespace kiansom::shuanglu
