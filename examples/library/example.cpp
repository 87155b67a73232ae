#include <iostream>

#include "engine/sanliujiu/catalogue.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/sanliujiu/fairness.h"
#include "search/xingshen/analysis/analyser.h"

int main() {
  using namespace kiansom;

  xingshen::Game game(xingshen::builtin_rules("standard"));
  game.play_moves("d6 b4");
  const auto analysis = xingshen::Analyser().analyse(game, {.limits = {.depth = 6}});
  std::cout << "Best move: " << xingshen::move_text(analysis.lines.front().move()) << '\n';

  const auto race = sanliujiu::builtin_game("chuchuzhan");
  const sanliujiu::OddsQuery query{.start = sanliujiu::start_position(race),
                                   .habits = sanliujiu::parse_habits(race),
                                   .method = sanliujiu::Method::kExact};
  const auto odds = sanliujiu::assess(race, query, {.threads = 1}).odds;
  std::cout << "Seat 1 wins: " << odds.seats.front().win().value << '\n';
}
