#include "cli/terminal/xingshen/game_options.h"

#include "engine/common/error.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/tables/tablebase.h"

namespace kiansom::cli {
namespace {

xingshen::Record empty_record(const Arguments& arguments) {
  const xingshen::Rules rules = rules_from(arguments);
  const std::optional<std::string> position = arguments.text("position");
  return xingshen::Record(
      xingshen::Game(rules, position ? parse_position(rules, *position) : xingshen::Position{}));
}

void check_agrees(const xingshen::Game& recorded, const Arguments& arguments) {
  if (arguments.has("position")) throw InputError("a record has its own start; drop --position");
  if (arguments.has("rules") && rules_from(arguments).choices() != recorded.rules().choices()) {
    throw InputError("the record was played under other rules ({}); drop --rules",
                     recorded.rules().name());
  }
}

}  // namespace

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> options;
  for (const std::vector<Option>& list : lists)
    options.insert(options.end(), list.begin(), list.end());
  return options;
}

Option rules_option() {
  return {"rules", "NAME|FILE",
          "a rule set from 'kiansom rules', or a TOML file (default: standard)"};
}

xingshen::Rules rules_from(const Arguments& arguments) {
  return xingshen::load_rules(arguments.text("rules").value_or("standard"));
}

std::vector<Option> game_options() {
  return {rules_option(),
          {"position", "TEXT", "where to start (default: the empty board)"},
          {"moves", "TEXT", R"(moves to play from there, such as "d6 a1 d7")"},
          {"record", "FILE", "take the game from a record; --moves then continues it"},
          {"game", "N", "which game, if the record holds several"}};
}

xingshen::Game game_from(const Arguments& arguments) { return record_from(arguments).game(); }

xingshen::Record record_from(const Arguments& arguments, const std::string& source) {
  const std::optional<std::string> path = arguments.text(source);
  const std::optional<int> number = arguments.integer("game", 1, 1'000'000);
  if (!path && number) throw InputError("--game chooses among the games of a record");
  xingshen::Record record = path ? xingshen::read_record(*path, number) : empty_record(arguments);
  if (path) check_agrees(record.game(), arguments);

  xingshen::Game whole = record.game();
  whole.play_moves(arguments.text("moves").value_or(""));
  while (record.game().moves().size() < whole.moves().size()) {
    record.play(whole.moves()[record.game().moves().size()]);
  }
  return record;
}

Option tables_option() {
  return {"tables", "DIR", "folder of endgame tables (default: ~/.cache/kiansom/tables)"};
}

std::filesystem::path table_root_from(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.text("tables");
  return folder ? std::filesystem::path(*folder) : xingshen::default_table_root();
}

}  // namespace kiansom::cli
