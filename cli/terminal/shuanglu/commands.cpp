#include "cli/terminal/shuanglu/commands.h"

#include <utility>

#include "cli/terminal/common/language.h"

namespace kiansom::cli::shuanglu {

Command commands() {
  Command group{
      .name = "shuanglu",
      .aliases = {"双陆", "雙陸"},
      .summary = say("双陆: odds, strategies and play in fourteen old games and backgammon."),
      .details = say("VARIANT is a game's id, its name in either script, or a TOML file."),
      .examples = {"kiansom shuanglu list", "kiansom shuanglu hint ping --dice 3,1"},
      .subcommands = position_commands()};
  for (Command& command : strategy_commands()) {
    group.subcommands.push_back(std::move(command));
  }
  group.subcommands.push_back(train_command());
  group.subcommands.push_back(play_command());
  return group;
}

}  // namespace kiansom::cli::shuanglu
