#include "engine/xingshen/sanmill.h"

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::xingshen {
namespace {

constexpr std::size_t kFenBoardSize = 26;

// The words of a FEN. More numbers follow, of which the last but one counts the quiet plies; and
// then extensions such as "ids:nodes", which say nothing about Da San Qi.
enum FenField : std::uint8_t {
  kFenBoard,
  kFenSide,
  kFenPhase,
  kFenAction,
  kFenFirstOnBoard,
  kFenFirstInHand,
  kFenSecondOnBoard,
  kFenSecondInHand,
  kFenFields
};

// Sanmill's rings run from the inner one outwards, each from the middle of its top side.
std::string rings_of_fen(const std::string& board) {
  std::string rings;
  for (int ring = 2; ring >= 0; --ring) {
    for (int i = 0; i < 8; ++i) {
      const char mark = board[9 * ring + (i + 7) % 8];
      rings += mark == 'o' ? 'B' : mark == '@' ? 'W' : mark == '*' ? '.' : mark;
    }
    rings += ring > 0 ? "/" : "";
  }
  return rings;
}

Game read_fen_fields(const Rules& rules, const std::vector<std::string>& fields) {
  const auto is_one_of = [&](FenField field, std::string_view letters) {
    return fields[field].size() == 1 && letters.find(fields[field]) != std::string_view::npos;
  };
  if (fields.size() < kFenFields || fields[kFenBoard].size() != kFenBoardSize ||
      !is_sanmill_fen(fields[kFenBoard]) || !is_one_of(kFenSide, "wb") ||
      !is_one_of(kFenPhase, "nrpmo")) {
    throw bad_input("Sanmill writes a position like {example}",
                    "********/O*******/******** b p p 1 11 0 12 0 0 0 0 0 0 0 0 1");
  }
  if (is_one_of(kFenAction, "r")) {
    throw bad_input("it is in the middle of a turn, with a stone still to be taken");
  }
  const auto stones = [&](FenField field) {
    return parse_integer(fields[field], phrase("a number of stones"), 0, kStonesPerSide);
  };
  const std::string rings = rings_of_fen(fields[kFenBoard]);
  const Phase phase = stones(kFenFirstInHand) + stones(kFenSecondInHand) > 0 ? Phase::kPlace
                      : rings.find('.') == std::string::npos                 ? Phase::kRemove
                                                                             : Phase::kSlide;
  if (is_one_of(kFenPhase, "m") && phase == Phase::kPlace) {
    throw bad_input("sliding has begun, yet there are stones in hand");
  }
  const Position start = parse_position(
      rules,
      fmt::format("{} {} {}", rings, fields[kFenSide] == "w" ? 'b' : 'w', phase_name(phase)));
  if (stones(kFenFirstInHand) != start.in_hand(Side::kBlack) ||
      stones(kFenSecondInHand) != start.in_hand(Side::kWhite)) {
    throw bad_input(
        "it has {first} and {second} stones in hand, where a game of 12 stones a side has {black} "
        "and {white}",
        stones(kFenFirstInHand), stones(kFenSecondInHand), start.in_hand(Side::kBlack),
        start.in_hand(Side::kWhite));
  }
  if (fields.size() < kFenFields + 3) return Game(rules, start);
  const std::int64_t quiet_plies = parse_integer(
      fields[fields.size() - 2], phrase("the count of plies with no capture"), 0, kMaxGamePlies);
  return {rules, start, static_cast<int>(quiet_plies)};
}

}  // namespace

Rules as_sanmill_plays(const Rules& rules) {
  RuleChoices choices = builtin_rules("da-san-qi").choices();
  if (rules.choices() != choices) return rules;
  choices.som_takes = SomTakes::kOnePerLine;
  return Rules(choices, {.name = rules.name()});
}

bool is_sanmill_fen(std::string_view text) {
  const std::string board(trim(folded_text(text)).substr(0, kFenBoardSize));
  return board.size() == kFenBoardSize && board[8] == '/' && board[17] == '/' &&
         std::ranges::count(board, '/') == 2 &&
         board.find_first_not_of("o@x*/") == std::string::npos;
}

Game game_from_sanmill_fen(const Rules& rules, std::string_view fen) {
  std::vector<std::string> fields = split(folded_text(fen));
  std::erase_if(fields, [](const std::string& it) { return it.find(':') != std::string::npos; });
  try {
    return read_fen_fields(rules, fields);
  } catch (const InputError& error) {
    throw InputError(within("FEN", error.message()));
  }
}

}  // namespace kiansom::xingshen
