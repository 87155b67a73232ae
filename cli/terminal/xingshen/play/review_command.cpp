#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/play/commands.h"
#include "cli/terminal/xingshen/play/review_report.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr double kReviewSeconds = 0.2;

void run_review(const Arguments& arguments) {
  if (arguments.has("FILE") && arguments.has("record")) throw InputError("give one record");
  const Record record = record_from(arguments, arguments.has("FILE") ? "FILE" : "record");
  if (record.game().moves().empty()) {
    throw InputError("there are no moves to review; give a record or --moves");
  }
  OutputFile copy(arguments, "out", unless_forced(arguments));
  OutputFile graph(arguments, "svg");

  AnalysisRequest request = request_from(arguments, record.game(), kReviewSeconds);
  request.on_update = nullptr;
  Analyser analyser(analyser_options_from(arguments));
  const Review review = review_game(analyser, record, request);
  for (const std::string& note : review.notes) warn(note);
  if (review.interrupted) warn("stopped: the earlier moves had only a glance");
  copy.save([&] { return record_text(annotated(record, review)); });
  graph.save([&] { return review_svg(record, review); });
  arguments.json() ? print_json(review_json(record, review)) : print(review_text(record, review));
}

}  // namespace

Command review_command() {
  return {.name = "review",
          .summary = "Grade each move of a game, and find the one that decided it.",
          .details = "FILE is a record ('-' for standard input). The limits are for each position.",
          .operands = {"[FILE]"},
          .options = joined({{{"out", "FILE", "save the record with the review's comments"},
                              {"force", "", "let --out replace a file"},
                              svg_option("a graph of the evaluation")},
                             game_options(),
                             limit_options(kReviewSeconds),
                             analyser_options(),
                             {json_option()}}),
          .examples = {R"(kiansom review --moves "d6 a7 b4 g7 f4 d7xd6" --svg graph.svg)"},
          .run = run_review};
}

}  // namespace kiansom::cli
