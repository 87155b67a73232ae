// Text as people really type and save it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/common/message.h"

namespace kiansom {

// A file's bytes as UTF-8 with "\n" line ends and no byte-order mark. Reads UTF-8, and UTF-16
// after such a mark; throws InputError, naming the line, for anything else.
std::string decode_text(std::string_view bytes);

// Full-width letters, digits and punctuation, odd spaces, dashes and quotes as their ASCII twins.
// Invisible characters are dropped. Letter case and Chinese characters are kept.
std::string plain_text(std::string_view text);

// plain_text in lower case.
std::string folded_text(std::string_view text);

// What two spellings of a name share: no case, width, tone marks, spaces or punctuation.
// "Kiâⁿ-som" and "ＫＩＡＮＳＯＭ" have the same key.
std::string name_key(std::string_view name);

// "; did you mean 'x'?" for the candidate nearest to `name`, or "" when none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> candidates);

// The problem, followed by such a suggestion or else by `otherwise`.
Message with_suggestion(const Message& problem, std::string_view name,
                        std::span<const std::string> candidates, const Message& otherwise = {});

// "FIELD must be one of a, b, not 'VALUE'", with a suggestion.
Message not_among(std::string_view field, std::string_view value,
                  const std::vector<std::string>& names);

// The user's text in quotes, shortened and free of control characters, for an error message.
std::string excerpt(std::string_view text);

// The non-empty pieces between any of the ASCII `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators = " \t\n\r");

std::string_view trim(std::string_view text);

// These throw InputError, naming `what`, for anything but a number from `min` to `max`.
// Whole numbers may be written 1000000, 1_000_000, 1,000,000 or 1e6.
std::int64_t parse_integer(std::string_view text, const Message& what, std::int64_t min,
                           std::int64_t max);
double parse_number(std::string_view text, const Message& what, double min, double max);
// For a name that no language changes, such as a field's.
inline std::int64_t parse_integer(std::string_view text, std::string_view name, std::int64_t min,
                                  std::int64_t max) {
  return parse_integer(text, verbatim(name), min, max);
}
inline double parse_number(std::string_view text, std::string_view name, double min, double max) {
  return parse_number(text, verbatim(name), min, max);
}

// Terminal columns that the text fills: two for a Chinese character.
int display_width(std::string_view text);

}  // namespace kiansom
