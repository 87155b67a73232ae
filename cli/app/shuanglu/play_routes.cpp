#include "cli/app/shuanglu/play_routes.h"

#include <algorithm>

#include "cli/app/shuanglu/board.h"
#include "cli/app/shuanglu/board_json.h"
#include "cli/app/shuanglu/game_words.h"
#include "cli/app/shuanglu/hint_report.h"
#include "cli/app/shuanglu/rule_words.h"
#include "cli/app/shuanglu/stepwise_game.h"
#include "engine/common/error.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"

namespace kiansom::cli::shuanglu {
namespace {

PlayerNames colour_titles() { return {term("shuanglu", "White"), term("shuanglu", "Black")}; }

PlayerNames player_titles(const StepwiseGame& game) {
  const auto strategies = strategy_catalogue();
  const auto found = std::ranges::find(strategies, game.opponent(), &StrategyInfo::name);
  if (found == strategies.end()) return colour_titles();
  return {term("shuanglu", "White (you)"),
          term("shuanglu", "Black ({strategy})", prose(found->title))};
}

// What the route waits for.
std::string_view due_name(const PlayState& state) {
  switch (state.due) {
    case Due::kNewGame: return "next_game";
    case Due::kRealDice: return "dice";
    case Due::kPersonPlay: return state.plays.front().step_count > 0 ? "step" : "reply";
    case Due::kThrow:
    case Due::kProgramPlay: return "reply";
    case Due::kNothing: break;
  }
  return "nothing";
}

Message status_words(const StepwiseGame& game) {
  const PlayState& state = game.session().state();
  const PlayerNames players = player_titles(game);
  if (const auto outcome = state.game().outcome()) {
    return sentences(
        {outcome_words(*outcome, players),
         state.match.finished() ? match_result_words(state.match, players) : Message()});
  }
  const int colour = state.game().colour_on_roll();
  const std::vector<GameRecord::Entry>& turns = state.game().entries();
  const Message& mover = players[colour];
  if (!state.thrown) return sentence(phrase("Dice for {player}", mover));
  const std::string dice = throw_text(*state.thrown);
  if (state.plays.front().step_count == 0)
    return phrase("{player} cannot play {dice}.", mover, dice);
  return !turns.empty() && turns.back().colour == colour
             ? phrase("{player} has earned another throw: {dice}.", mover, dice)
             : sentence(phrase("{player} to play {dice}", mover, dice));
}

// The colour whose numbers the board shows during a turn of `mover`.
int viewer_of(const Session& session, int mover) { return session.opponent() ? kWhite : mover; }

std::string turn_text(const Session& session, const GameRecord::Entry& turn, const Voice& say) {
  return say(turn_words(turn, colour_titles(), viewer_of(session, turn.colour)));
}

// A record from the terminal may change this one rule, which no option of the page then shows.
Message changed_rule_words(const Rules& rules) {
  if (!rules.bear_off_changed) return {};
  return sentences({phrase("This record changes one rule."), bear_off_words(rules.bear_off)});
}

Json log_json(const Session& session, const Voice& say) {
  const PlayerNames colours = colour_titles();
  Json log = Json::array();
  int number = 0;
  for (const GameRecord& game : session.state().match.games) {
    if (++number > 1) {
      log.push_back(say("Game {number}: {player} starts.", number, colours[game.first_colour()]));
    }
    for (const GameRecord::Entry& turn : game.entries())
      log.push_back(turn_text(session, turn, say));
    if (const auto outcome = game.outcome()) log.push_back(say(outcome_words(*outcome, colours)));
  }
  return log;
}

// The throws since the colour that threw last took over.
Json last_turn_json(const Session& session, const Voice& say) {
  const std::vector<GameRecord::Entry>& turns = session.state().game().entries();
  auto first = turns.end();
  while (first != turns.begin() && std::prev(first)->colour == turns.back().colour) --first;
  Json json = Json::array();
  for (; first != turns.end(); ++first) {
    json.push_back(
        {{"colour", kColourNames[first->colour]},
         {"text", turn_text(session, *first, say)},
         {"steps", steps_json(first->play.steps(), first->before.mover, first->colour)}});
  }
  return json;
}

// The board with the steps made so far, the `numbers` of the throw and the `paths` that are open.
Json table_json(const StepwiseGame& game, const Voice& say) {
  const Session& session = game.session();
  const PlayState& state = session.state();
  const Rules& rules = *session.setting().rules;
  const int mover = state.game().colour_on_roll();
  Position position = state.game().position();
  Json numbers = Json::array();
  if (state.thrown) {
    const std::vector<Way> ways = game.ways_on();
    const std::size_t made = game.steps_made().size();
    const auto& order = made > 0 ? ways.front().numbers : numbers_of(rules, *state.thrown);
    for (std::size_t index = 0; index < order.size() && order[index] != 0; ++index) {
      numbers.push_back({{"number", order[index]}, {"used", index < made}});
    }
    Turn turn(rules, position, *state.thrown);
    for (const Step& step : game.steps_made()) turn.move(step.from, step.to);
    if (made > 0) position = turn.position();
  }
  Json json = {{"board", board_json(rules, position, mover, viewer_of(session, mover))},
               {"numbers", numbers},
               {"paths", Json::array()}};
  for (const std::vector<Step>& path : game.paths())
    json["paths"].push_back(steps_json(path, position.mover, mover));
  for (const int colour : {kWhite, kBlack}) {
    const BoardView view{.position = colour == mover ? position.swapped() : position,
                         .other_label = player_titles(game)[colour]};
    json["legends"][std::string(kColourNames[colour])] = say(view.other_legend());
  }
  return json;
}

// Takes the one action of a request, and gives the steps that it made.
std::vector<Step> act(StepwiseGame& game, const Fields& fields, const Control& control) {
  const std::array actions = {fields.has("dice"),   fields.has("steps"), fields.has("play"),
                              fields.flag("reply"), fields.flag("undo"), fields.flag("next_game")};
  if (std::ranges::count(actions, true) > 1) {
    throw bad_input("a request takes one of {names} at a time",
                    listed(std::array{"dice", "steps", "play", "reply", "undo", "next_game"}));
  }
  const PlayState& state = game.session().state();
  const std::size_t turns = state.game().entries().size();
  const bool from_the_start = game.steps_made().empty();
  if (fields.has("steps")) return game.make_steps(fields.texts("steps"));
  if (const auto dice = fields.text("dice")) game.give_dice(*dice);
  if (const auto play = fields.text("play")) game.make_play(*play);
  if (fields.flag("reply")) game.reply(control);
  if (fields.flag("undo")) game.undo();
  if (fields.flag("next_game")) game.begin_next_game();
  if (state.game().entries().size() <= turns || !from_the_start) return {};
  const std::span<const Step> steps = state.game().entries().back().play.steps();
  return {steps.begin(), steps.end()};
}

Json answer_play(const Fields& fields, const Control& control, const Voice& say) {
  StepwiseGame game(fields);
  const PlayState& state = game.session().state();
  const Side actor = state.game().position().mover;
  const int actor_colour = state.game().colour_on_roll();
  const std::vector<Step> moved = act(game, fields, control);
  const Dice& dice = state.game().next_dice();
  Json json = {{"record", game.record()},
               {"choice", game.choice()},
               {"opponent", game.opponent()},
               {"real_dice", game.session().has_real_dice()},
               {"due", due_name(state)},
               {"side", kColourNames[state.game().colour_on_roll()]},
               {"position", position_text(state.game().position())},
               {"dice", state.thrown ? Json(throw_text(*state.thrown)) : Json()},
               {"is_blocked", state.thrown && state.plays.front().step_count == 0},
               {"dice_count", dice.count()},
               {"faces", faces_of(dice)},
               {"status", say(status_words(game))},
               {"score", say(score_words(state.match))},
               {"changed_rule", say(changed_rule_words(*game.session().setting().rules))},
               {"moved", steps_json(moved, actor, actor_colour)},
               {"last_turn", last_turn_json(game.session(), say)},
               {"log", log_json(game.session(), say)},
               {"can_undo", game.can_undo()},
               {"can_hint", due_name(state) == "step"},
               {"over", state.due == Due::kNothing}};
  json.update(table_json(game, say));
  return json;
}

Json answer_hint(const Fields& fields, const Control& control, const Voice& say) {
  static_cast<void>(fields.required_text("record"));
  const StepwiseGame game(fields);
  const HintReport report = hint_report(game.session().hint_request(), control);
  const GameRecord& record = game.session().state().game();
  const std::vector<Way> ways = game.ways_on();
  Json json = hint_json(report, say);
  for (std::size_t rank = 0; rank < report.plays.size(); ++rank) {
    const Play& play = report.plays[rank].play;
    const auto way = std::ranges::find_if(
        ways, [&](const Way& candidate) { return candidate.play.after == play.after; });
    Json& row = json["plays"][rank];
    row["text"] = say(steps_words(play.steps()));
    row["steps"] = way == ways.end()
                       ? Json()
                       : steps_json(way->play.steps().subspan(game.steps_made().size()),
                                    record.position().mover, record.colour_on_roll());
  }
  return json;
}

}  // namespace

Route play_route() {
  return {"shuanglu/play",
          RouteKind::kQuick,
          {"record", "variant", "options", "rules_toml", "position", "first", "match", "seed",
           "opponent", "real_dice", "dice", "steps", "play", "reply", "undo", "next_game"},
          answer_play};
}

Route hint_route() {
  return {"shuanglu/hint", RouteKind::kSearch, {"record", "seed"}, answer_hint};
}

}  // namespace kiansom::cli::shuanglu
