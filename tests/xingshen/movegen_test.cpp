// The move generator against independent ones.
#include <gmock/gmock.h>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/perft.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/tree/parallel_perft.h"
#include "tests/common/shared_cases.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;

std::map<std::string, std::string> engine_moves(const Rules& rules, const Position& position) {
  std::map<std::string, std::string> moves;
  for (const Move move : legal_moves(rules, position)) {
    EXPECT_TRUE(moves.emplace(move_text(move), position_text(play(rules, position, move))).second)
        << move_text(move) << " is listed twice";
  }
  return moves;
}

TEST(MoveGenerator, CountsFromTheEmptyBoard) {
  const std::map<std::string, std::uint64_t> at_depth_five = {
      {"standard", 5'150'672}, {"advanced", 5'150'480}, {"expert", 5'150'400},
      {"kiansam", 5'150'496},  {"literal", 5'150'720},  {"da-san-qi", 5'150'880}};
  ASSERT_EQ(builtin_rules().size(), at_depth_five.size());
  for (const Rules& rules : builtin_rules()) {
    EXPECT_EQ(perft(rules, {}, 4), 255'024);
    EXPECT_EQ(perft(rules, {}, 5), at_depth_five.at(rules.name()));
  }
  EXPECT_EQ(parallel_perft(builtin_rules("da-san-qi"), {}, 6, {.threads = 2}), 99'761'472);
}

TEST(MoveGenerator, AgreesWithTheSharedCases) {
  const std::vector<nlohmann::json> cases = shared_cases("xingshen_moves.jsonl");
  for (const nlohmann::json& it : cases) {
    const Rules& rules = builtin_rules(it["rules"].get<std::string>());
    const Position position = parse_position(rules, it["position"].get<std::string>());
    std::vector<std::string> texts;
    for (const auto& [text, next] : engine_moves(rules, position)) texts.push_back(text);
    EXPECT_EQ(nlohmann::json(texts), it["moves"]) << it;
    EXPECT_EQ(perft(rules, position, 4), it["perft4"]) << it;
  }
}

// Plays on from `position` at random. Avoiding captures reaches the full board and blocked sides.
void compare_one_game(const PlainRules& plain, Position position, bool shy, Random& random,
                      std::map<std::string, int>& seen) {
  const Rules rules = parse_rules(plain.toml(), "random");
  for (int ply = 0; ply < 40; ++ply) {
    const std::string text = position_text(position);
    ASSERT_EQ(engine_moves(rules, position), plain_moves(plain, text)) << plain.toml() << text;
    ASSERT_EQ(parse_position(rules, text), position);
    std::vector<Move> moves = legal_moves(rules, position);
    ASSERT_EQ(moves.empty(), final_value(rules, position).has_value()) << plain.toml() << text;
    if (moves.empty()) return;
    const Move sample = moves.front();
    ASSERT_EQ(parse_move(rules, position, move_text(sample)), sample);
    seen["two victims"] += count(sample.victims()) > 1;
    seen["clearing"] += sample.cleared() != kNoPoint;
    seen["pass"] += sample == Move::pass();
    seen["removal"] += position.phase == Phase::kRemove;
    if (shy && moves.back().taken() == 0)
      std::erase_if(moves, [](Move move) { return move.taken() != 0; });
    position = play(rules, position, moves[random.below(static_cast<int>(moves.size()))]);
  }
}

TEST(MoveGenerator, AgreesWithThePlainModelUnderRandomHouseRules) {
  std::map<std::string, int> seen;
  for (int game = 0; game < 240 && !HasFatalFailure(); ++game) {
    Random random(1, game);
    Position start = game % 4 == 3 ? random_sliding_position(random, 11, 12) : Position{};
    if (game % 8 == 7) start = {start.own, start.enemy, 0, Side::kWhite, Phase::kPlace};
    compare_one_game(random_house_rules(random), start, game % 2 == 1, random, seen);
  }
  for (const auto& [kind, times] : seen) EXPECT_GT(times, 2) << kind << " was hardly tried";
}

TEST(Symmetry, ImagesOfMovesAreTheMovesOfImages) {
  for (const Rules& rules : builtin_rules()) {
    Random random(2);
    int broken_by_quarter_turns = 0;
    for (Position position; !final_value(rules, position);) {
      const std::vector<Move> moves = legal_moves(rules, position);
      for (Symmetry symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        const Position image = transformed(position, symmetry);
        std::vector<Move> images;
        images.reserve(moves.size());
        for (const Move move : moves) images.push_back(transformed(move, symmetry));
        const bool same = std::ranges::is_permutation(images, legal_moves(rules, image));
        if (!in_group(symmetry, rules.symmetries())) {
          broken_by_quarter_turns += same ? 0 : 1;
          continue;
        }
        ASSERT_TRUE(same) << rules.name() << " " << position_text(position);
        ASSERT_EQ(canonical_key(image, rules.symmetries()),
                  canonical_key(position, rules.symmetries()));
      }
      position = play(rules, position, moves[random.below(static_cast<int>(moves.size()))]);
    }
    EXPECT_EQ(broken_by_quarter_turns > 0, rules.name() == "literal");
  }
}

TEST(Symmetry, CanonicalIsTheLeastImage) {
  Random random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    const BoardPair boards = random() & in_each_board<BoardPair>(kAllPoints);
    BoardPair least = boards;
    for (Symmetry symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      const BoardPair image = transformed(boards, symmetry);
      ASSERT_EQ(transformed(image, inverse(symmetry)), boards);
      ASSERT_EQ(transformed_by_table(low_board(boards), symmetry), low_board(image));
      least = std::min(least, image);
    }
    const Canonical found = canonical(boards, SymmetryGroup::kFull);
    ASSERT_EQ(found.boards, least);
    ASSERT_EQ(transformed(boards, found.symmetry), least);
  }
}

TEST(PositionKey, DecodesBackToItsPosition) {
  for (const char* text :
       {"W..B.xBW/.W.W...B/..BBB... w place", "WBBWWBBW/BWWBBBWB/WWBBWWBW b remove",
        ".BBWWBBW/BWWBBBWB/WWBBWWBW w remove", ".BBWWBBW/BWWBBBWB/WWBBWWBW b slide"}) {
    EXPECT_EQ(position_text(position_of(key_of(parse_position(Rules(), text)))), text);
  }
}

}  // namespace
}  // namespace kiansom::test
