#include "engine/common/toml_reader.h"

#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <type_traits>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom {
namespace {

// The length of the string in ASCII quotes that `text` starts with, or else of its first character.
std::size_t token_length(std::string_view text) {
  if (text[0] != '"' && text[0] != '\'') {
    return std::find_if(text.begin() + 1, text.end(),
                        [](char byte) { return (byte & 0xC0) != 0x80; }) -
           text.begin();
  }
  const bool multiline = text.starts_with(R"(""")") || text.starts_with("'''");
  const std::string_view quote = text.substr(0, multiline ? 3 : 1);
  for (std::size_t at = quote.size(); at < text.size(); ++at) {
    if (text.substr(at).starts_with(quote)) {
      // A multi-line string may end with quotes of its own, just before the closing three.
      return multiline ? std::min(text.find_first_not_of(quote[0], at), text.size()) : at + 1;
    }
    if (!multiline && text[at] == '\n') return at;
    if (text[at] == '\\' && quote[0] == '"') ++at;
  }
  return text.size();
}

// Turns what an input method or word processor made of TOML's own syntax back into ASCII, and
// lowers the case of keys and booleans. Strings in ASCII quotes are kept as they are. Comments are
// dropped, and so is the fence around text that was copied from Markdown.
std::string with_plain_syntax(std::string_view text) {
  std::string plain;
  std::string open_quote;  // set inside a string that began with a typographic quote
  while (!text.empty()) {
    const bool is_quote = text[0] == '"' || text[0] == '\'';
    std::string_view token =
        text.substr(0, is_quote && !open_quote.empty() ? 1 : token_length(text));
    const std::string folded = folded_text(token);
    if (!open_quote.empty()) {
      if (folded == open_quote || folded == "\n") open_quote.clear();
      plain += open_quote.empty() ? folded : token;
    } else if (folded == "#" || text.starts_with("```")) {
      token = text.substr(0, text.find('\n'));
    } else {
      if (!is_quote && (folded == "\"" || folded == "'")) open_quote = folded;
      plain += is_quote ? token : folded;
    }
    text.remove_prefix(token.size());
  }
  return plain;
}

// toml++ limits the depth of brackets, but recurses without limit on a key like a.a.a.a.
void refuse_long_keys(std::string_view text, std::string_view origin) {
  constexpr int kMaxDots = 8;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
    if (text[at] == '#') at = std::min(text.find('\n', at), text.size() - 1);
    if (text[at] == '.') ++dots;
    if (text[at] == '\n' || text[at] == ',') dots = 0;
    if (dots > kMaxDots && (text[at] == '=' || text[at] == ']')) {
      throw InputError(at_line(origin, std::ranges::count(text.substr(0, at), '\n') + 1,
                               phrase("a key is nested more than {depth} deep", kMaxDots)));
    }
  }
}

// Keys match whatever their case, and with '-' for '_'.
std::string key_spelling(std::string_view key) {
  std::string spelling = folded_text(key);
  std::ranges::replace(spelling, '-', '_');
  return spelling;
}

[[noreturn]] void refuse_type(const TomlValue& value, const Message& rule) {
  value.fail(value.is_string() ? phrase("{rule}, without quotes", rule) : rule);
}

}  // namespace

class TomlConverter {
 public:
  using Label = std::shared_ptr<const TomlValue::Label>;

  static Label label(std::string_view origin, std::string_view key) {
    return std::make_shared<const TomlValue::Label>(
        TomlValue::Label{std::string(origin), std::string(key)});
  }

  static TomlValue convert(const toml::node& node, const Label& own) {
    TomlValue value(own);
    value.line_ = std::max(1, static_cast<int>(node.source().begin.line));
    if (const auto* table = node.as_table()) {
      auto& [items, index] = value.content_.emplace<TomlValue::Table>();
      for (const auto& [name, item] : *table) {
        items.push_back(convert(item, label(own->origin, name.str())));
      }
      std::ranges::stable_sort(items, {}, &TomlValue::line_);
      for (const TomlValue& item : items)
        index.emplace_back(key_spelling(item.key()), index.size());
      std::ranges::sort(index);
      for (std::size_t i = 1; i < index.size(); ++i) {
        const TomlValue& item = items[index[i].second];
        if (index[i].first == index[i - 1].first) {
          item.fail(phrase("{key} is given twice", excerpt(item.key())));
        }
      }
    } else if (const auto* array = node.as_array()) {
      auto& items = value.content_.emplace<TomlValue::Array>().items;
      items.reserve(array->size());
      for (const toml::node& item : *array) items.push_back(convert(item, own));
    } else if (const auto* string = node.as_string()) {
      value.content_ = string->get();
    } else if (const auto* integer = node.as_integer()) {
      value.content_ = integer->get();
    } else if (const auto* real = node.as_floating_point()) {
      value.content_ = real->get();
    } else if (const auto* boolean = node.as_boolean()) {
      value.content_ = boolean->get();
    }
    return value;
  }
};

TomlValue TomlValue::parse(std::string_view text, std::string_view origin) {
  const std::string plain = with_plain_syntax(text);
  refuse_long_keys(plain, origin);
  try {
    return TomlConverter::convert(toml::parse(plain), TomlConverter::label(origin, ""));
  } catch (const toml::parse_error& error) {
    const auto [line, column] = error.source().begin;
    throw InputError(
        at_line(origin, line, phrase("{reason} (column {column})", error.description(), column)));
  }
}

template <typename T>
const T& TomlValue::as() const {
  if (const T* content = std::get_if<T>(&content_)) return *content;
  const std::string name = excerpt(key());
  if (std::is_same_v<T, std::string>) fail(phrase("{key} must be text in quotes", name));
  if (std::is_same_v<T, Array>) fail(phrase("{key} must be a list in [brackets]", name));
  if (std::is_same_v<T, Table>) fail(phrase("{key} must be a table", name));
  refuse_type(*this, phrase("{key} must be true or false", name));
}

template <typename Number>
Number TomlValue::number_within(Number min, Number max) const {
  constexpr bool kWhole = std::is_integral_v<Number>;
  std::optional<Number> value;
  if (const auto* whole = std::get_if<std::int64_t>(&content_)) value = static_cast<Number>(*whole);
  if (const auto* same = std::get_if<Number>(&content_)) value = *same;
  if (value && *value >= min && *value <= max) return *value;
  const std::string name = excerpt(key());
  const Message rule =
      kWhole ? phrase("{key} must be a whole number from {min} to {max}", name, min, max)
             : phrase("{key} must be a number from {min} to {max}", name, min, max);
  if (!value) refuse_type(*this, rule);
  fail(phrase("{rule}, not {value}", rule, *value));
}

bool TomlValue::boolean() const { return as<bool>(); }

int TomlValue::integer(int min, int max) const {
  return static_cast<int>(number_within<std::int64_t>(min, max));
}

double TomlValue::number(double min, double max) const { return number_within(min, max); }

const std::string& TomlValue::string() const { return as<std::string>(); }

const std::vector<TomlValue>& TomlValue::array() const { return as<Array>().items; }

std::vector<std::string> TomlValue::strings() const {
  std::vector<std::string> texts;
  for (const TomlValue& item : array()) texts.push_back(item.string());
  return texts;
}

std::size_t TomlValue::index_among(const std::vector<std::string>& names) const {
  const std::string wanted = name_key(string());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (name_key(names[i]) == wanted) return i;
  }
  fail(not_among(excerpt(key()), string(), names));
}

const std::vector<TomlValue>& TomlValue::entries() const { return as<Table>().items; }

void TomlValue::allow_only(const std::vector<std::string>& keys) const {
  for (const TomlValue& entry : entries()) {
    const std::string spelling = key_spelling(entry.key());
    const auto matches = [&](const std::string& name) { return key_spelling(name) == spelling; };
    if (std::ranges::any_of(keys, matches)) continue;
    entry.fail(with_suggestion(phrase("unknown key {key}", excerpt(entry.key())), entry.key(), keys,
                               phrase("the keys here are {keys}", listed(keys))));
  }
}

void TomlValue::allow_only(const std::vector<std::string>& keys, int latest_format) const {
  std::vector<std::string> all_keys = {"format", "version"};
  for (const std::string& synonym : all_keys) {
    const TomlValue* value = find(synonym);
    if (value == nullptr) continue;
    const bool is_later = value->is_integer() && value->as<std::int64_t>() > latest_format;
    if (is_later) {
      value->fail(
          phrase("this file needs a newer release of Kiansom; this one reads up to format {latest}",
                 latest_format));
    }
    (void)value->integer(1, latest_format);
  }
  all_keys.insert(all_keys.end(), keys.begin(), keys.end());
  allow_only(all_keys);
}

const TomlValue* TomlValue::find(std::string_view key) const {
  const auto& [items, index] = as<Table>();
  const std::string spelling = key_spelling(key);
  const auto found = std::ranges::lower_bound(index, std::pair(spelling, std::size_t{0}));
  return found != index.end() && found->first == spelling ? &items[found->second] : nullptr;
}

const TomlValue& TomlValue::at(std::string_view key) const {
  const TomlValue* value = find(key);
  if (value == nullptr) fail(phrase("the key '{key}' is missing", key));
  return *value;
}

void TomlValue::fail(const Message& cause) const {
  throw InputError(at_line(label_->origin, line_, cause));
}

}  // namespace kiansom
