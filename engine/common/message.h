// Something to tell a person, not yet put into any language: a key, and named arguments. The key
// is the English pattern, as gettext has it; scripts/words.py collects them for the catalogue.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kiansom {

namespace message_detail {

// The names in braces, each once, in the order of their first use.
constexpr std::vector<std::string_view> names_in(std::string_view pattern) {
  std::vector<std::string_view> names;
  for (auto open = pattern.find('{'); open != pattern.npos; open = pattern.find('{', open + 1)) {
    const auto close = pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
    if (close == pattern.npos || close == open + 1 || pattern[close] != '}') continue;
    const std::string_view name = pattern.substr(open + 1, close - open - 1);
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }
  return names;
}

}  // namespace message_detail

// English with a {name} for each argument, in their order. The compiler counts them.
template <std::size_t Arguments>
struct Wording {
  consteval Wording(const char* literal) : text(literal) {  // NOLINT(google-explicit-constructor)
    if (message_detail::names_in(text).size() != Arguments) {
      throw std::logic_error("a pattern needs one {name} for each argument");
    }
  }
  std::string_view text;
};

// What would mend a fault. A front end may say it in its own terms, such as a command to run.
enum class NextStep : std::uint8_t {
  kBuildTables,
  kAllowMoreMemory,
  kChooseGame,
  kSimulate,
  kListSanliujiu,
  kListShuanglu,
  kTrainShuanglu,
  kAdaptShuanglu,
  kTrainXingshen
};

class Message {
 public:
  // Gives a message's pattern in another language, if it knows one.
  using Translator = std::function<std::optional<std::string>(const Message&)>;

  Message() = default;
  explicit Message(NextStep next_step);
  // Prefer the functions below, which scripts/words.py can find.
  Message(std::string key, std::string pattern, std::vector<Message> arguments = {});
  // `pattern` has two names, and joins each item to those before it.
  static Message list(std::string_view pattern, std::vector<Message> items);

  [[nodiscard]] bool empty() const { return pattern_.empty(); }
  // Empty for text that is the same in every language.
  [[nodiscard]] const std::string& key() const { return key_; }
  // Null for a name that its pattern lacks.
  [[nodiscard]] const Message* argument(std::string_view name) const;
  [[nodiscard]] std::optional<NextStep> next_step() const { return next_step_; }

  [[nodiscard]] std::string english() const { return text({}); }
  [[nodiscard]] std::string text(const Translator& translate) const;

  bool operator==(const Message&) const = default;

 private:
  std::string key_;
  std::string pattern_;
  std::vector<Message> arguments_;
  std::optional<NextStep> next_step_;
  bool is_list_ = false;
};

// What no language changes: a move, a path, a number, a user's own words.
inline Message verbatim(Message message) { return message; }
template <typename Value>
Message verbatim(const Value& value) {
  return {"", fmt::format("{}", value)};
}

// phrase("{side} takes {points}", side, points). An argument is a Message, or else verbatim.
template <typename... Args>
Message phrase(Wording<sizeof...(Args)> pattern, const Args&... args) {
  return {std::string(pattern.text), std::string(pattern.text), {verbatim(args)...}};
}

// For English that has several senses, as "draw" and "move" have.
template <typename... Args>
Message term(std::string_view sense, Wording<sizeof...(Args)> pattern, const Args&... args) {
  return {std::string(sense) + '\x04' + std::string(pattern.text),
          std::string(pattern.text),
          {verbatim(args)...}};
}

// `number` only chooses between the two patterns.
template <typename Number, typename... Args>
Message counted(Number number, Wording<sizeof...(Args)> one, Wording<sizeof...(Args)> many,
                const Args&... args) {
  return {
      std::string(one.text), std::string(number == 1 ? one.text : many.text), {verbatim(args)...}};
}

// Words that are kept as plain text: in a game's file, or in a constant marked `translatable`.
// Those that the catalogue lacks, such as a user's own, stay as they are.
inline Message prose(std::string_view text) { return {std::string(text), std::string(text)}; }
constexpr const char* translatable(const char* text) { return text; }

template <typename Items = std::initializer_list<Message>>
Message linked_by(Wording<2> pattern, const Items& items) {
  std::vector<Message> messages;
  messages.reserve(std::size(items));
  for (const auto& item : items) messages.push_back(verbatim(item));
  return Message::list(pattern.text, std::move(messages));
}

// Lists of messages, texts or numbers. Empty items are left out.
template <typename Items = std::initializer_list<Message>>
Message listed(const Items& items) {
  return linked_by("{items}, {item}", items);
}
template <typename Items = std::initializer_list<Message>>
Message listed_with_and(const Items& items) {
  return linked_by("{items} and {item}", items);
}
template <typename Items = std::initializer_list<Message>>
Message listed_with_or(const Items& items) {
  return linked_by("{items} or {item}", items);
}
template <typename Items = std::initializer_list<Message>>
Message clauses(const Items& items) {
  return linked_by("{clauses}; {clause}", items);
}
template <typename Items = std::initializer_list<Message>>
Message sentences(const Items& items) {
  return linked_by("{sentences} {sentence}", items);
}

// A clause, with its full stop.
inline Message sentence(const Message& clause) { return phrase("{clause}.", clause); }

}  // namespace kiansom
