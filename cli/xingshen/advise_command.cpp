#include "cli/common/output_file.h"
#include "cli/common/table.h"
#include "cli/common/terminal.h"
#include "cli/xingshen/analysis_json.h"
#include "cli/xingshen/analysis_text.h"
#include "cli/xingshen/board_picture.h"
#include "cli/xingshen/board_text.h"
#include "cli/xingshen/commands.h"
#include "cli/xingshen/game_options.h"
#include "cli/xingshen/search_options.h"
#include "engine/xingshen/notation.h"
#include "search/analysis/advice.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr double kAdviseSeconds = 3;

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
  AnalysisRequest request = request_from(arguments, game, kAdviseSeconds);
  request.lines = kAllMoves;
  OutputFile picture(arguments, "svg");

  const Analysis analysis = Analyser(analyser_options_from(arguments)).analyse(game, request);
  warn_of_notes(analysis);
  const HeatMap heat = heat_map(lines_with_twins(game, analysis));
  picture.save([&] { return game_svg(game, heat); });
  if (arguments.json()) return print_json(advice_json(game, analysis));
  print(game_text(game, heat));
  if (analysis.lines.empty()) return;
  print_line("\n{}\n\n{}{}", styled(verdict_text(game, analysis), "1"),
             ranking_text(game, analysis), effort_text(analysis));
}

}  // namespace

Command advise_command() {
  return {
      .name = "advise",
      .aliases = {"advice"},
      .summary = "Rank every placement, with reasons and a heat map.",
      .details =
          "Once placing is over it ranks the slides; the map shows the best move to each point.",
      .options = joined({game_options(),
                         limit_options(kAdviseSeconds),
                         analyser_options(),
                         {svg_option("the heat map"), json_option()}}),
      .examples = {R"(kiansom advise --moves "d6 b4" --time 1 --svg advice.svg)"},
      .run = run_advise};
}

}  // namespace kiansom::cli
