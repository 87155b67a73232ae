#include "engine/shuanglu/gnubg_id.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::shuanglu {
namespace {

constexpr std::size_t kIdLength = 14;
constexpr std::size_t kMatchIdLength = 12;
constexpr std::size_t kIdBits = 80;

bool is_base64(char character) {
  return absl::ascii_isalnum(character) || character == '+' || character == '/';
}

bool is_id(std::string_view word, std::size_t length) {
  return word.size() == length && std::ranges::all_of(word, is_base64);
}

// The last word of "Position ID", "Match ID" and "GNUbg ID".
bool is_id_label(const std::string& word) {
  const std::string key = name_key(word);
  return key == "id" || key == "positionid" || key == "matchid" || key == "gnubgid";
}

Situation with_match_id(const Position& position, const std::string& id) {
  std::string bytes;
  if (!is_id(id, kMatchIdLength) || !absl::Base64Unescape(id, &bytes)) {
    throw bad_input("{text} is not a match ID, which has 12 letters and digits", excerpt(id));
  }
  const auto bits = [&](int first, int count) {
    int value = 0;
    for (int bit = first + count; bit-- > first;) {
      value = 2 * value + (bytes[bit / 8] >> (bit % 8) & 1);
    }
    return value;
  };
  // Player 1 sits at the foot of the board, and its score comes last.
  return situation_of_id(position, bits(6, 1) == 1 ? kWhite : kBlack, {bits(15, 3), bits(18, 3)},
                         {bits(21, 15), {bits(51, 15), bits(36, 15)}, 1 << bits(0, 4)});
}

}  // namespace

bool looks_like_gnubg_id(std::string_view text) {
  return is_id(text.substr(0, text.find(':')), kIdLength);
}

Position parse_gnubg_id(std::string_view text) {
  std::string bytes;
  const bool decoded = absl::Base64Unescape(std::string(text.substr(0, kIdLength)), &bytes);
  if (!decoded || 8 * bytes.size() != kIdBits) {
    throw bad_input("{text} is not a position ID", excerpt(text));
  }
  const auto is_set = [&](std::size_t bit) { return (bytes[bit / 8] >> (bit % 8) & 1) != 0; };
  Position position;
  std::size_t bit = 0;
  for (Side* side : {&position.other, &position.mover}) {
    for (int place = 1; place <= kBar; ++place, ++bit) {
      for (; bit < kIdBits && is_set(bit); ++bit) ++side->horses[place];
    }
  }
  bool overrun = bit > kIdBits;
  for (; bit < kIdBits; ++bit) overrun |= is_set(bit);
  if (overrun) throw bad_input("the position ID {id} holds too many horses", excerpt(text));
  return position;
}

std::optional<Situation> read_gnubg_ids(std::string_view text) {
  const std::vector<std::string> words = split(text, " \t\r\n:=,;\"'`");
  const bool labelled = std::ranges::any_of(words, is_id_label);
  const auto is_position_id = [](const std::string& word) { return is_id(word, kIdLength); };
  if (!labelled && std::ranges::none_of(words, is_position_id)) return std::nullopt;

  std::vector<std::string> ids;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    const std::string before = index > 0 ? words[index - 1] : "";
    const bool joined = is_position_id(before) &&
                        (is_id(word, kMatchIdLength) || text.find(before + ":") != text.npos);
    const bool leads = index == 0 && is_position_id(word);
    if (!labelled || leads || joined || is_id_label(before)) ids.push_back(word);
    if (ids.size() > 2) throw bad_input("{text} holds more than one position", excerpt(text));
  }
  if (!ids.empty() && !is_position_id(ids.front())) std::swap(ids.front(), ids.back());
  if (ids.empty() || !is_position_id(ids.front())) {
    throw bad_input("{text} holds no position ID, which has 14 letters and digits", excerpt(text));
  }
  const Position position = parse_gnubg_id(ids.front());
  return ids.size() == 1 ? Situation{position} : with_match_id(position, ids.back());
}

Situation situation_of_id(const Position& position, int colour, std::array<int, 2> dice,
                          const MatchState& for_white) {
  Situation situation{.position = position, .colour = colour};
  if (const auto [low, high] = std::minmax(dice[0], dice[1]); high > 0) {
    if (low < 1 || high > kMaxFace) {
      throw bad_input("the ID has the impossible dice {dice}", fmt::format("{}-{}", high, low));
    }
    situation.thrown = Throw::of(dice);
  }
  if (for_white.target > kMaxStake) {
    throw bad_input("the ID is of a match to {target}, and a match is to {most} at most",
                    for_white.target, kMaxStake);
  }
  // The ID of a match's last position has its final score.
  if (std::ranges::max(for_white.score) < for_white.target) {
    situation.match = colour == kWhite ? for_white : for_white.reversed();
  }
  return situation;
}

std::string gnubg_id(const Position& position) {
  std::string bytes(kIdBits / 8, '\0');
  std::size_t bit = 0;
  for (const Side* side : {&position.other, &position.mover}) {
    for (int place = 1; place <= kBar; ++place, ++bit) {
      for (int horse = 0; horse < side->horses[place]; ++horse, ++bit) {
        bytes.at(bit / 8) = static_cast<char>(bytes.at(bit / 8) | 1 << (bit % 8));
      }
    }
  }
  return absl::Base64Escape(bytes).substr(0, kIdLength);
}

}  // namespace kiansom::shuanglu
