#include "engine/common/message.h"

#include <span>

#include "engine/common/printable.h"

namespace kiansom {
namespace {

// One pass, so that braces in an argument stay text.
std::string filled(std::string_view pattern, std::span<const std::string_view> names,
                   std::span<const std::string> values) {
  std::string text;
  for (auto open = pattern.find('{'); open != pattern.npos; open = pattern.find('{')) {
    text += pattern.substr(0, open);
    pattern.remove_prefix(open + 1);
    const auto name = std::ranges::find(names, pattern.substr(0, pattern.find('}')));
    text += name == names.end() ? "{" : values[name - names.begin()];
    if (name != names.end()) pattern.remove_prefix(name->size() + 1);
  }
  return text.append(pattern);
}

Message plain_advice(NextStep next_step) {
  switch (next_step) {
    case NextStep::kBuildTables: return phrase("build the tables");
    case NextStep::kAllowMoreMemory: return phrase("allow more memory");
    case NextStep::kChooseGame: return phrase("choose one by its number");
    case NextStep::kSimulate: return phrase("simulate it instead");
    case NextStep::kListSanliujiu:
    case NextStep::kListShuanglu: return phrase("see the list of games");
    case NextStep::kTrainShuanglu: return phrase("train a network for it");
    case NextStep::kAdaptShuanglu: return phrase("further training can adapt it");
    case NextStep::kTrainXingshen: return phrase("train weights for them");
  }
  return {};
}

}  // namespace

Message::Message(NextStep next_step) : Message(plain_advice(next_step)) { next_step_ = next_step; }

Message::Message(std::string key, std::string pattern, std::vector<Message> arguments)
    : key_(std::move(key)), pattern_(std::move(pattern)), arguments_(std::move(arguments)) {}

Message Message::list(std::string_view pattern, std::vector<Message> items) {
  std::erase_if(items, std::mem_fn(&Message::empty));
  if (items.size() < 2) return items.empty() ? Message() : items.front();
  Message whole{std::string(pattern), std::string(pattern), std::move(items)};
  whole.is_list_ = true;
  return whole;
}

const Message* Message::argument(std::string_view name) const {
  const std::vector<std::string_view> names = message_detail::names_in(pattern_);
  const std::size_t index = std::ranges::find(names, name) - names.begin();
  return index < std::min(names.size(), arguments_.size()) ? &arguments_[index] : nullptr;
}

std::string Message::text(const Translator& translate) const {
  std::string pattern = translate && !key_.empty() ? translate(*this).value_or(pattern_) : pattern_;
  // All that comes from a user is such a leaf, so no caller need think of cleaning it.
  if (arguments_.empty()) return printable(pattern);
  const std::vector<std::string_view> names = message_detail::names_in(pattern_);
  std::vector<std::string> values;
  for (const Message& item : arguments_) {
    values.push_back(item.text(translate));
    if (is_list_ && values.size() == 2) values = {filled(pattern, names, values)};
  }
  return is_list_ ? values.front() : filled(pattern, names, values);
}

}  // namespace kiansom
