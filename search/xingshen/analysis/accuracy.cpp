#include "search/xingshen/analysis/accuracy.h"

#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/learning/self_play.h"
#include "search/xingshen/proof/solver.h"

namespace kiansom::xingshen {
namespace {

class SolvedPositions {
 public:
  explicit SolvedPositions(const Tablebase& tables)
      : rules_(tables.rules()),
        most_stones_(tables.complete_up_to()),
        solver_(tables, {.hash_bytes = std::size_t{256} << 20}) {}

  [[nodiscard]] bool has_placing() const { return most_stones_ >= kPoints - 1; }

  // A position in `phase` where some move loses value.
  Position sample(Phase phase, Random& random) {
    for (;;) {
      std::vector<Example> game =
          self_play(rules_, Network::builtin(rules_), nullptr, 1, Random(random()));
      std::erase_if(game, [&](const Example& it) { return !is_solvable(it.position, phase); });
      if (game.empty()) continue;
      const Position position = game[random.below(static_cast<int>(game.size()))].position;
      if (value(position) != Value::kLoss && has_a_mistake(position)) return position;
    }
  }

  bool keeps_value(const Position& position, Move move) {
    const Position next = play(rules_, position, move);
    return seen_from(position, next, value(next)) == value(position);
  }

 private:
  [[nodiscard]] bool is_solvable(const Position& position, Phase phase) const {
    return position.phase == phase &&
           (phase == Phase::kSlide ? count(position.own | position.enemy) <= most_stones_
                                   : position.placements_left() <= kMostEmptyInAccuracyStudy);
  }

  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): with no limits there is always an answer
  Value value(const Position& position) { return *solver_.value(position, {}, {}); }

  // The moves that look worst are the quickest to refute.
  bool has_a_mistake(const Position& position) {
    std::vector<Move> moves = legal_moves(rules_, position);
    const Network& network = Network::builtin(rules_);
    std::ranges::stable_sort(moves, {}, [&](Move move) {
      const Position next = play(rules_, position, move);
      return seen_from(position, next, network.evaluate(rules_, next));
    });
    return !std::ranges::all_of(moves, [&](Move move) { return keeps_value(position, move); });
  }

  const Rules& rules_;
  int most_stones_;
  Solver solver_;
};

}  // namespace

AccuracyStudy study_accuracy(const Tablebase& tables, const Limits& limits,
                             const StudyRequest& request) {
  (void)tables.required_layer(std::max(tables.complete_up_to(), kSmallestLayer));
  SolvedPositions solved(tables);
  Analyser analyser({.hash_bytes = std::size_t{16} << 20, .use_book = false});
  AccuracyStudy study;
  for (int sample = 0; sample < request.samples && !request.control.stopped(); ++sample) {
    request.control.report(phrase("searching solved positions"), static_cast<double>(sample),
                           static_cast<double>(request.samples));
    // The complement keeps these games apart from those that any training has seen.
    Random random(~request.seed, sample);
    const bool placing = solved.has_placing() && sample % 2 == 0;
    const Game game(tables.rules(), solved.sample(placing ? Phase::kPlace : Phase::kSlide, random));
    PhaseAccuracy& phase = placing ? study.placing : study.sliding;
    PhaseAccuracy so_far = phase;
    ++so_far.positions;
    for (const Engine engine : {Engine::kAlphaBeta, Engine::kMcts}) {
      analyser.forget();
      const Analysis analysis = analyser.analyse(
          game, {.limits = limits, .engine = engine, .control = request.control.part(1)});
      if (request.control.stopped()) return study;  // a search cut short would count as a miss
      so_far.kept[static_cast<int>(engine)] +=
          solved.keeps_value(game.position(), analysis.lines[0].move()) ? 1 : 0;
    }
    phase = so_far;
  }
  return study;
}

}  // namespace kiansom::xingshen
