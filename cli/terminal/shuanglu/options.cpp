#include "cli/terminal/shuanglu/options.h"

namespace kiansom::cli::shuanglu {

Option position_option() {
  return {"position", "TEXT", say("the side on roll / the other, such as \"bar:1,6:4 / 8:2,5:3\"")};
}
Option bear_off_option() {
  return {"bear-off", "RULE", say("change how the game bears off: exact, larger, sum or any")};
}
Option weights_option() {
  return {"weights", "FILE|GAME", say("the network for learned, expectimax and rollout")};
}
Option dice_option() { return {"dice", "3,1", say("the throw")}; }
Option games_option() {
  return {"games", "N", say("games to play (default: a few seconds' worth)")};
}

}  // namespace kiansom::cli::shuanglu
