// The rate of building tables, beside the baseline of visiting each position once with the
// ordinary move generator, which is what verifying does. Small layers are the slowest for each
// position; `kiansom tablebase build` prints the rate of the large ones.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include "search/xingshen/tables/build.h"
#include "search/xingshen/tables/verify.h"

namespace kiansom::xingshen {
namespace {

double positions_a_second(const JobReport& report) {
  return report.layers.back().positions / report.layers.back().seconds;
}

void build_layer(benchmark::State& state) {
  const TableJob job{
      .root = std::filesystem::temp_directory_path() / fmt::format("kiansom-bench-{}", getpid()),
      .min_stones = static_cast<int>(state.range(0)),
      .max_stones = static_cast<int>(state.range(0)),
      .control = {.threads = static_cast<int>(state.range(1))}};
  for ([[maybe_unused]] auto iteration : state) {
    const JobReport built = build_tables(Rules(), job);
    state.SetIterationTime(built.layers.back().seconds);
    state.counters["solved_a_second"] = positions_a_second(built);
    state.counters["verified_a_second"] = positions_a_second(verify_tables(Rules(), job));
    std::filesystem::remove_all(job.root);
  }
}
BENCHMARK(build_layer)
    ->ArgNames({"stones", "threads"})
    ->Args({10, 1})
    ->Args({10, 2})
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace kiansom::xingshen
