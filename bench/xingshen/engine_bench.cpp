// Move generation and evaluation, each beside a portable build as the baseline.
#include <benchmark/benchmark.h>

#include "engine/common/cpu.h"
#include "engine/xingshen/perft.h"
#include "engine/xingshen/rule_file.h"
#include "search/common/random.h"
#include "search/xingshen/eval/move_scorer.h"

namespace kiansom::xingshen {
namespace {

// The unfinished positions of seeded random games: too many for the branch predictor to learn.
std::vector<Position> played_positions(const Rules& rules) {
  std::vector<Position> positions;
  Random random(1);
  for (Position position; positions.size() < 20'000;) {
    const std::vector<Move> moves = legal_moves(rules, position);
    if (!moves.empty()) positions.push_back(position);
    position = moves.empty()
                   ? Position{}
                   : play(rules, position, moves[random.below(static_cast<int>(moves.size()))]);
  }
  return positions;
}

template <Isa isa, typename Measure>
void for_played_positions(benchmark::State& state, Measure measure) {
  if (isa > best_isa()) return state.SkipWithError("this processor lacks AVX2");
  const Rules rules;
  const std::vector<Position> positions = played_positions(rules);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(CompiledFor<isa>::call([&] {
      std::uint64_t total = 0;
      for (const Position& position : positions) total += measure(rules, position);
      return total;
    }));
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(positions));
}

template <Isa isa>
void generate_moves(benchmark::State& state) {
  for_played_positions<isa>(state, [](const Rules& rules, const Position& position) {
    MoveList moves;
    MoveGenerator(rules, position).add_all(moves);
    benchmark::DoNotOptimize(moves.begin());
    return moves.size();
  });
}
BENCHMARK(generate_moves<Isa::kPortable>);
BENCHMARK(generate_moves<Isa::kAvx2>);

template <Isa isa>
void evaluate_positions(benchmark::State& state) {
  const Network& network = Network::builtin(Rules());
  for_played_positions<isa>(state, [&](const Rules& rules, const Position& position) {
    return network.evaluate(rules, position);
  });
}
BENCHMARK(evaluate_positions<Isa::kPortable>);
BENCHMARK(evaluate_positions<Isa::kAvx2>);

template <bool together>
void evaluate_placements(benchmark::State& state) {
  const Network& network = Network::builtin(Rules());
  for_played_positions<Isa::kAvx2>(state, [&](const Rules& rules, const Position& position) {
    Score total = 0;
    if (position.phase != Phase::kPlace) return total;
    MoveList moves;
    MoveGenerator(rules, position).add_all(moves);
    if constexpr (together) {
      const MoveScorer scorer(network, rules, position);
      for (const Move move : moves) total += scorer(move);
    } else {
      for (const Move move : moves) total += network.evaluate(rules, position, move);
    }
    return total;
  });
}
BENCHMARK(evaluate_placements<false>)->Name("evaluate_placements/one_by_one");
BENCHMARK(evaluate_placements<true>)->Name("evaluate_placements/together");

template <Isa isa>
void find_canonical_keys(benchmark::State& state) {
  for_played_positions<isa>(state, [](const Rules& rules, const Position& position) {
    return canonical_key(position, rules.symmetries());
  });
}
BENCHMARK(find_canonical_keys<Isa::kPortable>);
BENCHMARK(find_canonical_keys<Isa::kAvx2>);

void perft_from_the_empty_board(benchmark::State& state) {
  std::uint64_t leaves = 0;
  for ([[maybe_unused]] auto iteration : state) leaves += perft(builtin_rules("da-san-qi"), {}, 6);
  state.SetItemsProcessed(static_cast<std::int64_t>(leaves));
}
BENCHMARK(perft_from_the_empty_board)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace kiansom::xingshen
