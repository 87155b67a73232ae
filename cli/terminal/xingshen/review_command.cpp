#include "cli/app/xingshen/review_report.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

constexpr double kReviewSeconds = 0.2;

void run_review(const Arguments& arguments) {
  if (arguments.has("FILE") && arguments.has("record")) throw bad_input("give one record");
  const Record record = game_request(arguments, arguments.has("FILE") ? "FILE" : "record").record;
  OutputFile copy(arguments, "out", unless_forced(arguments));
  OutputFile graph(arguments, "svg");

  AnalysisRequest request = request_from(arguments, record.game(), kReviewSeconds);
  request.on_update = nullptr;
  Analyser analyser(analyser_options_from(arguments));
  const Review review = review_game(analyser, record, request);
  const std::string report = arguments.json()
                                 ? json_text(review_json(record, review, json_voice())) + "\n"
                                 : review_text(record, review, voice());
  warn_of(review.remarks);
  if (review.interrupted) warn(say("stopped: the earlier moves had only a glance"));
  copy.save([&] { return record_text(annotated(record, review, file_voice())); });
  graph.save([&] { return review_svg(record, review, file_voice()); });
  print(report);
}

}  // namespace

Command review_command() {
  return {.name = "review",
          .summary = say("Grade each move of a game, and find the one that decided it."),
          .details =
              say("FILE is a record ('-' for standard input). The limits are for each position."),
          .operands = {"[FILE]"},
          .options = joined({{{"out", "FILE", say("save the record with the review's comments")},
                              {"force", "", say("let --out replace a file")},
                              {"svg", "FILE", say("save a graph of the evaluation as SVG")}},
                             game_options(),
                             limit_options(kReviewSeconds),
                             analyser_options(),
                             {json_option()}}),
          .examples = {R"(kiansom review --moves "d6 a7 b4 g7 f4 d7xd6" --svg graph.svg)"},
          .run = run_review};
}

}  // namespace kiansom::cli
