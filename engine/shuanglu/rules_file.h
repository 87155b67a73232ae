// Games as TOML files: those built in, and the user's own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/shuanglu/rules.h"

namespace kiansom::shuanglu {

// `origin` names the text in error messages. Keys that are left out are as in 平双陆.
Rules parse_rules(std::string_view text, std::string_view origin);
// `options` name [option.NAME] tables of the file.
Rules parse_rules(std::string_view text, std::string_view origin,
                  const std::vector<std::string>& options);

// The same game under these options instead. What set_bear_off changed stays so.
Rules with_options(const Rules& rules, const std::vector<std::string>& options);

struct Reading {
  std::string option;  // the one that it adds, if it does
  Rules rules;
};

// `rules` themselves, the game without their options, and `rules` with each further option that
// goes with theirs. Of readings that are played alike, only the first.
std::vector<Reading> readings_of(const Rules& rules);

// In the order of the source, and backgammon last.
const std::vector<Rules>& builtin_games();

// The built-in game with this id or name, in either script; null when there is none.
const Rules* find_builtin_game(std::string_view name);

// These throw an InputError, with the nearest name, when there is none.
const Rules& builtin_game(std::string_view name);
std::string_view builtin_rules_text(std::string_view name);

// The TOML of a built-in game, or of the file at that path.
std::string rules_text(const std::string& name_or_path);

Rules load_rules(const std::string& name_or_path);

// In the order of BearOff.
std::vector<std::string> bear_off_names();

// Changes how a game bears off to "exact", "larger", "sum" or "any", and notes it as an assumption.
void set_bear_off(Rules& rules, std::string_view name);

}  // namespace kiansom::shuanglu
