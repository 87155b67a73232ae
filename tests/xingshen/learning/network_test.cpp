#include "search/xingshen/eval/network.h"

#include <gmock/gmock.h>

#include <set>

#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/common/statistics.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/eval/evaluation.h"
#include "search/xingshen/eval/move_scorer.h"
#include "search/xingshen/eval/weights_file.h"
#include "search/xingshen/learning/self_play.h"
#include "tests/common/program.h"
#include "tests/common/shared_cases.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;
using testing::HasSubstr;

Position any_position(Random& random) {
  return random.below(2) == 0
             ? random_sliding_position(random, 3 + random.below(9), 3 + random.below(9))
             : random_late_placing_position(random, 1 + random.below(12), 20);
}

std::size_t distinct_states(const Pattern& pattern, SymmetryGroup group) {
  const std::vector<std::uint32_t> twins = PatternLayout({pattern}, group).first_twins();
  return std::set(twins.begin(), twins.end()).size();
}

TEST(Patterns, HaveAsManyStatesAsBurnsidesLemmaSays) {
  const Pattern block{{0, 1, 2, 8, 9, 10, 16, 17, 18}};
  EXPECT_EQ(distinct_states(block, SymmetryGroup::kFull), (19683 + 2 * 729 + 243) / 4);
  EXPECT_EQ(distinct_states(block, SymmetryGroup::kHalfTurns), (19683 + 2 * 729 + 243) / 2);
  EXPECT_EQ(distinct_states({{8, 9, 10, 11, 12, 13, 14, 15}}, SymmetryGroup::kFull),
            (6561 + 2 * 9 + 81 + 4 * 243) / 8);
  EXPECT_EQ(distinct_states({{8, 9, 10}, true}, SymmetryGroup::kFull), (64 + 16) / 2);
}

TEST(Patterns, NumberAStateByItsPoints) {
  // On a7, d7 and g7: an own stone, a cover and an enemy stone.
  const auto row = [](bool sees_covers) {
    return PatternLayout({{{0, 1, 2}, sees_covers}}, SymmetryGroup::kFull)
        .rows(bit(0) | bit(9), bit(2), bit(1))[0];
  };
  EXPECT_EQ(row(true), 1 + 3 * 4 + 2 * 16);
  EXPECT_EQ(row(false), 1 + 0 * 3 + 2 * 9);
}

// One number at a time, in 64 bits.
Score plain_score(const Weights& weights, const Rules& rules, const Position& position) {
  const Features& features = Features::of(weights.group);
  std::array<std::int64_t, Weights::kWidth> sums{};
  features.for_each(position, Outlook(rules, position), [&](std::size_t row) {
    for (int i = 0; i < Weights::kWidth; ++i)
      sums[i] += weights.rows[features.distinct_row(row)][i];
  });
  std::int64_t total = 0;
  for (int i = 0; i < Weights::kWidth; ++i) {
    const std::int64_t held = std::clamp<std::int64_t>(sums[i], 0, Weights::kLargestSum);
    total += held * held / Weights::kRowUnit * weights.outputs.at(Features::stage(position))[i];
  }
  const auto learned = static_cast<Score>(total / Weights::kRowUnit / Weights::kOutputUnit);
  return Weights::kStone * (position.own_material() - position.enemy_material()) +
         std::clamp(learned, -1500, 1500);
}

TEST(Network, AgreesWithPlainArithmeticEvenAtItsLimits) {
  const Rules rules;
  Weights largest = builtin_weights(rules);
  for (Weights::Row& row : largest.rows) row.fill(Weights::kLargestInRow);
  for (Weights::Row& row : largest.outputs) row.fill(Weights::kLargestOutput);
  Random random(1);
  for (const Weights& weights : {builtin_weights(rules), largest}) {
    const Network network(weights);
    for (int trial = 0; trial < 500; ++trial) {
      const Position position = any_position(random);
      ASSERT_EQ(network.evaluate(position, Outlook(rules, position)),
                plain_score(weights, rules, position));
    }
  }
}

TEST(MoveScorer, AgreesWithPlainArithmeticOnEveryMove) {
  const Weights old = read_weights(source_path("tests/formats/xingshen.format-1.weights"));
  Weights large = builtin_weights(Rules());
  for (Weights::Row& row : large.rows) row.fill(Weights::kLargestInRow);
  std::ranges::fill(Features::retired(std::span(large.rows)), Weights::Row{});
  std::vector<std::pair<Rules, Weights>> cases = {{Rules(), old}, {Rules(), large}};
  for (const Rules& rules : builtin_rules()) cases.emplace_back(rules, builtin_weights(rules));
  Random random(4);
  for (const auto& [rules, weights] : cases) {
    const Network network(weights);
    for (int game = 0; game < 20; ++game) {
      Position position;
      for (int ply = 0; ply < 28 && !final_value(rules, position); ++ply) {
        const std::vector<Move> moves = legal_moves(rules, position);
        const MoveScorer scorer(network, rules, position);
        for (const Move move : moves) {
          const Position next = play(rules, position, move);
          const std::optional<Value> final = final_value(rules, next);
          const Score plain = final ? final_score(*final, 1) : plain_score(weights, rules, next);
          ASSERT_EQ(scorer(move), seen_from(position, next, plain));
        }
        position = play(rules, position, moves[random.below(static_cast<int>(moves.size()))]);
      }
    }
  }
}

TEST(MoveScorer, SeesThatAPlacementEndsTheGame) {
  const Game game = game_at("BB.xxxxx/xxxxxBBB/WWBBB.BB b place");
  const MoveScorer scorer(Network::builtin(game.rules()), game.rules(), game.position());
  EXPECT_EQ(scorer(parse_move(game.rules(), game.position(), "g7xc5")), kWinScore - 1);
}

// The sum is what the release that wrote format 1 gives for the same file and positions.
TEST(Weights, OfFormatOneScoreExactlyAsTheyDid) {
  const Rules rules;
  const auto network = Network::read(source_path("tests/formats/xingshen.format-1.weights"));
  Random random(3);
  std::uint64_t digest = 0;
  for (int game = 0; game < 300; ++game) {
    Position position;
    for (int ply = 0; ply < 60 && !final_value(rules, position); ++ply) {
      digest = mix_bits(digest + network->evaluate(rules, position));
      const std::vector<Move> moves = legal_moves(rules, position);
      position = play(rules, position, moves[random.below(static_cast<int>(moves.size()))]);
    }
  }
  EXPECT_EQ(digest, 0x4408FF87C0E63029U);
}

TEST(Network, ScoresTwinsAlikeUnderAnyRules) {
  std::vector<Rules> rule_sets = builtin_rules();
  Random random(2);
  while (rule_sets.size() < 30)
    rule_sets.push_back(parse_rules(random_house_rules(random).toml(), "random"));
  for (const Rules& rules : rule_sets) {
    for (int trial = 0; trial < 160; ++trial) {
      const Position position = any_position(random);
      const Symmetry symmetry = trial % kSymmetries;
      if (!in_group(symmetry, rules.symmetries())) continue;
      ASSERT_EQ(evaluate(rules, position), evaluate(rules, transformed(position, symmetry)));
    }
  }
}

TEST(Network, ScoresAStoneAtAboutAHundredInALevelGame) {
  const Rules rules;
  MeanTally gain;
  for (auto [position, chance] :
       self_play(rules, Network::builtin(rules), nullptr, 5000, Random())) {
    const Score before = evaluate(rules, position);
    if (std::abs(before) > 50 || count(position.enemy) <= kFewestStones) continue;
    const Bitboard stone = bit(first_point(position.enemy));
    position.enemy ^= stone;
    position.covered |= position.phase == Phase::kPlace ? stone : 0;
    gain.add(evaluate(rules, position) - before);
  }
  EXPECT_NEAR(gain.mean(), 100, 40);
}

TEST(Weights, AHouseRuleBorrowsFromTheNearest) {
  for (const Rules& rules : builtin_rules()) {
    EXPECT_EQ(&nearest_builtin_rules(rules), &rules);
    RuleChoices house = rules.choices();
    house.som_protects = true;
    house.first_slider = other(house.first_slider);
    EXPECT_EQ(nearest_builtin_rules(Rules(house)).name(), rules.name());
  }
  const Rules half_turns({.tan = kVerticals, .thoa = kAllLines, .kong = 0});
  EXPECT_EQ(weights_to_train_from(half_turns).group, SymmetryGroup::kHalfTurns);
}

TEST(Weights, ThatLackASymmetryOfTheRulesAreRefused) {
  const Network literal(builtin_weights(builtin_rules("literal")));
  EXPECT_THAT(input_error([&] {
                Analyser().analyse(Game(Rules()), {.limits = {.depth = 1}, .network = &literal});
              }),
              HasSubstr("tell horizontal lines from vertical"));
}

TEST(Weights, SurviveAFileAndShowAnyDamage) {
  Weights weights = builtin_weights(Rules());
  weights.rows[0][0] = -Weights::kLargestInRow;
  const std::string bytes = weights_bytes(weights);
  EXPECT_TRUE(parse_weights(bytes, "a") == weights);

  const auto error_with = [&](std::size_t place) {
    std::string damaged = bytes;
    damaged[place] = static_cast<char>(damaged[place] ^ (place == 12 ? 1 : 3));
    return input_error([&] { parse_weights(damaged, "a"); });
  };
  EXPECT_THAT(error_with(0), HasSubstr("holds no 行參 weights"));
  EXPECT_THAT(error_with(12), HasSubstr("has format 3"));
  EXPECT_THAT(error_with(16), HasSubstr("damaged"));
  EXPECT_THAT(error_with(bytes.size() / 2), HasSubstr("damaged"));
  EXPECT_THAT(input_error([&] { parse_weights(bytes.substr(0, 5000), "a"); }),
              HasSubstr("damaged"));
  weights.rows[0][0] = Weights::kLargestInRow + 1;
  EXPECT_THAT(input_error([&] { parse_weights(weights_bytes(weights), "a"); }),
              HasSubstr("damaged"));
}

}  // namespace
}  // namespace kiansom::test
