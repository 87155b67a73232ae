#include "engine/shuanglu/record.h"

#include <algorithm>
#include <limits>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/common/toml_reader.h"
#include "engine/common/toml_writer.h"
#include "engine/shuanglu/mat_file.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::shuanglu {
namespace {

constexpr int kRecordVersion = 3;

std::string bear_off_name(const Rules& rules) {
  return bear_off_names()[static_cast<std::size_t>(rules.bear_off)];
}

TomlValue record_file(std::string_view text, std::string_view origin) {
  TomlValue file = TomlValue::parse(text, origin);
  file.allow_only({"game", "options", "bear_off", "match", "score", "seed", "games"},
                  kRecordVersion);
  return file;
}

std::optional<std::string> bear_off_in(const TomlValue& file) {
  const TomlValue* value = file.find("bear_off");
  if (value == nullptr) return std::nullopt;
  return bear_off_names()[value->index_among(bear_off_names())];
}

std::vector<std::string> options_in(const TomlValue& file) {
  const TomlValue* value = file.find("options");
  return value != nullptr ? value->strings() : std::vector<std::string>{};
}

// Runs `read`, and gives any InputError the line of `value`.
template <typename Read>
auto at_line_of(const TomlValue& value, Read read) {
  const std::string& text = value.string();
  try {
    return read(text);
  } catch (const InputError& error) {
    value.fail(error.message());
  }
}

void replay_turn(const std::string& text, PlayGenerator& generator, GameRecord& game) {
  const WrittenTurn turn = split_turn(text);
  if (!turn.dice) throw bad_input("{text} is not a turn such as 3-1: 8/5 6/5", excerpt(text));
  if (game.outcome()) throw bad_input("the game is over before {turn}", excerpt(text));
  const Throw thrown = parse_throw(game.next_dice(), *turn.dice);
  const Position position = game.position();
  game.add(thrown, parse_play(position, generator.generate(position, thrown), turn.play));
}

std::array<int, 2> read_score(const TomlValue& value, int target) {
  const std::vector<TomlValue>& sides = value.array();
  if (target == 0 || sides.size() != 2) {
    value.fail(phrase("'score' is the stakes of white and of black in a match, as in [3, 1]"));
  }
  return {sides[kWhite].integer(0, target - 1), sides[kBlack].integer(0, target - 1)};
}

GameRecord read_game(const Rules& rules, const TomlValue& table) {
  table.allow_only({"first", "position", "turns"});
  std::optional<Position> start;
  if (const auto* value = table.find("position")) {
    start =
        at_line_of(*value, [&](const std::string& text) { return parse_position(rules, text); });
  }
  GameRecord game(rules, table.at("first").choice<int>({{"white", kWhite}, {"black", kBlack}}),
                  start);
  PlayGenerator generator(rules);
  for (const TomlValue& turn : table.at("turns").array()) {
    at_line_of(turn, [&](const std::string& text) { replay_turn(text, generator, game); });
  }
  return game;
}

}  // namespace

GameRecord::GameRecord(const Rules& rules, int first_colour, const std::optional<Position>& start)
    : rules_(&rules), first_colour_(first_colour), start_(start) {}

bool GameRecord::same_side_again() const {
  return rules_->throws_again(entries_.back().before.mover, entries_.back().thrown);
}

Position GameRecord::position() const {
  if (entries_.empty()) return start_.value_or(rules_->start());
  const Position& after = entries_.back().play.after;
  return same_side_again() ? after : after.swapped();
}

int GameRecord::colour_on_roll() const {
  if (entries_.empty()) return first_colour_;
  return same_side_again() ? entries_.back().colour : 1 - entries_.back().colour;
}

const Dice& GameRecord::dice_of(std::size_t entry) const {
  return entry == 0 && !start_ ? rules_->opening_dice : rules_->dice;
}

std::optional<Outcome> GameRecord::outcome() const {
  const Position now = position();
  if (const auto outcome = outcome_of(*rules_, now)) {
    return colour_on_roll() == kWhite ? *outcome : outcome->reversed();
  }
  if (std::ssize(entries_) >= kMaxThrows || is_blocked(*rules_, now)) return Outcome{};
  return std::nullopt;
}

void GameRecord::add(const Throw& thrown, const Play& play) {
  entries_.push_back({position(), colour_on_roll(), thrown, play});
}

GameRecord::Entry GameRecord::undo() {
  const Entry last = entries_.back();
  entries_.pop_back();
  return last;
}

std::array<int, 2> MatchRecord::score_after(std::size_t count) const {
  std::array<int, 2> stakes = first_score;
  for (const GameRecord& game : std::span(games).first(count)) {
    const Outcome outcome = game.outcome().value_or(Outcome{});
    stakes[kWhite] += outcome.stakes_won;
    stakes[kBlack] += outcome.stakes_lost;
  }
  return stakes;
}

std::optional<MatchState> MatchRecord::state_for(int colour) const {
  if (target == 0) return std::nullopt;
  const MatchState for_white{target, score()};
  return colour == kWhite ? for_white : for_white.reversed();
}

bool MatchRecord::finished() const {
  if (games.empty() || !games.back().outcome()) return false;
  const auto [white, black] = score();
  return target == 0 || match_result(target, white, black) != 0 ||
         std::ssize(games) >= max_match_games(target);
}

std::string record_text(const Rules& rules, const MatchRecord& match) {
  const auto [white, black] = match.first_score;
  const bool needs_third = white + black > 0 || !rules.chosen_options.empty();
  std::string text = toml_line("version", needs_third ? 3 : 2) + toml_line("game", rules.id);
  if (!rules.chosen_options.empty()) text += toml_line("options", rules.chosen_options);
  if (rules.goal == Goal::kBearOff) text += toml_line("bear_off", bear_off_name(rules));
  text += toml_line("match", match.target) + toml_line("seed", std::to_string(match.seed));
  if (white + black > 0) text += fmt::format("score = [{}, {}]\n", white, black);
  for (const GameRecord& game : match.games) {
    text += toml_next_table("games") +
            toml_line("first", std::string(kColourNames[game.first_colour()]));
    if (game.start()) text += toml_line("position", position_text(*game.start()));
    std::vector<TomlRow> turns;
    for (const GameRecord::Entry& entry : game.entries()) {
      turns.push_back({throw_text(entry.thrown) + ": " + play_text(entry.play),
                       std::string(kColourNames[entry.colour])});
    }
    text += toml_rows("turns", turns);
  }
  return text;
}

MatchRecord parse_record(const Rules& rules, std::string_view text, std::string_view origin) {
  if (is_mat(text)) return parse_own_mat(rules, text, origin);
  const TomlValue file = record_file(text, origin);
  if (const TomlValue& game = file.at("game"); name_key(game.string()) != name_key(rules.id)) {
    game.fail(
        phrase("this is a record of {recorded}, not of {game}", excerpt(game.string()), rules.id));
  }
  const std::vector<std::string> options = options_in(file);
  const auto alike = [](const auto& a, const auto& b) { return name_key(a) == name_key(b); };
  if (!std::ranges::is_permutation(options, rules.chosen_options, alike)) {
    file.at(options.empty() ? "game" : "options")
        .fail(options.empty()
                  ? phrase("this record was played with no option")
                  : phrase("this record was played with the options {names}", listed(options)));
  }
  if (const auto name = bear_off_in(file); name && name != bear_off_name(rules)) {
    file.at("bear_off")
        .fail(phrase("this record bears off by '{recorded}', not by '{rule}'", *name,
                     bear_off_name(rules)));
  }
  MatchRecord match;
  if (const auto* value = file.find("match")) match.target = value->integer(0, kMaxStake);
  if (const auto* value = file.find("score")) match.first_score = read_score(*value, match.target);
  if (const auto* value = file.find("seed")) {
    match.seed = at_line_of(*value, [](const std::string& digits) {
      return parse_integer(digits, phrase("the seed"), 0, std::numeric_limits<std::int64_t>::max());
    });
  }
  const TomlValue* games = file.find("games");  // none if the record was saved as play began
  if (games == nullptr) return match;
  for (const TomlValue& table : games->array()) {
    if (match.finished()) table.fail(phrase("the match is over before this game"));
    if (!match.games.empty() && !match.games.back().outcome()) {
      table.fail(phrase("the game before this one is not over"));
    }
    match.games.push_back(read_game(rules, table));
  }
  return match;
}

std::string recorded_game(std::string_view text, std::string_view origin) {
  if (is_mat(text)) return mat_tag(text, "variation").value_or("backgammon");
  if (folded_text(origin).ends_with(".mat") && text.find("game =") == std::string_view::npos) {
    throw bad_input("{file} lacks the line 'N point match'", origin);
  }
  return record_file(text, origin).at("game").string();
}

std::vector<std::string> recorded_options(std::string_view text, std::string_view origin) {
  return is_mat(text) ? std::vector<std::string>{} : options_in(record_file(text, origin));
}

std::optional<std::string> recorded_bear_off(std::string_view text, std::string_view origin) {
  return is_mat(text) ? std::nullopt : bear_off_in(record_file(text, origin));
}

}  // namespace kiansom::shuanglu
