#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <vector>

#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/rules_file.h"
#include "search/shuanglu/contest.h"
#include "search/shuanglu/network_evaluator.h"
#include "search/shuanglu/strategies.h"
#include "search/shuanglu/weights_file.h"

namespace kiansom::shuanglu {
namespace {

struct Decision {
  Position position;
  Throw thrown;
};

// The throws of some well-played games.
std::vector<Decision> sample_decisions(const Rules& rules) {
  const auto player = make_strategy(make_judge(rules), "learned").make_player();
  std::vector<Decision> decisions;
  for (int game = 0; game < 50; ++game) {
    Luck luck(1, game);
    play_game(rules, Start::of_game(rules), luck, [&](const Moment& moment) {
      decisions.push_back({moment.position, moment.thrown});
      return player->choose(moment.position, moment.thrown, luck.choices);
    });
  }
  return decisions;
}

benchmark::Counter per_second(std::uint64_t count) {
  return {static_cast<double>(count), benchmark::Counter::kIsRate};
}

void generate(benchmark::State& state, const char* game) {
  const Rules& rules = *find_builtin_game(game);
  const std::vector<Decision> decisions = sample_decisions(rules);
  PlayGenerator generator(rules);
  std::uint64_t plays = 0;
  while (state.KeepRunning()) {
    for (const auto& [position, thrown] : decisions) {
      plays += generator.generate(position, thrown).size();
    }
  }
  state.counters["plays"] = per_second(plays);
}
BENCHMARK_CAPTURE(generate, backgammon, "backgammon");
BENCHMARK_CAPTURE(generate, sanliang, "sanliang");

void generate_and_evaluate(benchmark::State& state, Isa isa) {
  if (isa > best_isa()) return state.SkipWithError("this processor has no AVX2");
  const Rules& rules = *find_builtin_game("backgammon");
  const std::vector<Decision> decisions = sample_decisions(rules);
  const NetworkEvaluator evaluator(rules, builtin_weights(rules).network, isa);
  PlayGenerator generator(rules);
  std::vector<Worth> worths;
  std::uint64_t plays = 0;
  while (state.KeepRunning()) {
    for (const auto& [position, thrown] : decisions) {
      evaluator.evaluate_plays(position, thrown, generator.generate(position, thrown), worths);
      plays += worths.size();
    }
  }
  state.counters["plays"] = per_second(plays);
}
BENCHMARK_CAPTURE(generate_and_evaluate, avx2, Isa::kAvx2);
BENCHMARK_CAPTURE(generate_and_evaluate, portable, Isa::kPortable);

void evaluate_deeply(benchmark::State& state, Isa isa) {
  if (isa > best_isa()) return state.SkipWithError("this processor has no AVX2");
  const Rules& rules = *find_builtin_game("backgammon");
  const std::vector<Decision> decisions = sample_decisions(rules);
  const auto network = builtin_networks(rules).deep;
  while (state.KeepRunning()) {
    for (const Decision& decision : decisions) {
      benchmark::DoNotOptimize(network->outputs(rules, decision.position, isa));
    }
  }
  state.counters["positions"] = per_second(state.iterations() * decisions.size());
}
BENCHMARK_CAPTURE(evaluate_deeply, avx2, Isa::kAvx2);
BENCHMARK_CAPTURE(evaluate_deeply, portable, Isa::kPortable);

void duel(benchmark::State& state, const char* game, const char* first, const char* second) {
  const Rules& rules = *find_builtin_game(game);
  const Judge judge = make_judge(rules);
  const Strategy one = make_strategy(judge, first);
  const Strategy two = make_strategy(judge, second);
  const Control control{.threads = static_cast<int>(state.range(0))};
  Contest contest{
      .start = Start::of_game(rules), .paired = true, .trials = std::uint64_t(state.range(1))};
  std::uint64_t games = 0;
  while (state.KeepRunning()) {
    ++contest.seed;
    games += run_contest(rules, one, two, contest, control).trials;
  }
  state.counters["games"] = per_second(games);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_kB"] = static_cast<double>(usage.ru_maxrss);
}

void add_duel(const std::string& group, const char* game, const char* first, const char* second,
              const std::vector<std::int64_t>& threads, const std::vector<std::int64_t>& games) {
  const std::string name = group + "/" + game + "/" + first + "-" + second;
  benchmark::RegisterBenchmark(name.c_str(), duel, game, first, second)
      ->ArgsProduct({threads, games})
      ->ArgNames({"threads", "games"})
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool kDuelsAdded = [] {
  // The peak is that of the whole process, so these come before the larger runs.
  add_duel("memory", "backgammon", "runner", "runner", {1}, {10'000, 100'000, 1'000'000});
  for (const char* game : {"ping", "backgammon"}) {
    for (const char* strategy : {"random", "runner", "hitter", "builder"}) {
      add_duel("simple", game, strategy, strategy, {1}, {20'000});
    }
  }
  add_duel("threads", "ping", "runner", "builder", {1, 2}, {100'000});
  add_duel("threads", "backgammon", "learned", "learned", {1, 2}, {5'000});
  return true;
}();

}  // namespace
}  // namespace kiansom::shuanglu
