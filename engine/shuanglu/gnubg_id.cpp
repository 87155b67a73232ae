#include "engine/shuanglu/gnubg_id.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::shuanglu {
namespace {

constexpr std::size_t kIdLength = 14;
constexpr std::size_t kIdBits = 80;

bool is_base64(char character) {
  return absl::ascii_isalnum(character) || character == '+' || character == '/';
}

}  // namespace

bool looks_like_gnubg_id(std::string_view text) {
  const std::string_view id = text.substr(0, text.find(':'));
  return id.size() == kIdLength && std::ranges::all_of(id, is_base64);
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
