// What every request about a game shares: the game, the position and the players' habits.
#pragma once

#include <string>
#include <utility>

#include "cli/app/common/fields.h"
#include "engine/sanliujiu/catalogue.h"
#include "search/sanliujiu/graph.h"
#include "search/sanliujiu/habits.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

template <typename Query>
struct Request {
  Rules rules;
  Query query;
};

template <typename Query, typename Result>
struct Report {
  Rules rules;
  Query query;
  Result result;
};

// A built-in game, or a file where the front end has files.
GameText game_named(const Fields& fields, const std::string& name);
// From `variant`, `options` and `players`.
Rules chosen_game(const Fields& fields);
// From `position`.
Position chosen_start(const Fields& fields, const Rules& rules);

// From `position`, `hold` and `max-states`.
template <typename Query>
Request<Query> request_about(Rules rules, const Fields& fields, std::size_t usual_states) {
  Query query{.start = chosen_start(fields, rules),
              .habits = parse_habits(rules, fields.texts("hold"))};
  query.max_states = fields.count("max-states", 1, kMaxStates).value_or(usual_states);
  return {std::move(rules), std::move(query)};
}

}  // namespace kiansom::cli::sanliujiu
