#include "cli/app/common/dialogue.h"

#include <algorithm>
#include <map>

#include "cli/app/common/table.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

// The first word, folded, and the rest as it was typed.
std::pair<std::string, std::string> word_and_operand(std::string_view line) {
  constexpr std::string_view kWideSpace = "　";
  const std::map<std::string, std::string> short_forms = {
      {"?", "help"}, {"exit", "quit"}, {"q", "quit"}, {"u", "undo"}};
  const auto past_spaces = [&](std::string_view text) {
    for (text = trim(text); text.starts_with(kWideSpace);)
      text = trim(text.substr(kWideSpace.size()));
    return text;
  };
  line = past_spaces(line);
  const std::size_t gap = std::min({line.find_first_of(" \t"), line.find(kWideSpace), line.size()});
  const std::string word = folded_text(line.substr(0, gap));
  return {short_forms.contains(word) ? short_forms.at(word) : word,
          std::string(past_spaces(line.substr(gap)))};
}

std::string orders_table(const Dialogue& dialogue, const std::vector<Order>& orders,
                         const Voice& say) {
  Table table({{say(term("help", "type"))}, {say(term("help", "to"))}});
  for (const auto& [typed, meaning] : dialogue.examples()) table.add_row({typed, say(meaning)});
  for (const Order& order : orders) {
    const std::string english = order.name.english();
    const std::string both = say(order.name) == english ? "" : " / " + say(order.name);
    table.add_row({english + both + " " + say(order.operand), say(order.help)});
  }
  return table.text();
}

}  // namespace

std::optional<std::string> hear(Dialogue& dialogue, const std::vector<Order>& more_orders,
                                const std::string& line, const Voice& say) {
  const auto [word, operand] = word_and_operand(line);
  if (word.empty()) return "";
  std::vector<Order> orders = dialogue.orders();
  orders.insert(orders.end(), more_orders.begin(), more_orders.end());
  orders.push_back({term("order", "help"), phrase("show this list"),
                    [&](const std::string&) { return orders_table(dialogue, orders, say); }});
  orders.push_back({term("order", "quit"), phrase("leave the game")});

  std::vector<std::string> names;
  for (const Order& order : orders) {
    for (const auto language :
         {Language::kEnglish, Language::kTraditional, Language::kSimplified}) {
      names.push_back(folded_text(Voice{language}(order.name)));
      if (names.back() != word) continue;
      return order.obey ? std::optional(order.obey(operand)) : std::nullopt;
    }
  }
  try {
    return dialogue.answer(line);
  } catch (const InputError&) {
    // Every game's moves have a digit in them, but for a pass.
    if (word == "pass" || folded_text(line).find_first_of("0123456789") != line.npos) throw;
    throw InputError(
        with_suggestion(phrase("{line} is neither a move nor a command", excerpt(line)), word,
                        names, phrase("try help")));
  }
}

}  // namespace kiansom::cli
