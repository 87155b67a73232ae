// How many times as soon two threads reach the accuracy of one.
//
//   second_thread MILLISECONDS TRIALS
//
// Each engine searches hard openings for that long, and for 4 and 16 times as long. An opening is
// hard if a short search by the other engine loses its value: its own misses would count against
// one thread, which repeats them, while two may stray from them by luck. Hard openings are few, so
// each is tried TRIALS times: turned another way, and with more time, up to twice as much.
#include <fmt/ranges.h>

#include <cmath>

#include "search/common/random.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/analysis/practical_play.h"
#include "search/xingshen/coach/fair_openings.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {
namespace {

constexpr int kSteps = 3;
constexpr double kStepFactor = 4;

// By threads less one, and by step.
using Misses = std::array<std::array<int, kSteps>, 2>;

class Openings {
 public:
  // Of all those of the first five plies, where the book has the value of every move.
  std::vector<Game> hard_for(Engine engine) {
    constexpr int kLastPly = 5;
    const Limits brief{.nodes = engine == Engine::kMcts ? 250 : 5000};
    std::vector<Game> hard;
    std::vector<Opening> openings = {{}};
    for (int ply = 0; ply <= kLastPly; ++ply) {
      if (ply > 0) openings = one_ply_on(rules_, openings);
      for (const Opening& opening : openings) {
        const Game game(rules_, opening.position);
        if (can_go_wrong(game) && misses(game, {.limits = brief, .engine = engine}))
          hard.push_back(game);
      }
    }
    return hard;
  }

  bool misses(const Game& game, const AnalysisRequest& request) {
    analyser_.forget();
    return loses_value(game, analyser_.analyse(game, request).lines.front().move());
  }

 private:
  [[nodiscard]] bool loses_value(const Game& game, Move move) const {
    const std::optional<Value> before = known_.value(game.position());
    const std::optional<Value> after = known_.value(game.position(), move);
    if (!before || !after) throw std::runtime_error("the book lacks an opening");
    return after != before;
  }

  [[nodiscard]] bool can_go_wrong(const Game& game) const {
    return std::ranges::any_of(game.legal_moves(), [&](Move it) { return loses_value(game, it); });
  }

  Rules rules_;
  KnownMoves known_{rules_, Book::builtin(rules_)};
  Analyser analyser_{{.hash_bytes = std::size_t{16} << 20, .use_book = false}};
};

void add(Misses& total, const Misses& more) {
  for (int threads = 0; threads < 2; ++threads) {
    for (int step = 0; step < kSteps; ++step)
      total.at(threads).at(step) += more.at(threads).at(step);
  }
}

// Two parallel lines are fitted to the logarithm of the misses; this is the time between them.
double speed_up(const Misses& total) {
  static_assert(kSteps == 3, "the slope that fits three points is that of the outer two");
  const auto level = [&](int threads, int step) {
    return std::log(0.5 + total.at(threads).at(step));
  };
  const double slope = (level(0, 2) - level(0, 0) + level(1, 2) - level(1, 0)) / 4;
  double gap = 0;
  for (int step = 0; step < kSteps; ++step) gap += (level(1, step) - level(0, step)) / kSteps;
  return std::pow(kStepFactor, gap / slope);
}

std::pair<double, double> interval_by_resampling(const std::vector<Misses>& all) {
  constexpr std::size_t kResamples = 1000;
  Random random(1);
  std::vector<double> ratios;
  while (ratios.size() < kResamples) {
    Misses total{};
    for (std::size_t i = 0; i < all.size(); ++i)
      add(total, all[random.below(static_cast<int>(all.size()))]);
    ratios.push_back(speed_up(total));
  }
  std::ranges::sort(ratios);
  return {ratios[kResamples / 40], ratios[kResamples - 1 - kResamples / 40]};
}

// Each trial searches in all six ways, so a drift in the machine's speed touches all alike.
Misses try_once(Openings& openings, const Game& game, Engine engine, double seconds) {
  Misses misses{};
  for (int step = 0; step < kSteps; ++step) {
    const Limits limits{.seconds = seconds * std::pow(kStepFactor, step)};
    for (const int threads : {1, 2}) {
      misses.at(threads - 1).at(step) = static_cast<int>(openings.misses(
          game, {.limits = limits, .engine = engine, .control = {.threads = threads}}));
    }
  }
  return misses;
}

void measure(Engine engine, double seconds, int trials) {
  const bool is_mcts = engine == Engine::kMcts;
  Openings openings;
  std::vector<Misses> all;  // by opening
  Misses total{};
  for (const Game& game : openings.hard_for(is_mcts ? Engine::kAlphaBeta : Engine::kMcts)) {
    Misses& misses = all.emplace_back();
    for (int trial = 0; trial < trials; ++trial) {
      const Game turned(game.rules(), transformed(game.position(), trial % kSymmetries));
      add(misses, try_once(openings, turned, engine, seconds * std::exp2(1.0 * trial / trials)));
    }
    add(total, misses);
  }
  const auto [low, high] = interval_by_resampling(all);
  fmt::print(
      "{}: in {} trials, one thread misses {} and two {}: {:.2f} times as soon ({:.2f} to "
      "{:.2f})\n",
      is_mcts ? "mcts" : "alphabeta", all.size() * trials, total[0], total[1], speed_up(total), low,
      high);
}

}  // namespace
}  // namespace kiansom::xingshen

int main(int count, char** arguments) try {
  using kiansom::xingshen::Engine;
  if (count != 3) throw std::invalid_argument("usage: second_thread MILLISECONDS TRIALS");
  for (const Engine engine : {Engine::kAlphaBeta, Engine::kMcts})
    kiansom::xingshen::measure(engine, std::stod(arguments[1]) / 1000, std::stoi(arguments[2]));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
