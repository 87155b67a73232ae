#include "tests/fuzz/mutator.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

namespace kiansom::fuzz {
namespace {

// clang-format off
constexpr std::array kTrouble = {
    "\"", "'", "\"\"\"", "'''", "\\", "[", "]", "[[", "]]", "{", "}", "(", ")", "#", "=", ",", ".",
    ":", "/", "-", "+", "*", "@", "x", "!", "\n", "\r", "\t", " ", "\"\"", "[]", "{}", "true", "null",
    "“", "”", "‘", "［", "｛", "＃", "　", "…", "ⁿ", "參", "İ", "\xEF\xBB\xBF", "\xFF\xFE", "\xE5\x8F",
    "\\u0000", "\\n", "\x1B", "1979-05-27"};
constexpr std::array kNumbers = {
    "-1", "24", "25", "50", "100", "127", "255", "256", "1000", "65535", "65536", "2147483647",
    "4294967296", "9223372036854775807", "99999999999999999999", "1e9", "1e-320", "1e999", "nan",
    "inf", "0.5"};
// clang-format on

template <typename Items>
const auto& one_of(const Items& items, Random& random) {
  return items[random.below(static_cast<int>(items.size()))];
}

std::size_t place_in(std::string_view text, Random& random) {
  return random.below(static_cast<int>(text.size()) + 1);
}

struct Piece {
  std::size_t at;
  std::size_t size;
};

// The run of bytes around a random place that holds none of the `breaks`.
Piece piece_of(std::string_view text, std::string_view breaks, Random& random) {
  const std::size_t middle = place_in(text, random);
  const std::size_t at = text.substr(0, middle).find_last_of(breaks) + 1;
  return {at, std::min(text.find_first_of(breaks, middle), text.size()) - at};
}

void mutate_text_once(std::string& text, const std::string& donor, Random& random) {
  constexpr std::string_view kWordBreaks = " \n\",:=/[]{}";
  constexpr std::string_view kDigits = "0123456789";
  const auto given = [&](std::string_view breaks) {
    const auto [at, size] = piece_of(donor, breaks, random);
    return donor.substr(at, size);
  };
  const auto [word, word_size] = piece_of(text, kWordBreaks, random);
  const auto [line, line_size] = piece_of(text, "\n", random);
  const std::size_t at = place_in(text, random);
  switch (random.below(14)) {
    case 0: text.replace(at, 1, 1, static_cast<char>(random())); break;
    case 1: text.erase(at, 1 + random.below(8)); break;
    case 2: text.insert(at, one_of(kTrouble, random)); break;
    case 3: text.replace(word, word_size, one_of(kTrouble, random)); break;
    case 4: text.replace(word, word_size, given(kWordBreaks)); break;
    case 5: text.replace(at, 1, donor.substr(place_in(donor, random), 1 + random.below(3))); break;
    case 6: text.erase(line, line_size); break;
    case 7: text.insert(line, given("\n") + "\n"); break;
    case 8: text.resize(at); break;
    case 9: {
      const std::string piece = text.substr(at, 1 + random.below(12));
      for (int copies = 1 << random.below(9); copies > 0; --copies) text.insert(at, piece);
      break;
    }
    case 10:
    case 11:
      if (!text.empty()) {
        std::swap(text[at % text.size()], text[place_in(text, random) % text.size()]);
      }
      break;
    default: {
      const std::size_t digit = text.find_first_of(kDigits, at);
      if (digit == std::string::npos) break;
      text.replace(
          digit, text.find_first_not_of(kDigits, digit) - digit,
          random.below(3) == 0 ? one_of(kNumbers, random) : std::to_string(random.below(22)));
    }
  }
}

}  // namespace

std::string mutated_text(std::string text, const std::vector<std::string>& corpus, Random& random) {
  do {
    mutate_text_once(text, one_of(corpus, random), random);
  } while (random.below(2) == 0);
  return text;
}

std::string mutated_bytes(std::string bytes, Random& random) {
  constexpr std::array<std::uint64_t, 7> kWords = {
      0,           1,         ~std::uint64_t{0}, 0x7FFF'7FFF'7FFF'7FFF, 0x7FC0'0000'7FC0'0000,
      0x8000'0000, 50'000'000};
  do {
    if (bytes.empty()) break;
    const int size = static_cast<int>(bytes.size());
    const int region = random.below(3);
    const int at = region == 0   ? random.below(std::min(size, 96))
                   : region == 1 ? size - 1 - random.below(std::min(size, 1024))
                                 : random.below(size);
    const int kind = random.below(16);
    if (kind == 0) {
      bytes.resize(random.below(2) == 0 ? at : size + 1 + random.below(32));
    } else if (kind < 10) {
      bytes[at] =
          static_cast<char>(bytes[at] ^ (kind < 6 ? 1 << random.below(8) : random.below(256)));
    } else {
      const int start = at & ~3;
      std::memcpy(&bytes[start], &one_of(kWords, random), std::min(size - start, 4 << kind % 2));
    }
  } while (random.below(2) == 0);
  return bytes;
}

}  // namespace kiansom::fuzz
