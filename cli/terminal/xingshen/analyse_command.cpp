#include <sstream>

#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/analysis_text.h"
#include "cli/app/xingshen/board_picture.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr double kAnalyseSeconds = 3;
constexpr std::size_t kMaxPositionFileBytes = std::size_t{16} << 20;

// A bad line gets a line of output too, and the others are still analysed.
void analyse_file(const Arguments& arguments, const std::string& path) {
  for (const char* name :
       {"position", "black", "white", "covered", "side", "phase", "moves", "record", "svg"}) {
    if (arguments.has(name))
      throw bad_input(
          "--{option} cannot be used with the file of positions {file}; a value with spaces needs "
          "quotes",
          name, excerpt(path));
  }
  const Rules rules = rules_from(arguments);
  const Control control = arguments.control();
  Analyser analyser(analyser_options_from(arguments));
  std::istringstream file(read_text_file(path, kMaxPositionFileBytes));
  int number = 0;
  int positions = 0;
  int faults = 0;
  for (std::string line; !control.stopped() && std::getline(file, line);) {
    ++number;
    const std::string plain = plain_text(line);
    const std::string_view text = trim(std::string_view(plain).substr(0, plain.find('#')));
    if (text.empty()) continue;
    ++positions;
    std::optional<Game> game;
    try {
      game.emplace(rules, parse_position(rules, text));
    } catch (const InputError& error) {
      ++faults;
      warn(say(at_line(path, number, error.message())));
      print_json({{"line", number}, {"error", json_voice()(error.message())}});
      continue;
    }
    analyser.forget();
    const AnalysisRequest request = request_from(arguments, *game, kAnalyseSeconds);
    const Analysis analysis = analyser.analyse(*game, request);
    warn_of(analysis.remarks);
    Json json = {{"line", number}};
    json.update(analysis_json(*game, analysis, request.lines, json_voice()));
    print_json(json);
  }
  if (faults > 0)
    throw bad_input("{faults} of the {positions} positions in {file} could not be read", faults,
                    positions, path);
  if (positions == 0) throw bad_input("{file} has no positions in it", path);
}

void run_analyse(const Arguments& arguments) {
  if (arguments.has("FILE") && arguments.has("positions"))
    throw bad_input("give one file of positions");
  for (const char* name : {"FILE", "positions"}) {
    if (const std::optional<std::string> path = arguments.text(name))
      return analyse_file(arguments, *path);
  }
  const Game game = game_from(arguments);
  const AnalysisRequest request = request_from(arguments, game, kAnalyseSeconds);
  OutputFile(arguments, "svg").save([&] { return game_svg(game, file_voice()); });
  const Analysis analysis = Analyser(analyser_options_from(arguments)).analyse(game, request);
  warn_of(analysis.remarks);
  if (arguments.json())
    return print_json(analysis_json(game, analysis, request.lines, json_voice()));
  print(analysis_text(game, analysis, voice()));
}

}  // namespace

Command analyse_command() {
  return {
      .name = "analyse",
      .aliases = {"analyze"},
      .summary = say("Find the best move in a 行參 position."),
      .details =
          say("Given a FILE with one position on each line ('-' for standard input), it writes one "
              "line of JSON for each. Ctrl-C prints the best result so far."),
      .operands = {"[FILE]"},
      .options = joined({game_options(),
                         {{"positions", "FILE", say("the same as FILE")}},
                         limit_options(kAnalyseSeconds),
                         {{"lines", "K", say("show the best K moves (default: 1)")}},
                         analyser_options(),
                         {{"svg", "FILE", say("save the position as SVG")}, json_option()}}),
      .examples =
          {R"(kiansom analyse --moves "d6 b4 f4" --time 1 --lines 3)",
           R"(kiansom analyse --position "W..B.xBW/.W.W...B/..BBB... w place" --engine mcts --time 1)"},
      .run = run_analyse};
}

}  // namespace kiansom::cli
