// What every request about a game shares: the game, the position and the players' habits.
#pragma once

#include <string>
#include <utility>

#include "cli/app/common/fields.h"
#include "cli/app/common/provenance.h"
#include "engine/sanliujiu/catalogue.h"
#include "search/sanliujiu/graph.h"
#include "search/sanliujiu/habits.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

template <typename Query>
struct Request {
  Rules rules;
  Query query;
  std::vector<Condition> conditions;
};

template <typename Query, typename Result>
struct Report {
  Rules rules;
  Query query;
  Result result;
  std::vector<Condition> conditions;
};

// A built-in game, or a file where the front end has files.
GameText game_named(const Fields& fields, const std::string& name);

struct ChosenGame {
  GameText file;
  Rules rules;
};

// From `variant`, `options` and `players`; with `rules_toml`, `variant` only names that text. A
// `position` that fits only the board as it was before a correction chooses that board.
ChosenGame chosen_game_file(const Fields& fields);
inline Rules chosen_game(const Fields& fields) { return chosen_game_file(fields).rules; }
// A warning if the `position` fits both boards and means something else on each; otherwise empty.
Message earlier_board_words(const Fields& fields, const ChosenGame& game);
// From `position`.
Position chosen_start(const Fields& fields, const Rules& rules);
// Those fields that are given and change a result, apart from the game and its options, and the
// fingerprint of rules that are not built in.
std::vector<Condition> conditions_from(const Rules& rules, const Fields& fields);

// Of a request or a report, which simulated so many games.
template <typename Subject>
Provenance provenance_of(const Subject& subject, std::uint64_t seed, std::uint64_t games) {
  Provenance provenance{.variant = subject.rules.about.id, .games = games};
  if (games > 0) provenance.seed = seed;
  for (const std::string& option : subject.rules.about.chosen_options) {
    provenance.conditions.push_back({"option", option});
  }
  for (const Condition& each : subject.conditions) provenance.conditions.push_back(each);
  return provenance;
}

// From `position`, `hold` and `max-states`.
template <typename Query>
Request<Query> request_about(const Rules& rules, const Fields& fields, std::size_t usual_states) {
  Query query{.start = chosen_start(fields, rules),
              .habits = parse_habits(rules, fields.texts("hold"))};
  query.max_states = fields.count("max-states", 1, kMaxStates).value_or(usual_states);
  return {rules, std::move(query), conditions_from(rules, fields)};
}

}  // namespace kiansom::cli::sanliujiu
