#include "engine/common/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/common/error.h"
#include "engine/common/printable.h"

namespace kiansom {
namespace {

using CodePoint = utf8proc_int32_t;
constexpr CodePoint kMalformed = -1;
constexpr CodePoint kReplacement = 0xFFFD;

// Removes the first character from `text`; a malformed byte reads as kMalformed.
CodePoint take_code_point(std::string_view& text) {
  CodePoint code = kMalformed;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
  text.remove_prefix(length > 0 ? length : 1);
  return length > 0 ? code : kMalformed;
}

void append_code_point(std::string& text, CodePoint code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(code == kMalformed ? kReplacement : code, bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

// What cannot be converted becomes one malformed byte, so that its line can be named.
std::string from_utf16(std::string bytes) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw SystemFailure(last_system_error(), phrase("cannot convert UTF-16"));
  }
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? text : text + '\xFF';
}

CodePoint ascii_twin(CodePoint code) {
  constexpr std::u32string_view kMarks = U"、·・。×→−‘’“”【】";
  constexpr std::string_view kTwins = R"(,...x--''""[])";
  static_assert(kMarks.size() == kTwins.size());
  if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFF01 + '!';
  if (code >= 0 && code < 0x80) return code;
  if (const std::size_t at = kMarks.find(code); at != kMarks.npos) return kTwins[at];
  const utf8proc_category_t category = utf8proc_category(code);
  if (category == UTF8PROC_CATEGORY_ZS) return ' ';
  return category == UTF8PROC_CATEGORY_PD ? '-' : code;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

std::vector<CodePoint> code_points(std::string_view text) {
  std::vector<CodePoint> codes;
  while (!text.empty()) codes.push_back(take_code_point(text));
  return codes;
}

// Swapping two neighbours counts as one edit.
std::size_t edit_distance(std::span<const CodePoint> from, std::span<const CodePoint> to) {
  std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      std::size_t& best = cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1), cost[i - 1][j] + 1,
                       cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
        best = std::min(best, cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

std::string nearest_name(std::string_view name, std::span<const std::string> candidates) {
  constexpr std::size_t kLongestName = 200;
  const std::vector<CodePoint> wanted = code_points(name_key(name.substr(0, kLongestName)));
  std::size_t least = wanted.size() / 3 + 2;
  std::string suggestion;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(wanted, code_points(name_key(candidate)));
    if (distance < least && distance < wanted.size()) {
      least = distance;
      suggestion = candidate;
    }
  }
  return suggestion;
}

// "1,000" is a thousand; "1,5" is left alone, to be refused as no whole number.
std::string without_digit_separators(std::string text) {
  std::erase(text, '_');
  const std::vector<std::string> groups = absl::StrSplit(text, ',');
  const auto is_thousands = [](const std::string& group) { return group.size() == 3; };
  if (std::all_of(groups.begin() + 1, groups.end(), is_thousands)) std::erase(text, ',');
  return text;
}

// Controls, Unicode's line ends and controls of direction, and the two codes that XML bans.
bool is_unprintable(CodePoint code) {
  const auto in = [code](CodePoint first, CodePoint last) { return code >= first && code <= last; };
  return in(0, 0x1F) || in(0x7F, 0x9F) || code == 0x61C || in(0x200E, 0x200F) ||
         in(0x2028, 0x202E) || in(0x2066, 0x2069) || in(0xFFFE, 0xFFFF);
}

std::string spelled_out(std::string_view text, bool keeps_layout) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
    const std::size_t plain = std::ranges::find_if_not(text, is_plain) - text.begin();
    shown += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const CodePoint code = take_code_point(text);
    if (code >= '\t' && code <= '\r') {
      const bool is_layout =
          code == '\t' || code == '\n' || (code == '\r' && text.starts_with('\n'));
      shown += keeps_layout && is_layout ? static_cast<char>(code) : ' ';
    } else if (is_unprintable(code)) {
      shown += fmt::format("\\u{:04X}", code);
    } else {
      append_code_point(shown, code);
    }
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text) { return spelled_out(text, false); }

std::string printable_lines(std::string_view text) { return spelled_out(text, true); }

std::string decode_text(std::string_view bytes) {
  std::string converted;
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE")) {
    converted = from_utf16(std::string(bytes));
    bytes = converted;
  }
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const CodePoint code = take_code_point(bytes);
    if (code == kMalformed || code == 0) {
      throw bad_input(
          "line {line} is not UTF-8, nor UTF-16 with a byte-order mark; save the file as UTF-8",
          std::ranges::count(text, '\n') + 1);
    }
    const bool end_of_file_mark = code == 0x1A && bytes.empty();
    if (code == 0xFEFF || end_of_file_mark || (code == '\r' && bytes.starts_with('\n'))) continue;
    append_code_point(text, code == '\r' ? '\n' : code);
  }
  return text;
}

std::string plain_text(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  std::string plain;
  while (!text.empty()) {
    const CodePoint code = take_code_point(text);
    if (code == U'…') {
      plain += "...";
    } else if (utf8proc_category(code) != UTF8PROC_CATEGORY_CF) {
      append_code_point(plain, ascii_twin(code));
    }
  }
  return plain;
}

std::string folded_text(std::string_view text) {
  if (is_ascii(text)) return absl::AsciiStrToLower(std::string(text));
  std::string folded;
  for (const CodePoint code : code_points(plain_text(text))) {
    append_code_point(folded, utf8proc_tolower(code));
  }
  return folded;
}

std::string name_key(std::string_view name) {
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                           UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
  std::string key;
  for (const CodePoint code : code_points(plain_text(name))) {
    std::array<CodePoint, 32> parts{};  // the longest decomposition in Unicode has 18
    int boundary = 0;
    const auto count =
        utf8proc_decompose_char(code, parts.data(), parts.size(), kOptions, &boundary);
    for (utf8proc_ssize_t i = 0; i < count; ++i) {
      const CodePoint part = parts[i];
      if (part > 0x7F || std::isalnum(part) != 0) append_code_point(key, part);
    }
  }
  return key;
}

std::string did_you_mean(std::string_view name, std::span<const std::string> candidates) {
  return with_suggestion({}, name, candidates).english();
}

Message with_suggestion(const Message& problem, std::string_view name,
                        std::span<const std::string> candidates, const Message& otherwise) {
  const std::string nearest = nearest_name(name, candidates);
  if (nearest.empty()) return clauses({problem, otherwise});
  return phrase("{problem}; did you mean '{name}'?", problem, nearest);
}

Message not_among(std::string_view field, std::string_view value,
                  const std::vector<std::string>& names) {
  return with_suggestion(
      phrase("{field} must be one of {names}, not {value}", field, listed(names), excerpt(value)),
      value, names);
}

std::string excerpt(std::string_view text) {
  constexpr int kLongest = 60;
  std::string_view rest = text;
  for (int count = 0; count < kLongest && !rest.empty(); ++count) take_code_point(rest);
  text.remove_suffix(rest.size());
  return fmt::format("'{}{}'", printable(text), rest.empty() ? "" : "...");
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  return absl::StrSplit(std::string(text), absl::ByAnyChar(std::string(separators)),
                        absl::SkipEmpty());
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::int64_t parse_integer(std::string_view text, const Message& what, std::int64_t min,
                           std::int64_t max) {
  constexpr double kLargestExact = 9e15;
  const std::string digits = without_digit_separators(plain_text(text));
  std::int64_t value = 0;
  bool whole = absl::SimpleAtoi(digits, &value);
  if (double real = 0; !whole && absl::SimpleAtod(digits, &real)) {
    whole = std::abs(real) < kLargestExact && real == std::floor(real);
    value = whole ? static_cast<std::int64_t>(real) : 0;
  }
  if (!whole || value < min || value > max) {
    throw bad_input("{what} must be a whole number from {min} to {max}, not {value}", what, min,
                    max, excerpt(text));
  }
  return value;
}

double parse_number(std::string_view text, const Message& what, double min, double max) {
  double value = 0;
  if (!absl::SimpleAtod(plain_text(text), &value) || !(value >= min && value <= max)) {
    throw bad_input("{what} must be a number from {min} to {max}, not {value}", what, min, max,
                    excerpt(text));
  }
  return value;
}

int display_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += utf8proc_charwidth(take_code_point(text));
  return width;
}

}  // namespace kiansom
