#include "search/xingshen/match/match.h"

#include <fmt/core.h>

#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"
#include "search/common/simulation.h"
#include "search/xingshen/coach/swap_rule.h"

namespace kiansom::xingshen {
namespace {

constexpr std::size_t kMostMatchPlies = 2000;  // for rules with no draw of their own

// Random quiet moves, tried again while a short search finds the result one-sided.
Game random_opening(const MatchPlan& plan, Random& random) {
  constexpr int kTries = 50;
  constexpr Score kWidestLead = 30;
  Analyser analyser({.hash_bytes = std::size_t{1} << 20, .use_book = false});
  for (int tries = 1;; ++tries) {
    Game game = plan.start;
    for (int ply = 0; ply < plan.opening_plies; ++ply) {
      std::vector<Move> moves = game.legal_moves();
      std::erase_if(moves, [](Move move) { return move.taken() != 0; });
      if (moves.empty()) break;
      game.play(moves[random.below(static_cast<int>(moves.size()))]);
    }
    if (plan.opening_plies == 0 || tries == kTries ||
        std::abs(analyser.analyse(game, {.limits = {.depth = 4}}).score) <= kWidestLead) {
      return game;
    }
  }
}

bool uses_book(const PlayerSpec& spec) {
  return spec.analyser.use_book && (spec.level == nullptr || spec.level->uses_proofs);
}

// Plays the opening and the choice, and says whether that was to swap.
bool open_by_swap_rule(Record& record, const PlayerSpec& opener, const PlayerSpec& chooser,
                       std::span<const FairOpening> openings, Random& random,
                       const Control& control) {
  const std::vector<Move> moves = pick_opening(record.game(), openings, uses_book(opener), random);
  adopt_swap_rule(record, static_cast<int>(moves.size()));
  for (const Move move : moves) record.play(move);
  Analyser analyser(chooser.level != nullptr ? options_for(*chooser.level, chooser.analyser)
                                             : chooser.analyser);
  const AnalysisRequest request{
      .limits = chooser.limits, .engine = chooser.engine, .control = control.part(chooser.threads)};
  const bool swaps = wants_to_swap(record.game(), analyser, request, uses_book(chooser));
  choose_colours(record, swaps);
  return swaps;
}

// Games count from 0, and in the even ones the first player begins as Black. Gives its half points.
int play_game(const MatchPlan& plan, const Game& opening, std::span<const FairOpening> fair,
              std::uint64_t number, Random& random, const Control& control, MatchTally& tally) {
  Side first_side = number % 2 == 0 ? Side::kBlack : Side::kWhite;
  const auto player_of = [&](Side side) { return side == first_side ? 0 : 1; };
  const std::array players = {make_player(plan.players[0], Random(random())),
                              make_player(plan.players[1], Random(random()))};
  Record record(opening);
  const Game& game = record.game();
  record.set_tag("Round", std::to_string(number + 1));
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    record.set_tag(std::string(side_name(side)), plan.players[player_of(side)].name);
  }
  if (plan.openings == MatchOpenings::kSwap) {
    const int opener = player_of(game.start().side);
    if (open_by_swap_rule(record, plan.players[opener], plan.players[1 - opener], fair, random,
                          control)) {
      first_side = other(first_side);
      ++tally.swaps[1 - opener];
    }
  }
  if (!game.moves().empty()) record.set_comment(game.moves().size(), "end of the opening");
  while (!record.over() && !control.stopped()) {
    const Side side = game.position().side;
    const int player = player_of(side);
    const Stopwatch clock;
    try {
      record.play(players[player]->choose(game, control.stop));
      tally.seconds[player] += clock.seconds();
      ++tally.moves[player];
      if (game.moves().size() >= kMostMatchPlies && !record.over())
        record.declare(Outcome::kDraw, "length");
    } catch (const PlayerFault& fault) {
      tally.faults.push_back({number + 1, player, fault.kind(), fault.what(), fault.message()});
      record.add_comment(game.moves().size(), fault.what());
      record.declare(win_for(other(side)), fmt::format("forfeit ({})", fault_name(fault.kind())));
    }
  }
  for (const auto& player : players) player->leave(control);
  if (plan.keep_records) tally.records += record_text(record) + "\n";
  const int halves = record.outcome() == Outcome::kDraw        ? 1
                     : record.outcome() == win_for(first_side) ? 2
                                                               : 0;
  ++(halves == 2 ? tally.wins : halves == 1 ? tally.draws : tally.losses);
  return halves;
}

}  // namespace

void MatchTally::merge(const MatchTally& other) {
  wins += other.wins;
  draws += other.draws;
  losses += other.losses;
  for (std::size_t halves = 0; halves < pairs.size(); ++halves)
    pairs[halves] += other.pairs[halves];
  faults.insert(faults.end(), other.faults.begin(), other.faults.end());
  for (const int player : {0, 1}) {
    seconds[player] += other.seconds[player];
    moves[player] += other.moves[player];
    swaps[player] += other.swaps[player];
  }
  records += other.records;
}

MatchTally play_match(const MatchPlan& plan, const Control& control,
                      const std::function<void(const MatchTally&)>& on_pair) {
  for (const PlayerSpec& player : plan.players) {
    if (plan.openings == MatchOpenings::kSwap && (player.plain_uct || !player.command.empty()))
      throw bad_input("{player} does not know the swap rule; use level openings", player.name);
  }
  const std::vector<FairOpening> fair =
      plan.openings == MatchOpenings::kRandom
          ? std::vector<FairOpening>()
          : fair_openings(plan.start, plan.opening_plies, {}, control);
  const auto play_pair = [&](GameRange range, MatchTally& batch) {
    Random random(plan.seed, range.first);
    Game opening =
        plan.openings == MatchOpenings::kRandom ? random_opening(plan, random) : plan.start;
    if (plan.openings == MatchOpenings::kLevel) {
      const std::vector<Move>& moves = fair[range.first % fair.size()].moves;
      for (const Move move : in_any_orientation(opening, moves, random)) opening.play(move);
    }
    MatchTally pair;
    int halves = 0;
    for (const int game : {0, 1})
      halves += play_game(plan, opening, fair, 2 * range.first + game, random, control, pair);
    ++pair.pairs[halves];
    if (!control.stopped()) batch.merge(pair);
  };
  // A simulation ends when its margin is within the precision: here, when the test has decided.
  const auto margin = [&](const MatchTally& so_far) {
    if (on_pair) on_pair(so_far);
    return plan.test && plan.test->verdict(so_far.pairs) != SequentialTest::Verdict::kUndecided
               ? 0.0
               : 2.0;
  };
  MatchTally total =
      simulate({.games = plan.pairs, .precision = 1, .least_games = 1, .batch_games = 1},
               control.part(), MatchTally{}, play_pair, margin)
          .tally;
  total.level_openings = fair.size();
  return total;
}

}  // namespace kiansom::xingshen
