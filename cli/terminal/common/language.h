// The language of this process.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/app/common/voice.h"

namespace kiansom::cli {

// Takes it from --lang, or else from the locale, and returns the other words.
std::vector<std::string> choose_language(std::span<const std::string> words);

// For standard output and standard error.
const Voice& voice();
// For pictures and spreadsheets: the same, without colour.
Voice file_voice();
// For JSON, which --lang changes and the locale does not.
Voice json_voice();

inline std::string say(const Message& message) { return voice()(message); }
template <typename... Args>
std::string say(Wording<sizeof...(Args)> pattern, const Args&... args) {
  return voice()(pattern, args...);
}

}  // namespace kiansom::cli
