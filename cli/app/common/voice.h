// How a front end speaks: in which language, and whether in colour. Whatever renders a report for
// people takes one, by the name `say`.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "engine/common/message.h"

namespace kiansom::cli {

enum class Language : std::uint8_t { kEnglish, kTraditional, kSimplified };

std::string_view language_tag(Language language);  // "zh-Hant"
// From such a tag, or the name of a locale, such as zh_TW.UTF-8.
std::optional<Language> find_language(std::string_view name);
// The same, but any other name is an InputError that names `field`.
Language parse_language(std::string_view name, std::string_view field);

// Each Message::key() with its pattern in that language. English has none.
const std::map<std::string_view, std::string_view>& catalogue(Language language);

struct Voice {
  Language language = Language::kEnglish;
  bool colour = false;
  Message (*advise)(NextStep) = nullptr;  // a next step in the front end's own terms

  std::string operator()(const Message& message) const;
  template <typename... Args>
  std::string operator()(Wording<sizeof...(Args)> pattern, const Args&... args) const {
    return (*this)(phrase(pattern, args...));
  }
  [[nodiscard]] std::string line(const Message& message) const { return (*this)(message) + "\n"; }

  // `text` in an ANSI style such as "1" (bold) or "31" (red), if colour is in use.
  [[nodiscard]] std::string styled(std::string_view text, std::string_view style) const;
  // The same as a part of another message, which would spell out the codes of a styled text.
  [[nodiscard]] Message styled(const Message& part, std::string_view style) const;
};

}  // namespace kiansom::cli
