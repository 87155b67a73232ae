#include "cli/terminal/sanliujiu/show.h"

#include <fmt/format.h>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/terminal/sanliujiu/rule_words.h"
#include "engine/sanliujiu/catalogue.h"

namespace kiansom::cli::sanliujiu {
namespace {

Json catalogue_entry(const Rules& rules) {
  const Description& about = rules.about;
  Json entry = game_json(rules);
  entry["other_names"] = about.other_names;
  entry["english"] = about.english;
  entry["family"] = about.family;
  entry["summary"] = about.summary;
  entry["players"] = rules.seat_count();
  entry["hand"] = rules.hand;
  entry["options"] = Json::array();
  for (const GameOption& option : about.options) {
    entry["options"].push_back({{"name", option.name}, {"about", option.about}});
  }
  return entry;
}

}  // namespace

Json game_json(const Rules& rules) {
  const Description& about = rules.about;
  return {{"id", about.id},
          {"name", about.name},
          {"region", about.region},
          {"chosen_options", about.chosen_options},
          {"assumptions", about.assumptions}};
}

Json seat_json(const Rules& rules, int seat) {
  return {
      {"seat", seat + 1}, {"name", rules.seats[seat].name}, {"totals", rules.seats[seat].totals}};
}

Json list_json() {
  Json variants = Json::array();
  for (const Rules& rules : builtin_games()) variants.push_back(catalogue_entry(rules));
  return {{"variants", variants}};
}

std::string list_text() {
  Table table({{"id"}, {"name"}, {"family"}, {"region"}, {"options"}});
  for (const Rules& rules : builtin_games()) {
    const Description& about = rules.about;
    std::vector<std::string> options;
    for (const GameOption& option : about.options) options.push_back(option.name);
    if (options.size() > 3) options = {options.front() + " ... " + options.back()};
    table.add_row({about.id, about.name, about.family, about.region,
                   fmt::format("{}", fmt::join(options, ", "))});
  }
  return table.text();
}

Json show_json(const Rules& rules) {
  Json json = catalogue_entry(rules);
  json["rules"] = rule_sentences(rules);
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    Json entry = seat_json(rules, seat);
    const std::vector<Step>& route = rules.seats[seat].route;
    for (int index = 0; index < std::ssize(route); ++index) {
      const Step& step = route[index];
      entry["route"].push_back(
          {{"cell", step_name(rules, seat, index)},
           {"next", std::vector<int>(step.next.begin(), step.next.begin() + step.ways)}});
    }
    json["seats"].push_back(entry);
  }
  return json;
}

std::string show_text(const Rules& rules) {
  const Description& about = rules.about;
  std::string text = game_title(rules) + (about.english.empty() ? "" : ": " + about.english) + '\n';
  if (!about.region.empty()) text += fmt::format("Region: {}\n", about.region);
  if (!about.summary.empty()) text += '\n' + paragraph(about.summary);
  text += "\nRules:\n";
  for (const std::string& sentence : rule_sentences(rules)) text += paragraph(sentence, "  - ");
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    text += fmt::format("\nRoute of seat {}:\n", seat_label(rules, seat));
    text += paragraph(route_text(rules, seat), "  ");
  }
  text += assumptions_text(rules);
  if (!about.options.empty()) text += "\nOther ways to play (--option NAME):\n";
  for (const GameOption& option : about.options) {
    text += paragraph(option.about, fmt::format("  {}: ", option.name));
  }
  return text;
}

}  // namespace kiansom::cli::sanliujiu
