// The threads of control.h, from TBB. bare.cpp does without.
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>
#include <future>
#include <memory>
#include <optional>
#include <system_error>
#include <thread>
#include <vector>

#include "engine/common/error.h"
#include "search/common/control.h"

namespace kiansom {
namespace {

// TBB ends the process when it cannot start a thread, so as many are first started here.
void require_room_for(int threads) {
  static std::atomic<int> most_started = 1;
  if (threads <= most_started) return;
  std::vector<std::jthread> trial;
  std::promise<void> end_of_trial;  // its destruction releases the threads, before they are joined
  const std::shared_future<void> ended = end_of_trial.get_future();
  try {
    for (int id = 1; id < threads; ++id) trial.emplace_back([ended] { ended.wait(); });
  } catch (const std::system_error& error) {
    throw SystemFailure(error.code(), phrase("cannot start {threads} threads", threads));
  }
  most_started = threads;
}

}  // namespace

int hardware_threads() { return tbb::info::default_concurrency(); }

void run_in_arena(int threads, const std::function<void()>& work) {
  require_room_for(threads);
  std::optional<tbb::global_control> more_threads_than_cores;
  if (threads > hardware_threads()) {
    more_threads_than_cores.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  // Arenas outlive their use for a while, and each slows the next: a new one for every short search
  // would make a long review quadratic. It is taken out meanwhile, so that `work` gets another.
  thread_local std::unique_ptr<tbb::task_arena> spare;
  std::unique_ptr<tbb::task_arena> arena = std::move(spare);
  if (!arena || arena->max_concurrency() != threads)
    arena = std::make_unique<tbb::task_arena>(threads);
  arena->execute(work);
  spare = std::move(arena);
}

void run_workers(int threads, const std::function<void(int)>& worker) {
  if (threads == 1) return worker(0);
#ifdef __SANITIZE_THREAD__
  // The sanitizer cannot see into the TBB library, and would take each hand-over for a race.
  std::vector<std::jthread> others;
  for (int id = 1; id < threads; ++id) others.emplace_back(worker, id);
  worker(0);
#else
  run_in_arena(threads, [&] {
    tbb::task_group group;
    for (int id = 1; id < threads; ++id) group.run([&worker, id] { worker(id); });
    group.run_and_wait([&] { worker(0); });
  });
#endif
}

void parallel_ranges(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range(0, count, grain),
                    [&](const Range& range) { body(range.begin(), range.end()); });
}

}  // namespace kiansom
