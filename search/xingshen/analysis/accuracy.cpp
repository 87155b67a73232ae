#include "search/xingshen/analysis/accuracy.h"

#include <unordered_set>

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
        solver_(tables, {.hash_bytes = std::size_t{256} << 20}) {
    solver_.trust(Book::builtin(rules_));
  }

  [[nodiscard]] bool has_placing() const { return most_stones_ >= kPoints - 1; }

  // These give a position where some move loses value. An early ply may have no new one left.
  std::optional<Position> placing(int ply, Random& random, const Control& control) {
    constexpr int kTries = 200;
    for (int tries = 0; tries < kTries && !control.stopped(); ++tries) {
      const std::optional<Position> position = close_opening(ply, random);
      if (!position || !is_quick_to_prove(*position)) continue;
      const bool is_new = seen_.insert(canonical_key(*position, rules_.symmetries())).second;
      if (is_new && has_a_mistake(*position)) return position;
    }
    return std::nullopt;
  }

  Position sliding(Random& random) {
    for (;;) {
      std::vector<Example> games =
          self_play(rules_, Network::builtin(rules_), nullptr, 1, Random(random()));
      std::erase_if(games, [&](const Example& it) {
        return it.position.phase != Phase::kSlide ||
               count(it.position.own | it.position.enemy) > most_stones_;
      });
      if (games.empty()) continue;
      const Position position = games[random.below(static_cast<int>(games.size()))].position;
      if (has_a_mistake(position)) return position;
    }
  }

  bool keeps_value(const Position& position, Move move) {
    const Position next = play(rules_, position, move);
    return seen_from(position, next, value(next)) == value(position);
  }

 private:
  // Each move is one of the few that a short search finds the most nearly level.
  std::optional<Position> close_opening(int plies, Random& random) {
    constexpr int kFew = 3;
    constexpr int kRandomPlies = 2;
    Game game(rules_);
    for (int ply = 0; ply < plies; ++ply) {
      opener_.forget();
      std::vector<Variation> lines =
          opener_.analyse(game, {.limits = {.depth = 3}, .lines = kAllMoves}).lines;
      std::ranges::stable_sort(lines, {}, [](const Variation& it) { return std::abs(it.score); });
      const auto choices = static_cast<int>(lines.size());
      game.play(lines[random.below(ply < kRandomPlies ? choices : std::min(choices, kFew))].move());
      if (game.result()) return std::nullopt;
    }
    return game.position();
  }

  [[nodiscard]] bool is_quick_to_prove(const Position& position) const {
    const auto is_known = [&](const Position& it) { return solver_.known(it).value().has_value(); };
    const int empty = position.placements_left();
    if (empty <= kMostEmptyInAccuracyStudy) return true;
    return is_known(position) && (empty - 1 <= kMostEmptyInAccuracyStudy ||
                                  std::ranges::all_of(legal_moves(rules_, position), [&](Move it) {
                                    return is_known(play(rules_, position, it));
                                  }));
  }

  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): with no limits there is always an answer
  Value value(const Position& position) { return *solver_.value(position, {}, {}); }

  // The moves that look worst are the quickest to refute.
  bool has_a_mistake(const Position& position) {
    if (value(position) == Value::kLoss) return false;
    std::vector<Move> moves = legal_moves(rules_, position);
    const Network& network = Network::builtin(rules_);
    std::ranges::stable_sort(moves, {},
                             [&](Move move) { return network.evaluate(rules_, position, move); });
    return !std::ranges::all_of(moves, [&](Move move) { return keeps_value(position, move); });
  }

  const Rules& rules_;
  int most_stones_;
  Solver solver_;
  Analyser opener_{{.hash_bytes = std::size_t{1} << 16, .use_book = false}};
  std::unordered_set<PositionKey> seen_;
};

}  // namespace

AccuracyStudy AccuracyByPly::by_phase() const {
  AccuracyStudy study{.sliding = sliding};
  for (const auto& [ply, accuracy] : placing) study.placing += accuracy;
  return study;
}

std::vector<AccuracyByPly> study_accuracy_by_ply(const Tablebase& tables,
                                                 std::span<const Limits> limits,
                                                 const StudyRequest& request) {
  // Later plies are seldom misplayed.
  constexpr std::array kPlies = {3, 4, 5, 6, 7, 8, 9, 10, 12, 16};
  (void)tables.required_layer(std::max(tables.complete_up_to(), kSmallestLayer));
  SolvedPositions solved(tables);
  Analyser analyser({.hash_bytes = std::size_t{16} << 20, .use_book = false});
  std::vector<AccuracyByPly> studies(limits.size());
  for (int sample = 0; sample < request.samples && !request.control.stopped(); ++sample) {
    request.control.report(phrase("searching solved positions"), static_cast<double>(sample),
                           static_cast<double>(request.samples));
    // The complement keeps these games apart from those of training.
    Random random(~request.seed, sample);
    std::optional<Position> opening;
    if (solved.has_placing() && sample % 2 == 0) {
      for (std::size_t i = sample / 2 % kPlies.size(); !opening && i < kPlies.size(); ++i)
        opening = solved.placing(kPlies.at(i), random, request.control);
    }
    const Game game(tables.rules(), opening ? *opening : solved.sliding(random));

    std::vector<PhaseAccuracy> results(limits.size(), {.positions = 1});
    for (const Engine engine : {Engine::kAlphaBeta, Engine::kMcts}) {
      for (std::size_t i = 0; i < limits.size(); ++i) {
        analyser.forget();
        const Analysis analysis = analyser.analyse(
            game, {.limits = limits[i], .engine = engine, .control = request.control.part(1)});
        if (request.control.stopped()) return studies;  // a search cut short would count as a miss
        results[i].kept.at(static_cast<int>(engine)) =
            solved.keeps_value(game.position(), analysis.lines[0].move()) ? 1 : 0;
      }
    }
    for (std::size_t i = 0; i < limits.size(); ++i) {
      (opening ? studies[i].placing[kPoints - opening->placements_left()] : studies[i].sliding) +=
          results[i];
    }
  }
  return studies;
}

AccuracyStudy study_accuracy(const Tablebase& tables, const Limits& limits,
                             const StudyRequest& request) {
  return study_accuracy_by_ply(tables, {&limits, 1}, request).front().by_phase();
}

}  // namespace kiansom::xingshen
