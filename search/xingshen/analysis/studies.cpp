#include "search/xingshen/analysis/studies.h"

#include "search/common/random.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/analysis/table_play.h"
#include "search/xingshen/eval/outlook.h"

namespace kiansom::xingshen {
namespace {

constexpr int kFewestForRunningSom = 5;

// Each slice is as likely as any other, and so is each position within it.
Position sample_position(Random& random, int max_stones) {
  int own = 0;
  int enemy = 0;
  while (!is_playable(own, enemy) || own + enemy > max_stones) {
    own = random.below(kStonesPerSide + 1);
    enemy = random.below(kStonesPerSide + 1);
  }
  Position position{.phase = Phase::kSlide};
  while (count(position.own) < own) position.own |= bit(random.below(kPoints));
  while (count(position.enemy) < enemy)
    position.enemy |= bit(random.below(kPoints)) & ~position.own;
  return position;
}

// Calls `trial(random)` until that many calls have returned true.
template <typename Trial>
void run_samples(const Message& task, const StudyRequest& request, Trial trial) {
  for (int sample = 0; sample < request.samples && !request.control.stopped(); ++sample) {
    request.control.report(task, static_cast<double>(sample), static_cast<double>(request.samples));
    for (Random random(request.seed, sample); !request.control.stopped() && !trial(random);) {
    }
  }
}

// 1, 0.5 or 0 for `placer`.
double play_placer_against_slider(Game game, Side placer, Analyser& analyser) {
  constexpr std::size_t kLongestGame = 1000;  // for rules with no draw
  while (!game.result() && game.moves().size() < kLongestGame) {
    const bool strong =
        (game.position().side == placer) == (game.position().phase != Phase::kSlide);
    analyser.forget();  // or the weak search would read the strong one's results
    const Limits limits{.depth = strong ? kStudyStrongDepth : kStudyWeakDepth};
    game.play(analyser.analyse(game, {.limits = limits}).lines.front().move());
  }
  if (!game.result() || !game.result()->winner) return 0.5;
  return game.result()->winner == placer ? 1 : 0;
}

}  // namespace

ConversionStudy study_conversion(const Tablebase& tables, const StudyRequest& request) {
  ConversionStudy study;
  run_samples(phrase("converting won positions"), request, [&](Random& random) {
    const Position start =
        sample_position(random, std::max(tables.complete_up_to(), kSmallestLayer));
    if (tables.required_value(start) != Value::kWin) return false;
    Game game(tables.rules(), start);
    while (!game.result()) game.play(perfect_move(tables, game));
    ++study.games;
    study.won += game.result()->winner == start.side ? 1 : 0;
    study.longest_game = std::max(study.longest_game, static_cast<int>(game.moves().size()));
    return true;
  });
  return study;
}

RunningSomStudy study_running_soms(const Tablebase& tables, const StudyRequest& request) {
  RunningSomStudy study;
  if (tables.complete_up_to() < kFewestForRunningSom + kFewestStones) return study;
  const auto stones = [](const Position& position) { return count(position.own | position.enemy); };
  run_samples(phrase("sampling running soms"), request, [&](Random& random) {
    const Position position = sample_position(random, tables.complete_up_to());
    if (count(position.own) < count(position.enemy) ||
        running_soms(position.own, som_targets(position.own), position.empty()) == 0) {
      return false;
    }
    const Value value = tables.required_value(position);
    ++study.positions;
    study.won += value == Value::kWin ? 1 : 0;
    if (value == Value::kLoss &&
        (!study.counter_example || stones(position) < stones(*study.counter_example))) {
      study.counter_example = position;
    }
    return true;
  });
  return study;
}

MeanTally study_placing_against_sliding(const Rules& rules, const StudyRequest& request) {
  constexpr int kOpeningPlies = 4;
  Analyser analyser({.hash_bytes = 1 << 18, .use_book = false});
  MeanTally score;
  run_samples(phrase("playing placers against sliders"), request, [&](Random& random) {
    Game opening(rules);
    for (int ply = 0; ply < kOpeningPlies; ++ply) {
      const std::vector<Move> moves = opening.legal_moves();
      opening.play(moves[random.below(static_cast<int>(moves.size()))]);
    }
    score.add((play_placer_against_slider(opening, Side::kBlack, analyser) +
               play_placer_against_slider(opening, Side::kWhite, analyser)) /
              2);
    return true;
  });
  return score;
}

}  // namespace kiansom::xingshen
