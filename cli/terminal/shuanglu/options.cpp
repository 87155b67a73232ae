#include "cli/terminal/shuanglu/options.h"

#include "cli/terminal/common/terminal.h"

namespace kiansom::cli::shuanglu {

Option position_option() {
  return {"position", "TEXT", "the side on roll / the other, such as \"bar:1,6:4 / 8:2,5:3\""};
}
Option bear_off_option() {
  return {"bear-off", "RULE", "change how the game bears off: exact, larger, sum or any"};
}
Option weights_option() {
  return {"weights", "FILE|GAME", "the network for learned, expectimax and rollout"};
}
Option dice_option() { return {"dice", "3,1", "the throw"}; }
Option games_option() { return {"games", "N", "games to play (default: a few seconds' worth)"}; }

GameRequest game_request(const Arguments& arguments) {
  return {*arguments.text("VARIANT"), arguments.text("position"), arguments.text("bear-off"),
          arguments.text("weights")};
}

void print_report(const Arguments& arguments, const Json& report,
                  const std::function<std::string(const Json&)>& text) {
  arguments.json() ? print_json(report) : print(text(report));
}

}  // namespace kiansom::cli::shuanglu
