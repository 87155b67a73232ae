#include <iostream>

#include "engine/common/text.h"
#include "search/sanliujiu.h"
#include "search/shuanglu.h"
#include "search/xingshen.h"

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

  const auto ping = shuanglu::load_rules("ping");
  const auto plays = shuanglu::advise(shuanglu::make_judge(ping), ping.start(),
                                      shuanglu::parse_throw(ping.dice, "3-1"), {}, {});
  std::cout << "Best play: " << shuanglu::play_text(plays.front().play) << '\n';

  try {
    parse_integer("ten", "depth", 1, 64);
  } catch (const InputError& error) {
    const Message& message = error.message();
    std::cout << "Key: " << message.key() << "\nMax: " << message.argument("max")->english()
              << '\n';
  }
}
