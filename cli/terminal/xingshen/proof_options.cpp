#include "cli/terminal/xingshen/proof_options.h"

#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/file.h"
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

void require_finished(bool finished) {
  if (!finished) throw std::runtime_error("stopped; the same command goes on from here");
}

// One figure is all that an estimate deserves.
std::string rough_duration(double seconds) {
  if (seconds < 45) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 5400) return fmt::format("{:.0f} min", std::ceil(seconds / 60));
  return fmt::format("{:.0f} h", seconds / 3600);
}

}  // namespace

int usual_proof_megabytes(const Game& game) {
  constexpr int kMostEmptyInShortProof = 19;
  return game.position().placements_left() <= kMostEmptyInShortProof ? kDefaultHashMegabytes
                                                                     : kProofHashMegabytes;
}

JobReport build_tables_and_map(const Rules& rules, const TableJob& job) {
  JobReport report = build_tables(rules, job, [&](const BuildPlan& plan) {
    for (const std::string& damage : plan.damage) warn(damage);
    if (plan.layers.empty()) return;
    const std::uint64_t needed =
        plan.disk_needed + (job.max_stones == kLargestLayer ? kMostValueMapBytes : 0);
    warn(fmt::format("the {} tables to build need up to {} in {}, which has {} free", rules.name(),
                     format_bytes(needed), job.root.string(), format_bytes(plan.disk_free)));
    if (needed > plan.disk_free) {
      warn("they may not fit; the build keeps what it finishes, and --max-stones asks for less");
    }
  });
  if (report.complete && job.max_stones == kLargestLayer)
    report.complete = build_value_map(rules, job);
  return report;
}

Option from_nothing_option() {
  return {"from-nothing", "", "first build the tables, and train weights for a house rule"};
}

void prepare_tables(const Arguments& arguments, const Game& game) {
  const Rules& rules = game.rules();
  TableJob job{.root = table_root_from(arguments), .control = arguments.control()};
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
  warn(fmt::format("deriving the tables' value map, once; it needs up to {}",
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
    const Training training = train_weights(rules, plan, arguments.control());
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
  const int threads = arguments.control().threads;
  const std::string start = fmt::format("{} of the {} moves {} only estimated;", estimated, moves,
                                        estimated == 1 ? "is" : "are");
  const std::string prove =
      fmt::format("'advise --prove' (about {})",
                  rough_duration(usual_proof_cost(game.position(), true, threads).seconds));
  if (Tablebase(game.rules(), table_root_from(arguments)).complete_up_to() >=
      most_sliding_stones(game.position())) {
    return fmt::format("{} {} would prove them all.\n", start, prove);
  }
  const TableCost cost = usual_table_cost(game.rules(), threads);
  return fmt::format(
      "{} 'kiansom tablebase build{}' (about {}, {} of disk){} would prove them all.\n", start,
      arguments.has("rules") || arguments.has("record") ? " --rules ..." : "",
      rough_duration(cost.seconds), format_bytes(cost.bytes),
      game.position().phase == Phase::kSlide ? "" : " and then " + prove);
}

}  // namespace kiansom::cli
