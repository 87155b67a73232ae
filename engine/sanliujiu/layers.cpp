#include "engine/sanliujiu/layers.h"

#include <algorithm>

#include "engine/common/text.h"

namespace kiansom::sanliujiu {

const TomlValue* Layers::find(std::string_view key) const {
  const TomlValue* found = nullptr;
  for (const TomlValue* table : tables_) {
    if (const TomlValue* value = table->find(key)) found = value;
  }
  return found;
}

const TomlValue& Layers::at(std::string_view key) const {
  const TomlValue* value = find(key);
  return value != nullptr ? *value : tables_.back()->at(key);
}

int Layers::integer(std::string_view key, int min, int max, int otherwise) const {
  const TomlValue* value = find(key);
  return value != nullptr ? value->integer(min, max) : otherwise;
}

std::string Layers::text(std::string_view key) const {
  const TomlValue* value = find(key);
  return value != nullptr ? clean_text(*value) : "";
}

std::vector<std::string> Layers::texts(std::string_view key) const {
  std::vector<std::string> texts;
  for (const TomlValue& item : list(key)) texts.push_back(clean_text(item));
  return texts;
}

const std::vector<TomlValue>& Layers::list(std::string_view key) const {
  static const std::vector<TomlValue> none;
  const TomlValue* value = find(key);
  return value != nullptr ? value->array() : none;
}

Layers Layers::table(std::string_view key) const {
  std::vector<const TomlValue*> inner;
  for (const TomlValue* outer : tables_) {
    if (const TomlValue* value = outer->find(key)) inner.push_back(value);
  }
  return Layers(inner);
}

std::vector<Layers> Layers::merged_list(std::string_view key) const {
  std::vector<Layers> merged(list(key).size(), Layers({}));
  for (const TomlValue* outer : tables_) {
    const TomlValue* items = outer->find(key);
    if (items == nullptr) continue;
    for (std::size_t i = 0; i < std::min(merged.size(), items->array().size()); ++i) {
      merged[i].tables_.push_back(&items->array()[i]);
    }
  }
  return merged;
}

void Layers::allow_only(const std::vector<std::string>& keys) const {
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

std::string cell_key(std::string_view name) { return std::string(trim(folded_text(name))); }

}  // namespace kiansom::sanliujiu
