#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/analysis_text.h"
#include "cli/app/xingshen/board_picture.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/proof_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr double kAdviseSeconds = 3;
constexpr double kSecondsAfterProof = 0.5;  // for the estimates that order moves of one value

void run_advise(const Arguments& arguments) {
  const Game game = game_from(arguments);
  const bool prove = arguments.has("prove");
  if (prove && arguments.has("no-tables"))
    throw bad_input("--prove needs the tables; drop --no-tables");
  AnalysisRequest request =
      request_from(arguments, game, prove ? kSecondsAfterProof : kAdviseSeconds);
  request.lines = kAllMoves;
  request.prove = prove;
  OutputFile picture(arguments, "svg");
  AnalyserOptions options = analyser_options_from(arguments);
  if (prove) {
    request.control = proof_control(arguments);
    options.hash_bytes = hash_bytes_from(arguments, usual_proof_megabytes(game));
    prepare_tables(arguments, game);
  }

  const Analysis analysis = Analyser(options).analyse(game, request);
  warn_of(analysis.remarks);
  picture.save([&] { return game_svg(game, file_voice(), heat_map(analysis)); });
  if (arguments.json()) return print_json(advice_json(game, analysis, json_voice()));
  print(advice_text(game, analysis, voice()));
  if (analysis.lines.empty()) return;
  print_line(estimates_text(arguments, game, analysis) + say(effort_words(analysis)));
}

}  // namespace

Command advise_command() {
  return {
      .name = "advise",
      .aliases = {"advice"},
      .summary = say("Rank every placement, with reasons and a heat map."),
      .details =
          say("Once placing is over it ranks the slides; the map shows the best move to each "
              "point. With the tables it proves what it can in its time, which from ply 8 on is "
              "nearly always every move."),
      .options =
          joined({game_options(),
                  limit_options(kAdviseSeconds),
                  analyser_options(),
                  {{"prove", "",
                    say("go on until every move is proven, and save the proofs; needs the tables")},
                   {"svg", "FILE", say("save the heat map as SVG")},
                   json_option()}}),
      .examples = {R"(kiansom advise --moves "d6 b4" --time 1 --svg advice.svg)"},
      .run = run_advise};
}

}  // namespace kiansom::cli
