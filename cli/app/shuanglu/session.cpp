#include "cli/app/shuanglu/session.h"

#include <algorithm>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/mat_file.h"
#include "engine/shuanglu/notation.h"

namespace kiansom::cli::shuanglu {

PlayRequest play_request(const Fields& fields, FileAccess files, std::uint64_t seed) {
  const bool resume = fields.flag("resume");
  if (resume && !fields.has("record")) {
    throw bad_input("{resume} needs {record} FILE", fields.label("resume"), fields.label("record"));
  }
  if (resume && (fields.has("position") || fields.has("first"))) {
    throw bad_input("{resume} goes on from the record, so it takes no {position} or {first}",
                    fields.label("resume"), fields.label("position"), fields.label("first"));
  }
  const auto record = resume ? fields.document("record", kMaxRecordBytes) : std::nullopt;
  const std::string variant = fields.required_text(fields.has("VARIANT") ? "VARIANT" : "variant");
  const Rules rules = record ? rules_of_record(fields, *record, variant) : rules_from(fields);
  PlayRequest request{.setting = setting_from(fields, files, rules),
                      .real_dice = fields.flag("real-dice"),
                      .match = {.target = fields.flag("match") ? rules.match_to : 0, .seed = seed}};
  const Judge& judge = request.setting.judge;
  const std::string opponent = fields.text("opponent").value_or(default_strategy(judge));
  if (name_key(opponent) != "human") request.opponent = make_strategy(judge, opponent, files);
  if (const auto first = fields.choice("first", {kColourNames.begin(), kColourNames.end()})) {
    request.first_colour = static_cast<int>(*first);
  }
  if (const std::optional<MatchState>& given = request.setting.match) {
    const int on_roll = request.first_colour.value_or(request.setting.colour);
    request.match.target = given->target;
    request.match.first_score = (on_roll == kWhite ? *given : given->reversed()).score;
  }
  if (record) request.match = parse_record(*request.setting.rules, record->text, record->origin);
  request.from_mat = record && is_mat(record->text);
  return request;
}

Session::Session(PlayRequest request)
    : request_(std::move(request)),
      generator_(*setting().rules),
      program_(request_.opponent ? request_.opponent->make_player() : nullptr),
      state_{std::move(request_.match)} {
  settle(std::nullopt);
}

std::string Session::mat_record() const {
  MatchRecord match = state_.match;
  // What the file cannot hold is refused before the game begins.
  if (match.games.empty() && !setting().start.opening) {
    match.games.emplace_back(*setting().rules, kWhite, setting().start.position);
  }
  return mat_text(*setting().rules, match);
}

const PlayState& Session::begin_game() {
  expect(Due::kNewGame);
  std::vector<GameRecord>& games = state_.match.games;
  std::optional<Position> start;
  if (games.empty() && !setting().start.opening) start = setting().start.position;
  const int by_lot = start ? setting().colour : Random(~state_.match.seed, games.size()).below(2);
  games.emplace_back(*setting().rules,
                     games.empty() ? request_.first_colour.value_or(by_lot) : by_lot, start);
  return settle(start ? setting().start.first_throw() : std::nullopt);
}

const PlayState& Session::throw_dice() {
  expect(Due::kThrow);
  Random random = random_for_throw();
  return settle(draw(state_.game().next_dice(), random));
}

const PlayState& Session::give_dice(const Throw& thrown) {
  expect(Due::kRealDice);
  return restore_dice(thrown);
}

const PlayState& Session::restore_dice(const Throw& thrown) {
  if (state_.game().outcome()) throw bad_input("this is not the moment for that");
  if (!state_.game().next_dice().can_show(thrown))
    throw bad_input("the dice cannot show {dice}", throw_text(thrown));
  return settle(thrown);
}

const PlayState& Session::play(const Play& chosen) {
  expect(Due::kPersonPlay);
  return add_play(chosen.after);
}

const PlayState& Session::let_program_play(const Control& control) {
  expect(Due::kProgramPlay);
  Random random(random_for_throw()());
  program_->brief({state_.match.state_for(kBlack), control});
  try {
    return add_play(program_->choose(state_.game().position(), *state_.thrown, random).after);
  } catch (const Stopped&) {
    return state_;
  }
}

HintRequest Session::hint_request() const {
  if (!state_.thrown) throw bad_input("give the dice first");
  Setting here = setting();
  here.start = {state_.game().position()};
  here.match = state_.match.state_for(state_.game().colour_on_roll());
  return {{here, *state_.thrown}, {.depth = usual_hint_depth(*here.rules)}};
}

bool Session::was_choice(const GameRecord::Entry& entry) const {
  if (!is_person(entry.colour)) return false;
  if (request_.plays_all_by_hand) return entry.play.step_count > 0;
  return PlayGenerator(*setting().rules).generate(entry.before, entry.thrown).size() > 1;
}

// With real dice the last thing typed may be a wrong throw, so each is a step back.
bool Session::can_undo() const {
  if (state_.match.games.empty()) return false;
  const std::vector<GameRecord::Entry>& entries = state_.game().entries();
  if (request_.real_dice) return state_.thrown || !entries.empty();
  return std::ranges::any_of(entries, [&](const auto& entry) { return was_choice(entry); });
}

const PlayState& Session::undo() {
  if (!can_undo()) throw bad_input("there is nothing to undo in this game");
  if (request_.real_dice && state_.thrown) return settle(std::nullopt);
  GameRecord& game = state_.match.games.back();
  GameRecord::Entry last = game.undo();
  while (!request_.real_dice && !was_choice(last)) last = game.undo();
  return settle(was_choice(last) ? std::optional(last.thrown) : std::nullopt);
}

void Session::expect(Due due) const {
  if (state_.due != due) throw bad_input("this is not the moment for that");
}

// A throw's own random numbers, so that undoing and resuming do not change the dice.
Random Session::random_for_throw() const {
  const MatchRecord& match = state_.match;
  return Random(Random(match.seed, match.games.size())(), state_.game().entries().size());
}

// The record holds the generator's own spelling of each play, which reads back exactly.
const PlayState& Session::add_play(const Position& after) {
  const auto found = std::ranges::find(state_.plays, after, &Play::after);
  if (found == state_.plays.end()) throw bad_input("that is not a play of this throw");
  state_.match.games.back().add(*state_.thrown, *found);
  return settle(std::nullopt);
}

const PlayState& Session::settle(std::optional<Throw> thrown) {
  state_.thrown = thrown;
  state_.plays.clear();
  if (state_.match.finished()) {
    state_.due = Due::kNothing;
  } else if (state_.match.games.empty() || state_.game().outcome()) {
    state_.due = Due::kNewGame;
  } else if (!thrown) {
    state_.due = request_.real_dice ? Due::kRealDice : Due::kThrow;
  } else {
    const std::span<const Play> plays = generator_.generate(state_.game().position(), *thrown);
    state_.plays.assign(plays.begin(), plays.end());
    state_.due = is_person(state_.game().colour_on_roll()) ? Due::kPersonPlay : Due::kProgramPlay;
  }
  return state_;
}

}  // namespace kiansom::cli::shuanglu
