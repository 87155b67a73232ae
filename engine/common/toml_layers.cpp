#include "engine/common/toml_layers.h"

#include <algorithm>

#include "engine/common/text.h"

namespace kiansom {

const TomlValue* TomlLayers::find(std::string_view key) const {
  const TomlValue* found = nullptr;
  for (const TomlValue* table : tables_) {
    if (const TomlValue* value = table->find(key)) found = value;
  }
  return found;
}

const TomlValue& TomlLayers::at(std::string_view key) const {
  const TomlValue* value = find(key);
  return value != nullptr ? *value : tables_.back()->at(key);
}

int TomlLayers::integer(std::string_view key, int min, int max, int otherwise) const {
  const TomlValue* value = find(key);
  return value != nullptr ? value->integer(min, max) : otherwise;
}

std::string TomlLayers::text(std::string_view key) const {
  const TomlValue* value = find(key);
  return value != nullptr ? clean_text(*value) : "";
}

std::vector<std::string> TomlLayers::texts(std::string_view key) const {
  std::vector<std::string> texts;
  for (const TomlValue& item : list(key)) texts.push_back(clean_text(item));
  return texts;
}

const std::vector<TomlValue>& TomlLayers::list(std::string_view key) const {
  static const std::vector<TomlValue> none;
  const TomlValue* value = find(key);
  return value != nullptr ? value->array() : none;
}

TomlLayers TomlLayers::table(std::string_view key) const {
  std::vector<const TomlValue*> inner;
  for (const TomlValue* outer : tables_) {
    if (const TomlValue* value = outer->find(key)) inner.push_back(value);
  }
  return TomlLayers(inner);
}

std::vector<TomlLayers> TomlLayers::merged_list(std::string_view key) const {
  std::vector<TomlLayers> merged(list(key).size(), TomlLayers({}));
  for (const TomlValue* outer : tables_) {
    const TomlValue* items = outer->find(key);
    if (items == nullptr) continue;
    for (std::size_t i = 0; i < std::min(merged.size(), items->array().size()); ++i) {
      merged[i].tables_.push_back(&items->array()[i]);
    }
  }
  return merged;
}

void TomlLayers::allow_only(const std::vector<std::string>& keys) const {
  for (const TomlValue* table : tables_) table->allow_only(keys);
}

std::string clean_text(const TomlValue& value) {
  constexpr std::size_t kMaxBytes = 2000;
  std::string text(trim(value.string()));
  if (text.size() > kMaxBytes) {
    value.fail(phrase("{key} is longer than {limit} bytes", excerpt(value.key()), kMaxBytes));
  }
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  std::ranges::replace_if(text, is_control, ' ');
  return text;
}

InputError unknown_option(const std::string& game, const std::string& name,
                          const std::vector<std::string>& options) {
  if (options.empty())
    return bad_input("{game} has no option {name}; it has none", game, excerpt(name));
  return InputError(with_suggestion(
      phrase("{game} has no option {name}; it has {names}", game, excerpt(name), listed(options)),
      name, options));
}

}  // namespace kiansom
