#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/coach/drill.h"
#include "search/xingshen/coach/levels.h"
#include "search/xingshen/coach/repertoire.h"
#include "search/xingshen/coach/smallest_union.h"
#include "search/xingshen/coach/swap_rule.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {
namespace {

const AnalyserOptions kBookAndSearch{.hash_bytes = std::size_t{1} << 20};

Game opened_with(std::string_view moves, std::string_view rules = "standard") {
  Game game(builtin_rules(rules));
  game.play_moves(moves);
  return game;
}

std::optional<Value> in_book(const Rules& rules, const Position& position) {
  return Book::builtin(rules).find(position).value();
}

int losing_positions_after(const Rules& rules, const Position& position) {
  return static_cast<int>(std::ranges::count_if(legal_moves(rules, position), [&](Move move) {
    return in_book(rules, play(rules, position, move)) == Value::kLoss;
  }));
}

int lightest_union(const std::vector<SetFamily>& families, const std::vector<int>& weights,
                   const std::set<int>& items = {}, std::size_t next = 0) {
  int least = 0;
  if (next == families.size()) {
    for (const int item : items) least += weights[item];
    return least;
  }
  least = 1000;
  for (const ItemSet& set : families[next]) {
    std::set<int> more = items;
    more.insert(set.begin(), set.end());
    least = std::min(least, lightest_union(families, weights, more, next + 1));
  }
  return least;
}

TEST(SmallestUnion, AgreesWithTryingEveryChoice) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    std::vector<int> weights(24);
    for (int& weight : weights) weight = 1 + random.below(9);
    std::vector<SetFamily> families(6, SetFamily(3));
    for (SetFamily& family : families) {
      for (ItemSet& set : family) {
        for (int item = random.below(9); item < 24; item += 1 + random.below(9))
          set.push_back(item);
      }
    }
    const UnionChoice choice = smallest_union(families, weights, 1000);
    std::vector<SetFamily> picked;
    picked.reserve(families.size());
    for (const SetFamily& family : families)
      picked.push_back({family[choice.picks[picked.size()]]});
    EXPECT_TRUE(choice.is_least);
    EXPECT_EQ(lightest_union(picked, weights), lightest_union(families, weights)) << seed;
  }
}

// Knows the printed lines by heart in every orientation, and meets every legal reply.
class Pupil {
 public:
  explicit Pupil(const Repertoire& repertoire)
      : repertoire_(repertoire), rules_(repertoire.start.rules()) {
    for (const RepertoireLine& line : repertoire.lines) {
      Game game = repertoire.start;
      for (const Move move : line.moves) {
        if (game.position().side == repertoire.side) learn(game.position(), move);
        game.play_moves(move_text(move));
      }
    }
  }

  void play_on(const Position& position, int plies) {
    if (plies == 0) return;
    if (position.side != repertoire_.side) {
      for (const Move move : legal_moves(rules_, position))
        play_on(play(rules_, position, move), plies - 1);
      return;
    }
    const auto known = moves_.find(key_of(position));
    if (known == moves_.end()) {
      ++at_a_loss;
      return;
    }
    const auto [move, lesson] = known->second;
    const Position next = play(rules_, position, move);
    if (used.insert(lesson).second) check(position, next);
    play_on(next, plies - 1);
  }

  int lessons = 0;
  std::set<int> used;
  int at_a_loss = 0;

 private:
  void learn(const Position& position, Move move) {
    if (moves_.contains(key_of(position))) return;
    ++lessons;
    for (Symmetry symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      if (!in_group(symmetry, rules_.symmetries())) continue;
      moves_.emplace(key_of(transformed(position, symmetry)),
                     std::pair(transformed(move, symmetry), lessons));
    }
  }

  void check(const Position& position, const Position& next) const {
    const Value value = in_book(rules_, position).value();
    EXPECT_EQ(in_book(rules_, next), -value) << position_text(position);
    if (value != Value::kLoss) return;
    for (const Move move : legal_moves(rules_, position)) {
      EXPECT_LE(losing_positions_after(rules_, next),
                losing_positions_after(rules_, play(rules_, position, move)));
    }
  }

  const Repertoire& repertoire_;
  const Rules& rules_;
  std::map<PositionKey, std::pair<Move, int>> moves_;
};

Repertoire repertoire_of(const Game& game, Side side, int plies) {
  Analyser analyser(kBookAndSearch);
  return build_repertoire(game, side, plies, analyser, {});
}

TEST(Repertoire, AfterAStopIsShortAndSaysSo) {
  const std::atomic<bool> stop = true;
  Analyser analyser({.hash_bytes = std::size_t{1} << 20});
  const Repertoire repertoire =
      build_repertoire(opened_with(""), Side::kBlack, 9, analyser, {.stop = &stop});
  EXPECT_EQ(repertoire.proven_plies(), 4);
  EXPECT_FALSE(repertoire.is_smallest);
}

TEST(Repertoire, MeetsEveryReplyWithAProvenMoveAndHasNoLineToSpare) {
  for (const auto& [game, side, plies] :
       {std::tuple(opened_with(""), Side::kBlack, 5), std::tuple(opened_with(""), Side::kWhite, 4),
        std::tuple(opened_with("d6"), Side::kBlack, 6),
        std::tuple(opened_with("a7 b6"), Side::kBlack, 3),
        std::tuple(opened_with("", "literal"), Side::kBlack, 5),
        std::tuple(opened_with("", "expert"), Side::kWhite, 4)}) {
    const Repertoire repertoire = repertoire_of(game, side, plies);
    Pupil pupil(repertoire);
    pupil.play_on(game.position(), plies);
    EXPECT_EQ(pupil.at_a_loss, 0);
    EXPECT_EQ(repertoire.proven_plies(), plies);
    EXPECT_EQ(pupil.lessons, repertoire.positions);
    EXPECT_EQ(pupil.used.size(), repertoire.positions);
  }
}

TEST(Repertoire, ATranspositionReachesTheLineThatItNames) {
  const Repertoire repertoire = repertoire_of(opened_with(""), Side::kWhite, 4);
  ASSERT_FALSE(repertoire.transpositions.empty());
  for (const RepertoireLine& line : repertoire.transpositions) {
    EXPECT_TRUE(LineDrill(repertoire.game_of(repertoire.lines.at(line.joins.value())),
                          repertoire.game_of(line))
                    .done());
  }
  for (const RepertoireLine& line : repertoire.lines) {
    const Game game = repertoire.game_of(line);
    for (const ToughTry& tough : line.tries) {
      EXPECT_EQ(tough.winning_replies,
                losing_positions_after(game.rules(), game.position_after(tough.ply)));
    }
  }
}

TEST(Repertoire, SaysWhereItsProofsEndAndThenClaimsNoMinimum) {
  const Repertoire repertoire = repertoire_of(opened_with("", "advanced"), Side::kBlack, 3);
  EXPECT_EQ(repertoire.proven_plies(), 2);
  EXPECT_FALSE(repertoire.is_smallest);
  EXPECT_FALSE(repertoire.lines.at(0).tries.at(0).winning_replies);
}

TEST(Drill, TellsATwinAndAnotherWinFromAnError) {
  Analyser analyser(kBookAndSearch);
  const LineDrill drill(opened_with("a7 d6 d7"), opened_with("g1 f4"));
  const auto kind_of = [&](std::string_view move) {
    return drill.judge(drill.game().parse_move(move), analyser, {}).kind;
  };
  EXPECT_EQ(kind_of("g4"), AnswerKind::kRight);
  EXPECT_EQ(kind_of("d1"), AnswerKind::kAsGood);
  EXPECT_EQ(kind_of("e3"), AnswerKind::kWorse);  // a draw
  EXPECT_EQ(kind_of("g7"), AnswerKind::kWorse);
  EXPECT_THROW(LineDrill(opened_with("a7 d6 d7"), opened_with("d6")), InputError);
}

TEST(FairOpenings, BeginWithAllTheProvenDraws) {
  const std::vector<FairOpening> openings = fair_openings(opened_with("a7"), 2, {}, {});
  EXPECT_THAT((std::array{moves_text(openings[0].moves), moves_text(openings[1].moves)}),
              testing::UnorderedElementsAre("b6 c5", "d6 c5"));
  const Rules& rules = builtin_rules("standard");
  for (const FairOpening& opening : std::span(openings).subspan(2)) {
    EXPECT_EQ(opening.position, opened_with("a7 " + moves_text(opening.moves)).position());
    EXPECT_EQ(opening.proven, in_book(rules, opening.position));
    if (opening.proven != Value::kWin) continue;
    EXPECT_EQ(opening.winning_moves, losing_positions_after(rules, opening.position));
  }
  Random random(1);
  for (int times = 0; times < 10; ++times) {
    const std::vector<Move> moves = pick_opening(opened_with("a7"), openings, true, random);
    EXPECT_EQ(in_book(rules, opened_with("a7 " + moves_text(moves)).position()), Value::kDraw);
  }
}

TEST(SwapRule, EveryLevelTakesTheSideThatIsFarAhead) {
  for (const Level& level : levels()) {
    Analyser analyser(options_for(level, kBookAndSearch));
    const auto swaps = [&](std::string_view moves) {
      return wants_to_swap(opened_with(moves), analyser, {.limits = level.limits},
                           level.uses_proofs);
    };
    EXPECT_TRUE(swaps("a7 d7 g7")) << level.name;
    EXPECT_FALSE(swaps("a7 d6 g7")) << level.name;
    EXPECT_TRUE(swaps("d6 a7 b4 g7")) << level.name;
  }
}

TEST(Level, TheBestVaryTheirOpeningsAndPerfectKeepsItsValue) {
  for (const char* name : {"strong", "perfect"}) {
    Level level = find_level(name);
    level.limits = {.nodes = 2'000};
    const auto opening_by = [&](int seed) {
      Analyser analyser(options_for(level, kBookAndSearch));
      Random random(seed);
      Game game = opened_with("", level.uses_proofs && seed % 3 == 2 ? "expert" : "standard");
      while (game.moves().size() < 6) {
        const Value before = in_book(game.rules(), game.position()).value_or(Value::kLoss);
        game.play(choose_move(analyser, game, level, random, {}));
        if (level.uses_proofs && before == Value::kWin) {
          EXPECT_EQ(in_book(game.rules(), game.position()), Value::kLoss);
        }
      }
      return game;
    };
    std::set<PositionKey> reached;
    for (int seed = 0; seed < 24; ++seed) {
      const Game game = opening_by(seed);
      if (game.rules().name() == "standard")
        reached.insert(canonical_key(game.position(), SymmetryGroup::kFull));
    }
    EXPECT_GE(reached.size(), 5) << name;
    EXPECT_EQ(opening_by(1).moves(), opening_by(1).moves());
  }
}

}  // namespace
}  // namespace kiansom::xingshen
