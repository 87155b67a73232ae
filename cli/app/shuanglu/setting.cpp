#include "cli/app/shuanglu/setting.h"

#include <cmath>

#include "cli/app/common/numbers.h"
#include "cli/app/common/prose.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/record.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {
namespace {

// "3-1" keeps the length of `match`, and "3-1/7" gives its own.
MatchState with_score(MatchState match, const std::string& text) {
  const std::string plain = plain_text(text);
  const std::size_t slash = plain.find('/');
  const std::vector<std::string> parts = split(plain.substr(0, slash), "-,: ");
  if (parts.size() != 2 || plain.starts_with('-')) {
    throw bad_input(
        "a score is the stakes of the side on roll and of the other, as in 3-1, or 3-1/7 in a "
        "match "
        "to 7; {text} is not",
        excerpt(text));
  }
  if (slash != std::string::npos) {
    match.target = static_cast<int>(
        parse_integer(plain.substr(slash + 1), phrase("the length of the match"), 1, kMaxStake));
  }
  for (const int side : {0, 1}) {
    match.score[side] = static_cast<int>(
        parse_integer(parts[side], phrase("a score in the match"), 0, match.target - 1));
  }
  return match;
}

}  // namespace

std::optional<Outcome> Setting::outcome() const {
  if (const auto result = outcome_of(*rules, start.position)) return result;
  return is_blocked(*rules, start.position) ? std::optional(Outcome{}) : std::nullopt;
}

Document game_named(const Fields& fields, const std::string& name) {
  if (auto text = fields.text("rules_toml")) return {name, std::move(*text)};
  if (auto file = fields.file_named(name, find_builtin_game(name) != nullptr)) return *file;
  return {name, std::string(builtin_rules_text(name))};
}

std::vector<std::string> options_from(const Fields& fields) {
  // A command line repeats --option.
  return fields.texts(fields.has("option") ? "option" : "options");
}

Rules rules_from(const Fields& fields, const std::optional<std::string>& name) {
  const Document file = game_named(
      fields, name ? *name : fields.required_text(fields.has("VARIANT") ? "VARIANT" : "variant"));
  Rules rules = parse_rules(file.text, file.origin, options_from(fields));
  if (const auto bear_off = fields.text("bear-off")) set_bear_off(rules, *bear_off);
  return rules;
}

Rules rules_of_record(const Fields& fields, const Document& record,
                      const std::optional<std::string>& name) {
  const std::string recorded = recorded_game(record.text, record.origin);
  const Rules* builtin = find_builtin_game(recorded);
  if (!name && builtin == nullptr) {
    throw bad_input(
        "{file} is a record of {game}, which is not built in; name that game's file first",
        record.origin, excerpt(recorded));
  }
  Rules rules = rules_from(fields, name ? *name : builtin->id);
  if (name_key(recorded) != name_key(rules.id)) return rules;  // its reader will say so
  if (options_from(fields).empty()) {
    rules = with_options(rules, recorded_options(record.text, record.origin));
  }
  if (const auto rule = recorded_bear_off(record.text, record.origin);
      rule && !fields.has("bear-off")) {
    set_bear_off(rules, *rule);
  }
  return rules;
}

Setting setting_from(const Fields& fields, FileAccess files, std::optional<Rules> rules) {
  const auto kept = std::make_shared<const Rules>(rules ? std::move(*rules) : rules_from(fields));
  Situation given;
  Start start = Start::of_game(*kept);
  if (const auto position = fields.text("position")) {
    given = parse_situation(*kept, *position);
    start = Start::after(given.position, given.thrown);
  }
  if (const auto score = fields.text("score")) {
    given.match = with_score(given.match.value_or(MatchState{kept->match_to}), *score);
  }
  return {kept, start, make_judge(*kept, fields.text("weights"), files), given.match, given.colour};
}

std::vector<Condition> conditions_of(const Rules& rules) {
  std::vector<Condition> changed;
  if (find_builtin_game(rules.origin) == nullptr) {
    changed.push_back(own_rules(rules.full_fingerprint(rules.match_to)));
  }
  for (const std::string& option : rules.chosen_options) changed.push_back({"option", option});
  if (rules.bear_off_changed) {
    changed.push_back({"bear-off", bear_off_names()[static_cast<std::size_t>(rules.bear_off)]});
  }
  return changed;
}

Provenance provenance_of(const Setting& setting, std::optional<std::uint64_t> seed,
                         std::uint64_t games) {
  std::vector<Condition> changed = conditions_of(*setting.rules);
  if (!setting.start.opening)
    changed.push_back({"position", position_text(setting.start.position)});
  if (const auto thrown = setting.start.first_throw())
    changed.push_back({"dice", throw_text(*thrown)});
  if (setting.match) {
    const auto& [target, score, cube] = *setting.match;
    changed.push_back({"score", fmt::format("{}-{}/{}", score[0], score[1], target)});
    if (cube > 1) changed.push_back({"cube", std::to_string(cube)});
  }
  if (!setting.judge.borrowed.empty()) changed.push_back({"weights", setting.judge.borrowed});
  return {setting.rules->id, seed, games, std::move(changed)};
}

Json heading_json(const Setting& setting, const Voice& say) {
  Json json = {{"variant", setting.rules->id},
               {"name", setting.rules->name},
               {"position", position_text(setting.start.position)},
               {"source", say(prose(setting.rules->source))},
               {"chosen_options", setting.rules->chosen_options},
               {"assumptions", assumptions_of(*setting.rules, say)}};
  json.update(provenance_json(provenance_of(setting)));
  if (const auto thrown = setting.start.first_throw()) json["dice"] = throw_text(*thrown);
  if (setting.match) {
    json["match_to"] = setting.match->target;
    json["score"] = setting.match->score;
    if (setting.match->cube > 1) json["cube"] = setting.match->cube;
  }
  return json;
}

std::string situation_text(const Setting& setting, const Voice& say) {
  std::vector<Message> facts;
  if (const auto thrown = setting.start.first_throw()) {
    facts.push_back(phrase("The side on roll has thrown {dice}.", throw_text(*thrown)));
  }
  if (setting.match) {
    const auto& [target, score, cube] = *setting.match;
    facts.push_back(
        phrase("The side on roll has {own} and the other {other} in a match to {target}.", score[0],
               score[1], target));
    if (cube > 1) facts.push_back(phrase("This game counts {cube} times.", cube));
  }
  return facts.empty() ? "" : say.line(sentences(facts));
}

Message colour_words(int colour) {
  return colour == kWhite ? term("shuanglu", "white") : term("shuanglu", "black");
}

std::string game_title(const Rules& rules, const Voice& say) {
  std::vector<std::string> details = rules.chosen_options;
  if (rules.name != rules.id) details.insert(details.begin(), rules.id);
  if (details.empty()) return say(verbatim(rules.id));
  return say(term("shuanglu", "{name} ({id})", prose(rules.name), listed(details)));
}

std::vector<std::string> prose_of(std::vector<std::string> texts, const Voice& say) {
  for (std::string& text : texts) text = say(prose(text));
  return texts;
}

std::vector<std::string> assumptions_of(const Rules& rules, const Voice& say) {
  return prose_of(rules.assumptions, say);
}

std::string assumptions_text(const Rules& rules, const Voice& say) {
  return (rules.source.empty() ? "" : "\n" + paragraph(say(source_words(rules.source)))) +
         headed_list(say("Assumed:"), assumptions_of(rules, say));
}

std::string interruption_text(bool interrupted, const Voice& say) {
  return interrupted ? say("Interrupted: this is the result so far.") + "\n" : "";
}

std::string equity_text(const Estimate& equity) {
  const double value = std::abs(equity.value) < 0.0005 ? 0 : equity.value;  // never "-0.000"
  return fmt::format("{:+.3f}", value) + format_interval(equity, 3);
}

}  // namespace kiansom::cli::shuanglu
