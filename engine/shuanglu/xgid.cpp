#include "engine/shuanglu/xgid.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/gnubg_id.h"

namespace kiansom::shuanglu {
namespace {

enum XgidField : std::uint8_t {
  kXgidBoard,
  kXgidCube,
  kXgidCubeOwner,
  kXgidTurn,
  kXgidDice,
  kXgidWhiteScore,
  kXgidBlackScore,
  kXgidRule,
  kXgidLength,
  kXgidCubeLimit  // older IDs end before it
};

bool is_xgid_board(std::string_view letters) {
  return letters.size() == kPlaces && std::ranges::all_of(letters, [](char letter) {
           return letter == '-' || absl::ascii_isalpha(letter);
         });
}

// Black's bar, white's points from 1 to 24, then white's bar. Capitals count white's horses.
Position white_on_roll(std::string_view letters) {
  if (!is_xgid_board(letters) || absl::ascii_isupper(letters.front()) ||
      absl::ascii_islower(letters.back())) {
    throw bad_input("{text} is not the board of an XGID, which has 26 letters and dashes",
                    excerpt(letters));
  }
  Position position;
  for (int place = 0; place < kPlaces; ++place) {
    const char letter = letters[place];
    if (absl::ascii_isupper(letter)) {
      position.mover.horses[place] = static_cast<std::uint8_t>(letter - 'A' + 1);
    } else if (absl::ascii_islower(letter)) {
      position.other.horses[opposite(place)] = static_cast<std::uint8_t>(letter - 'a' + 1);
    }
  }
  return position;
}

// In place of the dice, a letter says that a double, a beaver or a raccoon is on offer.
std::array<int, 2> xgid_dice(const std::string& field) {
  if (field.size() == 1 && std::string_view("DBRdbr").find(field[0]) != std::string_view::npos) {
    return {};
  }
  const auto digits = static_cast<int>(parse_integer(field, phrase("the dice of an ID"), 0, 66));
  return {digits / 10, digits % 10};
}

}  // namespace

std::optional<Situation> read_xgid(std::string_view text) {
  constexpr std::string_view kLabel = "xgid=";
  const std::string lower = absl::AsciiStrToLower(std::string(text));
  // The four letters alone might be part of another program's ID.
  const std::size_t label =
      std::min({lower.find("xgid="), lower.find("xgid:"), lower.find("xgid ")});
  const bool labelled = label != std::string::npos;
  const std::vector<std::string> words =
      split(labelled ? text.substr(label + kLabel.size()) : text, " \t\r\n=\"'`");
  const auto word = std::ranges::find_if(words, [](const auto& one) { return one != ":"; });
  const std::string id = word == words.end() ? "" : *word;
  const std::vector<std::string> fields = absl::StrSplit(id, ':');
  if (!labelled && !is_xgid_board(fields[kXgidBoard])) return std::nullopt;

  const Position position = white_on_roll(fields[kXgidBoard]);
  if (fields.size() == 1) return Situation{position};
  if (fields.size() <= kXgidLength || fields.size() > kXgidCubeLimit + 1) {
    throw bad_input("an XGID has nine numbers after its board, and {text} has {count}", excerpt(id),
                    fields.size() - 1);
  }
  const auto number = [&](XgidField field, int least, int most) {
    const Message what = phrase("number {count} of an XGID", static_cast<int>(field));
    return static_cast<int>(parse_integer(fields[field], what, least, most));
  };
  constexpr int kLargestScore = 1'000'000;
  const int colour = number(kXgidTurn, -1, 1) < 0 ? kBlack : kWhite;
  const MatchState for_white{
      number(kXgidLength, 0, kLargestScore),
      {number(kXgidWhiteScore, 0, kLargestScore), number(kXgidBlackScore, 0, kLargestScore)},
      1 << number(kXgidCube, 0, highest(kMaxCube))};
  return situation_of_id(colour == kWhite ? position : position.swapped(), colour,
                         xgid_dice(fields[kXgidDice]), for_white);
}

}  // namespace kiansom::shuanglu
