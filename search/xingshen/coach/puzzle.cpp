#include "search/xingshen/coach/puzzle.h"

namespace kiansom::xingshen {
namespace {

constexpr std::size_t kPuzzleHashBytes = std::size_t{4} << 20;

Position random_ending(Random& random) {
  Position position{.side = random.below(2) == 0 ? Side::kBlack : Side::kWhite,
                    .phase = Phase::kSlide};
  const auto scatter = [&](Bitboard& stones, int number) {
    while (count(stones) < number) stones |= bit(random.below(kPoints)) & position.empty();
  };
  // Nearly even sides, so that the win has to be found.
  const int defenders = kFewestStones + random.below(4);
  scatter(position.enemy, defenders);
  scatter(position.own, defenders + random.below(3));
  return position;
}

bool ends_within(const Variation& line, int plies) {
  return plies_to_end(line.score).value_or(plies + 1) <= plies;
}

}  // namespace

PuzzleSetter::PuzzleSetter(const AnalyserOptions& options)
    : search_({.hash_bytes = kPuzzleHashBytes, .use_book = false}),
      tables_(
          {.hash_bytes = kPuzzleHashBytes, .use_book = false, .table_root = options.table_root}) {}

std::optional<Puzzle> PuzzleSetter::find(const Rules& rules, int depth, Random& random,
                                         const Control& control) {
  constexpr int kMostTries = 200'000;
  // On one thread, so that a seed always gives the same puzzle.
  const Control alone = control.part(1);
  for (int tries = 1; tries <= kMostTries && !control.stopped(); ++tries) {
    const Game game(rules, random_ending(random));
    if (game.legal_moves().size() < 4) continue;
    std::optional<Puzzle> puzzle = examine(game, depth, alone);
    if (puzzle && !control.stopped()) return puzzle;  // a search cut short proves nothing
    control.report(phrase("looking for a puzzle"), tries, 0);
  }
  return std::nullopt;
}

std::optional<Variation> PuzzleSetter::forced_line(const Game& game, int plies,
                                                   const Control& control) {
  if (game.result() || plies < 1) return std::nullopt;
  const Analysis analysis =
      search_.analyse(game, {.limits = {.depth = plies}, .exhaustive = true, .control = control});
  const Variation& best = analysis.lines.front();
  return ends_within(best, plies) ? std::optional(best) : std::nullopt;
}

std::optional<Puzzle> PuzzleSetter::examine(const Game& game, int depth, const Control& control) {
  const int plies = 2 * depth - 1;
  // The pruning search is much quicker, and a win that it misses costs only a candidate.
  const Score glance =
      search_.analyse(game, {.limits = {.depth = plies}, .control = control}).score;
  if (glance < kWinScore - plies) return std::nullopt;

  const Analysis full = search_.analyse(
      game, {.limits = {.depth = plies}, .lines = 2, .exhaustive = true, .control = control});
  const Variation& best = full.lines.front();
  if (best.score != kWinScore - plies || !best.twins.empty() || full.lines.size() < 2 ||
      full.lines[1].proven == Value::kWin) {
    return std::nullopt;
  }
  // A second win, a little slower, would make the solver's right idea a wrong answer.
  const Analysis deeper =
      tables_.analyse(game, {.limits = {.depth = plies + 4}, .lines = 2, .control = control});
  const Variation& second = deeper.lines[1];
  if (deeper.lines[0].move() != best.move() || second.proven == Value::kWin) return std::nullopt;

  Puzzle puzzle{game, depth, {}, second.proven.has_value()};
  Game played = game;
  while (const auto line =
             forced_line(played, plies - static_cast<int>(played.moves().size()), control)) {
    played.play(line->move());
  }
  puzzle.solution = played.moves();
  return played.result() ? std::optional(puzzle) : std::nullopt;
}

}  // namespace kiansom::xingshen
