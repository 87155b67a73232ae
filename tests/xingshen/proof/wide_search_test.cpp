#include "search/xingshen/proof/wide_search.h"

#include <gmock/gmock.h>

#include <set>

#include "engine/xingshen/notation.h"
#include "search/xingshen/proof/four_lanes.h"
#include "search/xingshen/proof/lane_chooser.h"
#include "search/xingshen/proof/plain_proof.h"
#include "search/xingshen/tables/value_map_builder.h"
#include "tests/xingshen/proof/plain_minimax.h"
#include "tests/xingshen/proof/small_tables.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;

// Every width that this processor can run.
std::vector<std::unique_ptr<WideSearch>> wide_searches(const Tablebase& tables, Side hero) {
  const PromiseWeights weights = PromiseWeights::builtin(tables.rules());
  std::vector<std::unique_ptr<WideSearch>> searches;
  searches.push_back(detail::make_portable_search({tables, hero, weights}));
#if defined(__x86_64__)
  if (best_isa() == Isa::kAvx2)
    searches.push_back(detail::make_avx2_search({tables, hero, weights}));
  if (has_avx512()) searches.push_back(detail::make_avx512_search({tables, hero, weights}));
#endif
  return searches;
}

TEST(WideSearch, MakesTheOrdinaryMovesUnderRandomHouseRules) {
  const auto name = [](Bitboard own, Bitboard enemy) { return pair_of(own, enemy); };
  Random random(21);
  for (int game = 0; game < 1500; ++game) {
    const Rules rules = parse_rules(random_house_rules(random).toml(), "test");
    const LaneChooser<FourLanes> chooser(rules.choices(), {});
    LaneMoves<FourLanes> lane_moves(rules.choices());
    for (Position position; position.placements_left() > 0 && !final_value(rules, position);) {
      const std::vector<Move> moves = legal_moves(rules, position);
      std::set<BoardPair> expected;
      for (const Move move : moves)
        expected.insert(name(position.enemy & ~move.taken(), position.own | bit(move.to())));

      BoardList<FourLanes> from;
      BoardList<FourLanes> children;
      from.append(position.own, position.enemy, position.empty(), 0);
      lane_moves.add_placements(from.boards(0), 1, position.placements_left(), children);
      lane_moves.add_victims(children, [](const auto&, unsigned lanes) { return lanes; });
      std::set<BoardPair> made;
      for (std::size_t i = 0; i < children.size(); ++i)
        made.insert(name(children.own(i), children.enemy(i)));
      ASSERT_EQ(made, expected) << position_text(position);
      chooser.for_each_candidate(
          from.boards(0), position.placements_left(), [&](int, const auto& child, const auto&) {
            EXPECT_THAT(expected, testing::Contains(name(child.own[0], child.enemy[0])));
          });
      position = play(rules, position, moves[random.below(static_cast<int>(moves.size()))]);
    }
  }
}

TEST(WideSearch, AgreesWithPlainMinimaxUnderRandomHouseRules) {
  Random random(22);
  std::set<Value> seen;
  for (int house = 0; house < 4; ++house) {
    const SmallTables small(7, parse_rules(random_house_rules(random).toml(), "test"));
    const Tablebase tables = small.open();
    for (const Side hero : {Side::kBlack, Side::kWhite}) {
      const auto searches = wide_searches(tables, hero);
      for (int trial = 0; trial < 100; ++trial) {
        // Draws are common only with three stones a side.
        const int stones = 6 + trial % 2;
        const Position position =
            random_late_placing_position(random, 1 + trial / 2 % stones, stones);
        if (final_value(small.rules, position)) continue;
        const Value value = plain_minimax(tables, position);
        seen.insert(value);
        const bool succeeds = value >= (position.side == hero ? Value::kWin : Value::kDraw);
        for (const auto& search : searches) {
          ASSERT_EQ(search->mover_succeeds(position, random.below(2) == 0), succeeds)
              << rules_toml(small.rules) << position_text(position);
        }
      }
    }
  }
  EXPECT_EQ(seen.size(), 3) << "wins, draws and losses were all tried";
}

// Deep enough for full batches, twins and suspects; the plain search reads no value map.
TEST(WideSearch, AgreesWithThePlainSearchThroughTheValueMap) {
  const SmallTables small(10);
  ASSERT_TRUE(build_value_map(small.rules, small.job));
  Random random(23);
  std::set<bool> seen;
  for (const Side slider : {Side::kBlack, Side::kWhite}) {
    const Tablebase tables(Rules({.first_slider = slider}), small.folder.path());
    for (const Side hero : {Side::kBlack, Side::kWhite}) {
      const auto searches = wide_searches(tables, hero);
      const Control control;
      SearchBudget budget({}, control);
      PlainProof plain(tables, Network::builtin(small.rules), hero, budget, 1 << 24);
      for (int trial = 0; trial < 150; ++trial) {
        const Position position = random_late_placing_position(random, 3 + trial % 8, 10);
        const bool succeeds = plain.hero_wins(position) == (position.side == hero);
        seen.insert(succeeds);
        for (const auto& search : searches) {
          ASSERT_EQ(search->mover_succeeds(position, random.below(2) == 0), succeeds)
              << position_text(position);
        }
      }
    }
  }
  EXPECT_EQ(seen.size(), 2);
}

}  // namespace
}  // namespace kiansom::test
