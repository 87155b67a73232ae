#include "cli/app/shuanglu/position_reports.h"

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/shuanglu/board.h"
#include "cli/app/shuanglu/rule_words.h"
#include "engine/common/error.h"
#include "engine/shuanglu/gnubg_id.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {
namespace {

Json outcome_json(const std::optional<Outcome>& outcome) {
  if (!outcome) return nullptr;
  if (outcome->sign == 0) return "void";
  return outcome->sign > 0 ? "won" : "lost";
}

std::string outcome_text(const std::optional<Outcome>& outcome, const Voice& say) {
  if (!outcome) return "";
  if (outcome->sign > 0) return say("The game is over: the side on roll has won.") + "\n";
  if (outcome->sign < 0) return say("The game is over: the side on roll has lost.") + "\n";
  return say("Neither side can ever move again: the game is void.") + "\n";
}

// None when the throw cannot be used.
std::vector<Play> plays_of(const ThrowRequest& request) {
  if (request.setting.outcome()) return {};
  PlayGenerator generator(*request.setting.rules);
  std::vector<Play> plays;
  for (const Play& play : generator.generate(request.setting.start.position, request.thrown)) {
    if (play.step_count > 0) plays.push_back(play);
  }
  return plays;
}

// Where the rules come from, and the other readings.
Json reading_json(const Rules& rules, const Voice& say) {
  Json json = {{"summary", say(prose(rules.summary))},
               {"source", say(prose(rules.source))},
               {"from_book", prose_of(rules.from_book, say)},
               {"from_digest", prose_of(rules.from_digest, say)},
               {"options", Json::array()}};
  for (const GameOption& option : rules.options) {
    Json& entry = json["options"].emplace_back(
        Json{{"name", option.name}, {"about", say(prose(option.about))}});
    if (!option.needs.empty()) entry["needs"] = option.needs;
  }
  return json;
}

std::vector<std::string> rule_texts(const Rules& rules, const Voice& say) {
  std::vector<std::string> texts;
  for (const Message& rule : rule_words(rules)) texts.push_back(say(rule));
  return texts;
}

std::string reading_text(const Rules& rules, const Voice& say) {
  std::vector<std::string> options;
  for (const GameOption& option : rules.options) {
    const Message name = option.needs.empty()
                             ? verbatim(option.name)
                             : term("option", "{name}, with {other}", option.name, option.needs);
    options.push_back(say(within(name, prose(option.about))));
  }
  return headed_list(say("How it is played:"), rule_texts(rules, say)) +
         headed_list(say("From the book, 谱双:"), prose_of(rules.from_book, say)) +
         headed_list(say("From the digest:"), prose_of(rules.from_digest, say)) +
         assumptions_text(rules, say) +
         headed_list(say("Other ways to play (--option NAME):"), options);
}

}  // namespace

std::string list_text(const Voice& say) {
  Table games({{say(term("shuanglu", "Game"))},
               {say(term("shuanglu", "Name"))},
               {say(term("shuanglu", "Region"))},
               {""}});
  for (const Rules& game : builtin_games()) {
    games.add_row(
        {game.id, say(prose(game.name)), say(prose(game.region)), say(prose(game.summary))});
  }
  Table strategies({{say(term("shuanglu", "Strategy"))}, {""}});
  for (const StrategyInfo& info : strategy_catalogue()) {
    strategies.add_row({std::string(info.usage), say(prose(info.summary))});
  }
  strategies.add_row({"FILE.toml", say("Your own mix of the first four, such as 'builder = 2'.")});
  return games.text() + "\n" + strategies.text();
}

Json list_json(const Voice& say) {
  Json json;
  for (const Rules& game : builtin_games()) {
    json["variants"].push_back({{"id", game.id},
                                {"name", game.name},
                                {"title", say(prose(game.name))},
                                {"aliases", game.aliases},
                                {"region", say(prose(game.region))},
                                {"dice", game.dice.count()},
                                {"position", position_text(game.start())},
                                {"assumptions", assumptions_of(game, say)}});
    json["variants"].back().update(reading_json(game, say));
  }
  for (const StrategyInfo& info : strategy_catalogue()) {
    json["strategies"].push_back(info.name);
    json["strategy_help"].push_back({{"name", info.name},
                                     {"title", say(prose(info.title))},
                                     {"usage", info.usage},
                                     {"summary", say(prose(info.summary))}});
  }
  return json;
}

std::string show_text(const Setting& setting, const Voice& say) {
  const Rules& rules = *setting.rules;
  const Position& position = setting.start.position;
  std::string text = game_title(rules, say) + "\n\n" + board_text({position}, say) + "\n" +
                     say("Position: {position}", position_text(position)) + "\n";
  if (has_gnubg_ids(rules)) text += say("Position ID: {id}", gnubg_id(position)) + "\n";
  return text + situation_text(setting, say) + outcome_text(setting.outcome(), say) +
         reading_text(rules, say);
}

Json show_json(const Setting& setting, const Voice& say) {
  const Position& position = setting.start.position;
  Json json = heading_json(setting, say);
  json["title"] = say(prose(setting.rules->name));
  if (has_gnubg_ids(*setting.rules)) json["gnubg_id"] = gnubg_id(position);
  json.update(reading_json(*setting.rules, say));
  json["region"] = say(prose(setting.rules->region));
  json["rules"] = rule_texts(*setting.rules, say);
  json["pips"] = {position.mover.pips(), position.other.pips()};
  json["result"] = outcome_json(setting.outcome());
  return json;
}

std::string show_svg(const Setting& setting, const Voice& say) {
  const Position& position = setting.start.position;
  return board_svg(*setting.rules,
                   {.position = position,
                    .caption = position_text(position),
                    .note = source_words(setting.rules->source)},
                   say);
}

ThrowRequest throw_request(const Fields& fields, FileAccess files) {
  Setting setting = setting_from(fields, files);
  const Dice& dice = setting.rules->dice;
  if (const auto text = fields.text("dice")) {
    setting.start.thrown.reset();
    return {setting, parse_throw(dice, *text)};
  }
  if (const auto thrown = setting.start.first_throw()) return {setting, *thrown};
  throw bad_input(
      "the dice are missing: give them as in {example}",
      fields.label("dice") + " " + throw_text(dice.without_doubles().outcomes().back()));
}

Json throw_json(const ThrowRequest& request, const Voice& say) {
  Json json = heading_json(request.setting, say);
  json["dice"] = throw_text(request.thrown);
  json["throws_again"] = request.throws_again();
  json["result"] = outcome_json(request.setting.outcome());
  json["plays"] = Json::array();
  return json;
}

std::string throw_note(const ThrowRequest& request, bool has_plays, const Voice& say) {
  if (const auto outcome = request.setting.outcome()) return outcome_text(outcome, say);
  std::string note;
  if (!has_plays) note = say("{dice} cannot be played.", throw_text(request.thrown)) + "\n";
  if (request.throws_again()) note += say("This throw earns another.") + "\n";
  return note;
}

std::string moves_text(const ThrowRequest& request, const Voice& say) {
  std::string text;
  for (const Play& play : plays_of(request)) text += play_text(play) + "\n";
  return text + throw_note(request, !text.empty(), say);
}

Json moves_json(const ThrowRequest& request, const Voice& say) {
  Json json = throw_json(request, say);
  json["positions"] = Json::array();
  for (const Play& play : plays_of(request)) {
    json["plays"].push_back(play_text(play));
    json["positions"].push_back(position_text(request.after(play)));
  }
  return json;
}

}  // namespace kiansom::cli::shuanglu
