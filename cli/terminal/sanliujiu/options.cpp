#include "cli/terminal/sanliujiu/options.h"

#include "cli/app/common/sampling.h"
#include "cli/terminal/common/terminal.h"
#include "engine/sanliujiu/catalogue.h"

namespace kiansom::cli::sanliujiu {

Option hold_option() {
  return {"hold", "SEAT=W0,W1,...",
          "a seat's weights for hiding 0, 1, ... stones; SEAT is from 1, or 'all' (default: equal "
          "weights)",
          true};
}
Option max_states_option() {
  return {
      "max-states", "N",
      fmt::format("the most positions to solve (default: {})", format_count(kDefaultMaxStates))};
}

std::vector<Option> game_options(std::vector<Option> others) {
  others.insert(
      others.begin(),
      {{"option", "NAME", "another board, ending or way to play, as 'show' lists them", true},
       {"players", "N", "the number of players, where the game allows several"},
       {"position", "TEXT", "each seat's step or cell in mid-game, such as \"5:owes=2 5 3\""}});
  others.push_back(json_option());
  return others;
}

std::vector<Option> method_options(std::vector<Option> others) {
  others.insert(others.end(), {{"games", "N", "simulate this many games"},
                               precision_option(),
                               hold_option(),
                               max_states_option(),
                               seed_option(),
                               threads_option(),
                               svg_option("a bar chart")});
  return others;
}

Rules chosen_game(const Arguments& arguments) {
  return load_game(game_text(*arguments.text("VARIANT")), arguments.texts("option"),
                   arguments.integer("players", 2, kMaxSeats));
}

Situation situation_from(const Arguments& arguments) {
  return {arguments.text("position"), arguments.texts("hold")};
}

std::size_t max_states_from(const Arguments& arguments) {
  return arguments.count("max-states", 1, kMaxStates).value_or(kDefaultMaxStates);
}

OddsRequest odds_request(const Arguments& arguments, Method usual_method) {
  const Sampling sampling = sampling_from(arguments);
  Method method = sampling.has_size() ? Method::kSimulation : usual_method;
  if (arguments.has("exact")) {
    if (sampling.has_size()) warn("--exact plays no games; --games and --precision are not used");
    method = Method::kExact;
  }
  return {.situation = situation_from(arguments),
          .method = method,
          .games = sampling.games,
          .precision = sampling.precision,
          .seed = sampling.seed,
          .max_states = max_states_from(arguments)};
}

}  // namespace kiansom::cli::sanliujiu
