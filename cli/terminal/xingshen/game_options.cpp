#include "cli/terminal/xingshen/game_options.h"

#include "cli/terminal/common/language.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::cli {

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> options;
  for (const std::vector<Option>& list : lists)
    options.insert(options.end(), list.begin(), list.end());
  return options;
}

Option rules_option() {
  return {"rules", "NAME|FILE",
          say("a rule set from 'kiansom rules', or a TOML file (default: standard)")};
}

xingshen::Rules rules_from(const Arguments& arguments) {
  return rules_request(arguments).value_or(xingshen::builtin_rules().front());
}

std::vector<Option> game_options() {
  return {rules_option(),
          {"position", "TEXT", say("where to start (default: the empty board)")},
          {"black", "POINTS", say("or start from a real board: Black's stones, such as \"a1 d6\"")},
          {"white", "POINTS", say("White's stones on that board")},
          {"covered", "POINTS", say("its covered stones, of either colour")},
          {"side", "SIDE", say("black or white to move, where the stones do not tell")},
          {"phase", "PHASE", say("place, remove or slide, where the stones do not tell")},
          {"moves", "TEXT", say("moves to play from there, such as \"d6 a1 d7\"")},
          {"record", "FILE", say("take the game from a record; --moves then continues it")},
          {"game", "N", say("which game, if the record holds several")}};
}

xingshen::Game game_from(const Arguments& arguments) { return game_request(arguments).game(); }

Option tables_option() {
  return {"tables", "DIR", say("folder of endgame tables (default: ~/.cache/kiansom/tables)")};
}

std::filesystem::path table_root_from(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.text("tables");
  return folder ? std::filesystem::path(*folder) : xingshen::default_table_root();
}

}  // namespace kiansom::cli
