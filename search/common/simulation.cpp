#include "search/common/simulation.h"

#ifndef KIANSOM_BARE
#include <tbb/parallel_pipeline.h>
#endif

#include <algorithm>
#include <atomic>
#include <exception>

namespace kiansom::simulation_detail {
namespace {

struct Batch {
  GameRange range;
  std::size_t slot = 0;
  // Kept until the batch's turn, so that which error is reported does not depend on the threads.
  std::exception_ptr error;
};

// Deals and merges in order, and plays on any thread. A batch of no games ends it.
template <typename Deal, typename Play, typename Merge>
void run_batches(const Control& control, const Deal& deal, const Play& play, const Merge& merge) {
  run_in_arena(std::max(1, control.threads), [&] {
#ifndef KIANSOM_BARE
    if (control.threads > 1) {
      using enum tbb::filter_mode;
      const auto deal_or_end = [&](tbb::flow_control& flow) {
        Batch batch = deal();
        if (batch.range.count == 0) flow.stop();
        return batch;
      };
      return tbb::parallel_pipeline(slots_for(control),
                                    tbb::make_filter<void, Batch>(serial_in_order, deal_or_end) &
                                        tbb::make_filter<Batch, Batch>(parallel, play) &
                                        tbb::make_filter<Batch, void>(serial_in_order, merge));
    }
#endif
    for (Batch batch = deal(); batch.range.count > 0; batch = deal()) merge(play(batch));
  });
}

}  // namespace

std::size_t slots_for(const Control& control) {
  constexpr std::size_t kBatchesPerThread = 4;  // lets threads run ahead of one slow batch
  return kBatchesPerThread * std::max(1, control.threads);
}

Extent run(const SimulationPlan& plan, const Control& control, const Stages& stages) {
  const std::size_t slots = slots_for(control);
  const Message task = prose(plan.task);
  std::uint64_t batches = 0;
  std::uint64_t dealt = 0;
  std::uint64_t merged = 0;
  std::atomic<bool> settled = false;  // precise enough, or failed: later batches are dropped
  std::exception_ptr error;

  const auto deal = [&] {
    if (dealt == plan.games || settled || (dealt > 0 && control.stopped())) return Batch{};
    const GameRange range{dealt,
                          std::clamp<std::uint64_t>(plan.batch_games, 1, plan.games - dealt)};
    dealt += range.count;
    return Batch{.range = range, .slot = batches++ % slots};
  };
  const auto play = [&](Batch batch) {
    try {
      if (!settled) stages.play(batch.range, batch.slot);
    } catch (...) {
      batch.error = std::current_exception();
    }
    return batch;
  };
  const auto merge = [&](const Batch& batch) {
    if (settled) return;
    if (batch.error) {
      error = batch.error;
      settled = true;
      return;
    }
    stages.merge(batch.slot);
    merged += batch.range.count;
    const auto done = static_cast<double>(merged);
    auto total = static_cast<double>(plan.games);
    if (plan.precision && merged >= plan.least_games) {
      const double excess = stages.margin() / *plan.precision;
      settled = excess <= 1;
      total = std::clamp(done * excess * excess, done, total);
    }
    control.report(task, done, total);
  };

  control.report(task, 0, static_cast<double>(plan.games));
  run_batches(control, deal, play, merge);
  if (error) std::rethrow_exception(error);
  return {.games = merged, .interrupted = !settled && merged < plan.games};
}

}  // namespace kiansom::simulation_detail
