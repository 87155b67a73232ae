#include "cli/app/sanliujiu/show.h"

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/sanliujiu/rule_words.h"

namespace kiansom::cli::sanliujiu {
namespace {

// The shape of the board.
Message family_words(const std::string& family) {
  for (const Message& known :
       {term("family", "cross"), term("family", "fork"), term("family", "field"),
        term("family", "concentric"), term("family", "triangle"), term("family", "hourglass"),
        term("family", "spiral"), term("family", "other")}) {
    if (known.english() == family) return known;
  }
  return verbatim(family);
}

Json catalogue_entry(const Rules& rules, const Voice& say) {
  const Description& about = rules.about;
  const std::string english = english_name(about, say);
  Json entry = game_json(rules, say);
  entry["title"] = say(prose(about.name)) + (english.empty() ? "" : " · " + english);
  entry["other_names"] = about.other_names;
  entry["english"] = about.english;
  entry["family"] = about.family;
  entry["summary"] = say(prose(about.summary));
  entry["players"] = rules.seat_count();
  entry["hand"] = rules.hand;
  entry["options"] = Json::array();
  for (const GameOption& option : about.options) {
    entry["options"].push_back({{"name", option.name}, {"about", say(prose(option.about))}});
  }
  return entry;
}

}  // namespace

Json game_json(const Rules& rules, const Voice& say) {
  const Description& about = rules.about;
  return {{"id", about.id},
          {"name", about.name},
          {"region", say(prose(about.region))},
          {"source", say(prose(about.source))},
          {"chosen_options", about.chosen_options},
          {"assumptions", each_said(about.assumption_words, say)}};
}

Json seat_json(const Rules& rules, int seat) {
  return {
      {"seat", seat + 1}, {"name", rules.seats[seat].name}, {"totals", rules.seats[seat].totals}};
}

Json list_json(const Voice& say) {
  Json variants = Json::array();
  for (const Rules& rules : builtin_games()) variants.push_back(catalogue_entry(rules, say));
  return {{"variants", variants}};
}

std::string list_text(const Voice& say) {
  Table table({{say(term("sanliujiu", "id"))},
               {say(term("sanliujiu", "name"))},
               {say(term("sanliujiu", "family"))},
               {say(term("sanliujiu", "region"))},
               {say(term("sanliujiu", "options"))}});
  for (const Rules& rules : builtin_games()) {
    const Description& about = rules.about;
    std::vector<std::string> options;
    for (const GameOption& option : about.options) options.push_back(option.name);
    if (options.size() > 3) options = {options.front() + " ... " + options.back()};
    table.add_row({about.id, say(prose(about.name)), say(family_words(about.family)),
                   say(prose(about.region)), say(listed(options))});
  }
  return table.text();
}

Json show_json(const Rules& rules, const Voice& say) {
  Json json = catalogue_entry(rules, say);
  json["readings"] = Json::array();
  for (const Reading& reading : rules.about.readings) {
    json["readings"].push_back({{"name", reading.name},
                                {"about", say(reading.about)},
                                {"assumption", say(reading.assumption)}});
  }
  json["rules"] = each_said(rule_sentences(rules), say);
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    Json entry = seat_json(rules, seat);
    const std::vector<Step>& route = rules.seats[seat].route;
    for (int index = 0; index < std::ssize(route); ++index) {
      entry["route"].push_back(
          {{"cell", step_name(rules, seat, index).english()}, {"next", route[index].onward()}});
    }
    json["seats"].push_back(entry);
  }
  return json;
}

std::string show_text(const Rules& rules, const Voice& say) {
  const Description& about = rules.about;
  const std::string english = english_name(about, say);
  std::string text = say(game_title(rules)) + (english.empty() ? "" : ": " + english) + '\n';
  if (!about.region.empty()) text += say("Region: {region}", prose(about.region)) + '\n';
  if (!about.source.empty()) text += paragraph(say(source_words(about.source)));
  if (!about.summary.empty()) text += '\n' + paragraph(say(prose(about.summary)));
  text += headed_list(say("Rules:"), each_said(rule_sentences(rules), say));
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    text += '\n' + say("Route of seat {seat}:", seat_label(rules, seat)) + '\n' +
            paragraph(say(route_words(rules, seat)), "  ");
  }
  text += assumptions_text(rules, say);
  if (!about.options.empty()) text += '\n' + say("Other ways to play (--option NAME):") + '\n';
  for (const GameOption& option : about.options) {
    text += paragraph(say(prose(option.about)), "  " + say(term("lead", "{label}: ", option.name)));
  }
  std::vector<std::string> readings;
  for (const Reading& reading : about.readings) readings.push_back(reading.name);
  if (readings.empty()) return text;
  return text + '\n' +
         paragraph(say("Other readings of the record (--option NAME): {names}.", listed(readings)));
}

std::string english_name(const Description& about, const Voice& say) {
  return say.language == Language::kEnglish ? about.english : "";
}

}  // namespace kiansom::cli::sanliujiu
