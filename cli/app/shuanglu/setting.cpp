#include "cli/app/shuanglu/setting.h"

#include "cli/app/common/prose.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {

std::optional<Outcome> Setting::outcome() const {
  if (const auto result = outcome_of(*rules, start.position)) return result;
  return is_blocked(*rules, start.position) ? std::optional(Outcome{}) : std::nullopt;
}

Document game_named(const Fields& fields, const std::string& name) {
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

Setting setting_from(const Fields& fields, FileAccess files, std::optional<Rules> rules) {
  const auto kept = std::make_shared<const Rules>(rules ? std::move(*rules) : rules_from(fields));
  const std::optional<std::string> position = fields.text("position");
  return {kept, position ? Start{parse_position(*kept, *position)} : Start::of_game(*kept),
          make_judge(*kept, fields.text("weights"), files)};
}

Json heading_json(const Setting& setting, const Voice& say) {
  return {{"variant", setting.rules->id},
          {"name", setting.rules->name},
          {"position", position_text(setting.start.position)},
          {"assumptions", assumptions_of(*setting.rules, say)}};
}

std::string game_title(const Rules& rules, const Voice& say) {
  if (rules.name == rules.id) return say(verbatim(rules.id));
  return say(term("shuanglu", "{name} ({id})", prose(rules.name), rules.id));
}

std::vector<std::string> assumptions_of(const Rules& rules, const Voice& say) {
  std::vector<std::string> texts = rules.assumptions;
  for (std::string& text : texts) text = say(prose(text));
  return texts;
}

std::string assumptions_text(const Rules& rules, const Voice& say) {
  return headed_list(say("Assumed:"), assumptions_of(rules, say));
}

std::string interruption_text(bool interrupted, const Voice& say) {
  return interrupted ? say("Interrupted: this is the result so far.") + "\n" : "";
}

std::string equity_text(const Estimate& equity) {
  std::string value = fmt::format("{:+.3f}", equity.value + 0.0);  // never "-0.000" for -0
  if (equity.standard_error > 0) value += fmt::format(" ± {:.3f}", kZ95 * equity.standard_error);
  return value;
}

}  // namespace kiansom::cli::shuanglu
