#include "cli/terminal/xingshen/proof_options.h"

#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/file.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/analysis/proof_cost.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/eval/weights_file.h"
#include "search/xingshen/learning/training.h"
#include "search/xingshen/proof/solver.h"
#include "search/xingshen/tables/build.h"
#include "search/xingshen/tables/value_map_builder.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// One figure is all that an estimate deserves.
Message rough_duration(double seconds) {
  if (seconds < 45) return phrase("{seconds} s", std::ceil(seconds));
  if (seconds < 5400) return phrase("{minutes} min", std::ceil(seconds / 60));
  return phrase("{hours} h", format_fixed(seconds / 3600, 0));
}

// The commands that would prove every move.
Message way_to_prove(const Arguments& arguments, const Game& game) {
  const int threads = arguments.control().threads;
  const Message proving = rough_duration(usual_proof_cost(game.position(), true, threads).seconds);
  if (Tablebase(game.rules(), table_root_from(arguments)).complete_up_to() >=
      most_sliding_stones(game.position())) {
    return phrase("'advise --prove' (about {time}) would prove them all", proving);
  }
  const TableCost cost = usual_table_cost(game.rules(), threads);
  const char* build = arguments.has("rules") || arguments.has("record")
                          ? "kiansom tablebase build --rules ..."
                          : "kiansom tablebase build";
  if (game.position().phase == Phase::kSlide) {
    return phrase("'{command}' (about {time}, {size} of disk) would prove them all", build,
                  rough_duration(cost.seconds), format_bytes(cost.bytes));
  }
  return phrase(
      "'{command}' (about {time}, {size} of disk) and then 'advise --prove' (about {proving}) "
      "would prove them all",
      build, rough_duration(cost.seconds), format_bytes(cost.bytes), proving);
}

}  // namespace

Control proof_control(const Arguments& arguments) {
  static const Stopwatch since_first_stage;
  const Control control = arguments.control();
  const std::optional<double> seconds = arguments.number("time", 0, 1e9);
  return seconds ? control.for_at_most(*seconds - since_first_stage.seconds()) : control;
}

void require_finished(bool finished) {
  if (!finished) throw Failure(phrase("stopped; the same command goes on from here"));
}

Book book_from(const Arguments& arguments, const std::string& source, const Rules& rules) {
  if (const auto path = arguments.text(source)) return Book::read(rules, *path);
  const Book& book = Book::builtin(rules);
  // Looking up one position unpacks one page, where entries() unpacks them all.
  if (!book.find({}).value() && book.entries().empty()) {
    throw bad_input("no book is built in for the {rules} rules", rules_words(rules));
  }
  return book;
}

int usual_proof_megabytes(const Game& game) {
  constexpr int kMostEmptyInShortProof = 19;
  return game.position().placements_left() <= kMostEmptyInShortProof ? kDefaultHashMegabytes
                                                                     : kProofHashMegabytes;
}

JobReport build_tables_and_map(const Rules& rules, const TableJob& job) {
  JobReport report = build_tables(rules, job, [&](const BuildPlan& plan) {
    for (const Message& damage : plan.damage_words) warn(say(damage));
    if (plan.layers.empty()) return;
    const std::uint64_t needed =
        plan.disk_needed + (job.max_stones == kLargestLayer ? kMostValueMapBytes : 0);
    warn(say("the {rules} tables to build need up to {size} in {folder}, which has {free} free",
             rules_words(rules), format_bytes(needed), job.root.string(),
             format_bytes(plan.disk_free)));
    if (needed > plan.disk_free) {
      warn(say(
          "they may not fit; the build keeps what it finishes, and --max-stones asks for less"));
    }
  });
  if (report.complete && job.max_stones == kLargestLayer)
    report.complete = build_value_map(rules, job);
  return report;
}

Option from_nothing_option() {
  return {"from-nothing", "", say("first build the tables, and train weights for a house rule")};
}

void prepare_tables(const Arguments& arguments, const Game& game) {
  const Rules& rules = game.rules();
  TableJob job{.root = table_root_from(arguments), .control = proof_control(arguments)};
  const Tablebase tables(rules, job.root);
  const int stones = std::max(most_sliding_stones(game.position()), kSmallestLayer);
  if (arguments.has("from-nothing") && tables.complete_up_to() < stones) {
    job.max_stones = stones;
    return require_finished(build_tables_and_map(rules, job).complete);
  }
  // Later positions are proven sooner than the map is made.
  constexpr int kLeastEmptyToMap = 14;
  if (tables.complete_up_to() < kLargestLayer || exists(value_map_path(job.root, rules)) ||
      game.position().placements_left() < kLeastEmptyToMap || arguments.has("time") ||
      !can_save_proofs(tables)) {
    return;
  }
  warn(say("deriving the tables' value map, once; it needs up to {size}",
           format_bytes(kMostValueMapBytes)));
  require_finished(build_value_map(rules, job));
}

std::shared_ptr<const Network> proof_network_from(const Arguments& arguments, const Game& game) {
  // Borrowed weights slow a proof down, but only an early one by more than training takes.
  constexpr int kLeastEmptyToTrain = 20;
  constexpr std::uint64_t kExamples = 8'000'000;
  const Rules& rules = game.rules();
  if (arguments.has("weights") || !arguments.has("from-nothing") ||
      nearest_builtin_rules(rules).signature() == rules.signature() ||
      game.position().placements_left() < kLeastEmptyToTrain) {
    return network_from(arguments);
  }
  const Tablebase tables(rules, table_root_from(arguments));
  if (tables.empty()) return nullptr;  // the book has the answer
  const std::filesystem::path path = saved_proofs_path(tables).replace_extension(".weights");
  if (!exists(path)) {
    const TrainingPlan plan{
        .examples = kExamples, .from = weights_to_train_from(rules), .tables = &tables};
    const Training training = train_weights(rules, plan, proof_control(arguments));
    require_finished(training.examples >= plan.examples);
    write_file(path, weights_bytes(training.weights));
  }
  return Network::read(path);
}

std::string estimates_text(const Arguments& arguments, const Game& game, const Analysis& analysis) {
  std::size_t moves = 0;
  std::size_t estimated = 0;
  for (const Variation& line : analysis.lines) {
    moves += 1 + line.twins.size();
    estimated += line.proven ? 0 : 1 + line.twins.size();
  }
  if (estimated == 0) return "";
  const Message doubt =
      counted(estimated, "{count} of the {moves} moves is only estimated",
              "{count} of the {moves} moves are only estimated", estimated, moves);
  return say(sentence(clauses({doubt, way_to_prove(arguments, game)}))) + '\n';
}

}  // namespace kiansom::cli
