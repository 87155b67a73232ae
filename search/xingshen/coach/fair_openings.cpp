#include "search/xingshen/coach/fair_openings.h"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "engine/common/error.h"
#include "engine/xingshen/moves.h"
#include "search/xingshen/analysis/practical_play.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {
namespace {

std::optional<int> moves_that_win(const KnownMoves& known, const Position& position) {
  const auto size_of = [](const std::optional<std::vector<Move>>& moves) {
    return moves ? std::optional(static_cast<int>(moves->size())) : std::nullopt;
  };
  const std::optional<Value> value = known.value(position);
  if (value == Value::kWin) return size_of(known.winning_moves(position));
  if (value != Value::kLoss) return std::nullopt;
  std::optional<int> fewest = kAllMoves;
  for (const Move move : legal_moves(known.rules(), position)) {
    if (fewest) fewest = std::min(fewest, size_of(known.winning_replies(position, move)));
  }
  return fewest;
}

// The estimate comes before the count, since the one winning move may be a plain capture.
void sort_by_fairness(std::vector<FairOpening>& openings) {
  constexpr Score kStep = 30;
  std::ranges::stable_sort(openings, {}, [](const FairOpening& it) {
    return std::tuple(it.proven != Value::kDraw, std::abs(it.estimate) / kStep,
                      it.winning_moves.value_or(kAllMoves), std::abs(it.estimate));
  });
}

std::vector<Opening> placing_openings(const Game& start, int plies, const Control& control) {
  constexpr std::size_t kMostToExtend = 60'000;  // enough for six plies from the empty board
  require_placing(start);
  std::vector<Opening> openings = {{start.position()}};
  for (int ply = 0; ply < plies; ++ply) {
    if (openings.size() > kMostToExtend)
      throw bad_input("there are too many openings to rank beyond {plies} plies", ply);
    openings = one_ply_on(start.rules(), openings, control);
    std::erase_if(openings,
                  [&](const Opening& it) { return !is_placing(start.rules(), it.position); });
  }
  if (openings.empty()) throw bad_input("the placing ends within {plies} plies", plies);
  return openings;
}

}  // namespace

bool is_placing(const Rules& rules, const Position& position) {
  return position.phase == Phase::kPlace && !final_value(rules, position);
}

void require_placing(const Game& game) {
  if (!is_placing(game.rules(), game.position()))
    throw bad_input("the placing is over, so there is no opening left");
}

std::vector<Opening> one_ply_on(const Rules& rules, const std::vector<Opening>& from,
                                const Control& control) {
  std::vector<Opening> openings;
  std::unordered_set<PositionKey> seen;
  for (const Opening& before : from) {
    for (const Move move : legal_moves(rules, before.position)) {
      const Position next = play(rules, before.position, move);
      if (!seen.insert(canonical_key(next, rules.symmetries())).second) continue;
      openings.push_back({next, before.moves});
      openings.back().moves.push_back(move);
    }
    if (control.stopped()) break;
  }
  return openings;
}

std::vector<FairOpening> fair_openings(const Game& start, int plies, const AnalyserOptions& options,
                                       const Control& control) {
  constexpr Limits kSecondLook{.nodes = 4'000};
  const Rules& rules = start.rules();
  const Book book = options.use_book ? Book::builtin(rules) : Book(rules);
  const KnownMoves known(rules, book);
  const Network& network = network_for(rules, options.network.get());
  std::vector<FairOpening> openings;
  for (Opening& opening : placing_openings(start, plies, control)) {
    const Position position = opening.position;
    openings.push_back({std::move(opening), known.value(position), moves_that_win(known, position),
                        network.evaluate(rules, position)});
    if (control.stopped()) break;
  }
  sort_by_fairness(openings);
  openings.resize(std::min<std::size_t>(openings.size(), kMostFairOpenings));

  Analyser analyser(
      {.hash_bytes = std::size_t{1} << 20, .use_book = false, .network = options.network});
  for (FairOpening& opening : openings) {
    if (control.stopped()) break;
    const Analysis analysis =
        analyser.analyse(Game(rules, opening.position), {.limits = kSecondLook});
    opening.estimate = analysis.score;
    if (analysis.proven) opening.proven = analysis.proven;
  }
  sort_by_fairness(openings);
  return openings;
}

std::vector<Move> in_any_orientation(const Game& game, std::vector<Move> moves, Random& random) {
  Symmetry symmetry = 0;
  do {
    symmetry = random.below(kSymmetries);
  } while (!in_group(symmetry, game.rules().symmetries()) ||
           transformed(game.position(), symmetry) != game.position());
  for (Move& move : moves) move = transformed(move, symmetry);
  return moves;
}

}  // namespace kiansom::xingshen
