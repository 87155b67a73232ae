#include "cli/app/common/table.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/analysis_json.h"
#include "cli/terminal/xingshen/analysis_text.h"
#include "cli/terminal/xingshen/board_picture.h"
#include "cli/terminal/xingshen/board_text.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/proof_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr double kAdviseSeconds = 3;
constexpr double kSecondsAfterProof = 0.5;  // for the estimates that order moves of one value

std::string ranking_text(const Game& game, const Analysis& analysis) {
  Table table(
      {{"move"}, {fmt::format("for {}", side_name(game.position().side)), Align::kRight}, {"why"}});
  for (const Variation& line : analysis.lines) {
    const std::string estimate =
        line.estimate ? fmt::format(" ({:+.2f})", *line.estimate / 100.0) : "";
    table.add_row({move_text(line.move()), score_text(line) + estimate, explain(game, line)});
    if (line.twins.empty()) continue;
    std::vector<Move> twins = line.twins;
    sort_by_text(twins);
    table.add_row({"", "", styled("the same by symmetry: " + moves_text(twins), "2")});
  }
  const bool has_estimates = std::ranges::any_of(
      analysis.lines, [](const Variation& it) { return it.estimate.has_value(); });
  return fmt::format(
      "{}\nNumbers are estimates in stones; win, draw and loss are proven.{}\n", table.text(),
      has_estimates ? "\nThe estimate beside a proof orders moves of the same value." : "");
}

void run_advise(const Arguments& arguments) {
  const Game game = game_from(arguments);
  const bool prove = arguments.has("prove");
  if (prove && arguments.has("no-tables"))
    throw InputError("--prove needs the tables; drop --no-tables");
  AnalysisRequest request =
      request_from(arguments, game, prove ? kSecondsAfterProof : kAdviseSeconds);
  request.lines = kAllMoves;
  request.prove = prove;
  OutputFile picture(arguments, "svg");
  AnalyserOptions options = analyser_options_from(arguments);
  if (prove) {
    options.hash_bytes = hash_bytes_from(arguments, usual_proof_megabytes(game));
    prepare_tables(arguments, game);
  }

  const Analysis analysis = Analyser(options).analyse(game, request);
  warn_of_notes(analysis);
  const HeatMap heat = heat_map(lines_with_twins(game, analysis));
  picture.save([&] { return game_svg(game, heat); });
  if (arguments.json()) return print_json(advice_json(game, analysis));
  print(game_text(game, heat));
  if (analysis.lines.empty()) return;
  print_line("\n{}\n\n{}{}{}", styled(verdict_text(game, analysis), "1"),
             ranking_text(game, analysis), estimates_text(arguments, game, analysis),
             effort_text(analysis));
}

}  // namespace

Command advise_command() {
  return {.name = "advise",
          .aliases = {"advice"},
          .summary = "Rank every placement, with reasons and a heat map.",
          .details =
              "Once placing is over it ranks the slides; the map shows the best move to each "
              "point.\nWith the tables it proves what it can in its time, which from ply 8 on is "
              "nearly always every move.",
          .options =
              joined({game_options(),
                      limit_options(kAdviseSeconds),
                      analyser_options(),
                      {{"prove", "",
                        "go on until every move is proven, and save the proofs; needs the tables"},
                       svg_option("the heat map"),
                       json_option()}}),
          .examples = {R"(kiansom advise --moves "d6 b4" --time 1 --svg advice.svg)"},
          .run = run_advise};
}

}  // namespace kiansom::cli
