#include "cli/app/shuanglu/stepwise_game.h"

#include <algorithm>
#include <utility>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::string_view kNotesMark = "\n# kiansom: ";

Fields notes_as_fields(const Json& notes) {
  return {notes, {"variant", "rules_toml", "opponent", "real_dice", "dice", "steps"}};
}

std::string game_of(const std::string& record) {
  try {
    return recorded_game(record, "");
  } catch (const InputError& error) {
    throw bad_input("this is no record of 双陆: {cause}", error.message());
  }
}

Json parse_notes(std::string_view line) {
  try {
    return parse_request(line);
  } catch (const InputError&) {
    throw bad_input(
        "the record's line '# kiansom:' is damaged; without it the record opens at its last whole "
        "play");
  }
}

bool is_of_rule_file(const std::string& record, const Fields& fields) {
  return name_key(game_of(record)) == name_key(rules_from(fields).id);
}

// Those of the record, as the request changes them.
Json notes_from(const Fields& fields) {
  Json notes = Json::object();
  const std::string record = fields.text("record").value_or("");
  if (const std::size_t mark = record.rfind(kNotesMark); mark != std::string::npos) {
    const std::size_t start = mark + kNotesMark.size();
    notes = parse_notes(std::string_view(record).substr(start, record.find('\n', start) - start));
  } else if (fields.has("rules_toml") &&
             (!fields.has("record") || is_of_rule_file(record, fields))) {
    notes["variant"] = fields.required_text("variant");
    notes["rules_toml"] = fields.required_text("rules_toml");
  }
  if (const auto opponent = fields.text("opponent")) notes["opponent"] = *opponent;
  if (fields.has("real_dice")) notes["real_dice"] = fields.flag("real_dice");
  return notes;
}

PlayRequest stepwise_request(const Fields& fields, const Fields& notes) {
  const std::optional<std::string> opponent = notes.text("opponent");
  if (opponent != "human") check_served(opponent);
  Json asked = {{"real-dice", notes.flag("real_dice")}};
  const auto take = [&](const Fields& from, std::initializer_list<const char*> names) {
    for (const char* name : names) {
      if (from.has(name)) asked[name] = from.required_text(name);
    }
  };
  if (const auto record = fields.text("record")) {
    asked.update({{"resume", true}, {"record", *record}, {"variant", game_of(*record)}});
    if (!notes.has("rules_toml") &&
        find_builtin_game(asked["variant"].get<std::string>()) == nullptr) {
      throw bad_input("this is a record of {game}, which is not built in; open its rule file first",
                      excerpt(asked["variant"].get<std::string>()));
    }
  } else {
    asked.update({{"options", options_from(fields)}, {"match", fields.flag("match")}});
    take(fields, {"variant", "position", "first"});
  }
  take(notes, {"variant", "rules_toml", "opponent"});
  const Fields request(asked, {"real-dice", "resume", "record", "variant", "options", "match",
                               "position", "first", "rules_toml", "opponent"});
  PlayRequest play = play_request(request, FileAccess::kNone, fields.seed());
  play.plays_all_by_hand = true;
  return play;
}

}  // namespace

void check_served(const std::optional<std::string>& strategy) {
  if (strategy && std::ranges::count(kServedStrategies, *strategy) == 0) {
    throw bad_input("there is no strategy {name} here, only {names}", excerpt(*strategy),
                    listed(kServedStrategies));
  }
}

StepwiseGame::StepwiseGame(const Fields& fields) : StepwiseGame(fields, notes_from(fields)) {}

StepwiseGame::StepwiseGame(const Fields& fields, Json notes)
    : notes_(std::move(notes)),
      session_(stepwise_request(fields, notes_as_fields(notes_))),
      opponent_(notes_as_fields(notes_)
                    .text("opponent")
                    .value_or(default_strategy(session_.setting().judge))) {
  const Fields noted = notes_as_fields(notes_);
  if (session_.state().match.games.empty()) session_.begin_game();
  if (const auto dice = noted.text("dice")) {
    session_.restore_dice(parse_throw(session_.state().game().next_dice(), *dice));
  }
  begin_turn();
  // A side that has been handed to the program starts its play again.
  if (session_.state().due == Due::kProgramPlay) return;
  make_steps(noted.texts("steps"));
}

Json StepwiseGame::choice() const {
  const Rules& rules = *session_.setting().rules;
  Json json = {{"variant", rules.id}, {"options", rules.chosen_options}};
  if (notes_.contains("rules_toml")) {
    json.update({{"variant", rules.origin}, {"rules_toml", rules.text}});
  }
  return json;
}

std::vector<Way> StepwiseGame::ways_on() const {
  const PlayState& state = session_.state();
  if (!state.thrown) return {};
  return ways_to_play(*session_.setting().rules, state.game().position(), *state.thrown, made_);
}

std::vector<std::vector<Step>> StepwiseGame::paths() const {
  std::vector<std::vector<Step>> found;
  if (session_.state().due != Due::kPersonPlay) return found;
  for (const Way& way : ways_on()) {
    std::vector<Step> path;
    for (const Step& step : way.play.steps().subspan(made_.size())) {
      if (!path.empty() && (path.back().hit || path.back().to != step.from)) break;
      path.push_back(step);
      const auto known = std::ranges::find_if(found, [&](const std::vector<Step>& other) {
        return other.front().from == path.front().from && other.back().to == step.to;
      });
      if (known == found.end()) {
        found.push_back(path);
      } else if (path.size() < known->size()) {
        *known = path;
      }
    }
  }
  return found;
}

std::string StepwiseGame::record() const {
  Json notes = notes_;
  notes["opponent"] = opponent_;
  notes.erase("dice");
  notes.erase("steps");
  if (const auto& thrown = session_.state().thrown) notes["dice"] = throw_text(*thrown);
  for (const Step& step : made_) notes["steps"].push_back(step_text(step));
  return session_.record() + std::string(kNotesMark) + json_text(notes) + "\n";
}

void StepwiseGame::give_dice(const std::string& text) {
  session_.give_dice(parse_throw(session_.state().game().next_dice(), text));
}

std::vector<Step> StepwiseGame::make_steps(const std::vector<std::string>& texts) {
  std::vector<Step> steps;
  for (const std::string& text : texts) {
    if (!steps.empty() && made_.empty())
      throw bad_input("the turn is over before {step}", excerpt(text));
    steps.push_back(make_step(text));
  }
  return steps;
}

Step StepwiseGame::make_step(const std::string& text) {
  expect_person();
  const std::size_t index = made_.size();
  std::optional<Way> longest;
  for (const Way& way : ways_on()) {
    if (way.play.step_count > index && step_text(way.play.step_list[index]) == text &&
        (!longest || way.play.step_count > longest->play.step_count)) {
      longest = way;
    }
  }
  if (!longest) throw bad_input("{step} is not a step that can be made now", excerpt(text));
  made_.push_back(longest->play.step_list[index]);
  if (made_.size() == longest->play.step_count) {
    session_.play(longest->play);
    begin_turn();
  }
  return longest->play.step_list[index];
}

void StepwiseGame::make_play(const std::string& text) {
  expect_person();
  const PlayState& state = session_.state();
  session_.play(parse_play(state.game().position(), state.plays, text));
  begin_turn();
}

void StepwiseGame::reply(const Control& control) {
  const PlayState& state = session_.state();
  if (state.due == Due::kPersonPlay && state.plays.front().step_count == 0) {
    session_.play(state.plays.front());
  } else {
    session_.let_program_play(control);
  }
  begin_turn();
}

void StepwiseGame::begin_next_game() {
  session_.begin_game();
  begin_turn();
}

void StepwiseGame::undo() {
  if (!made_.empty()) return made_.pop_back();
  session_.undo();
  begin_turn();
}

void StepwiseGame::expect_person() const {
  if (session_.state().due != Due::kPersonPlay) throw bad_input("this is not the moment for that");
}

void StepwiseGame::begin_turn() {
  made_.clear();
  if (session_.state().due == Due::kThrow) session_.throw_dice();
}

}  // namespace kiansom::cli::shuanglu
