// How a caller steers any long computation: threads, stopping and progress.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "engine/common/message.h"

namespace kiansom {

inline constexpr int kMaxThreads = 256;

struct Progress {
  std::string task;  // such as "simulating"
  double done = 0;
  double total = 0;  // in the unit of `done`; 0 when unknown
  Message words;     // `task`, for any language
};

struct Control {
  int threads = 1;
  // Once this is set, the computation returns what it has.
  const std::atomic<bool>* stop = nullptr;
  // Called now and then, from one thread at a time.
  std::function<void(const Progress&)> on_progress;
  // Once this has passed, it is as if `stop` were set.
  std::optional<std::chrono::steady_clock::time_point> deadline;

  // The same, with a deadline at most that far away.
  [[nodiscard]] Control for_at_most(double seconds) const {
    using Clock = std::chrono::steady_clock;
    const auto end =
        Clock::now() + std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
    Control limited = *this;
    if (!deadline || end < *deadline) limited.deadline = end;
    return limited;
  }
  // For a part of the work: it stops with the whole, and reports no progress of its own.
  [[nodiscard]] Control part(std::optional<int> part_threads = std::nullopt) const {
    return {.threads = part_threads.value_or(threads), .stop = stop, .deadline = deadline};
  }
  [[nodiscard]] bool stopped() const {
    return (stop != nullptr && stop->load(std::memory_order_relaxed)) ||
           (deadline && std::chrono::steady_clock::now() >= *deadline);
  }
  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }
  void report(const Message& task, double done, double total) const {
    if (on_progress) on_progress({task.english(), done, total, task});
  }
};

// The cores that this process may use. A build without threads has one, and all that follows
// then runs in order on the calling thread.
int hardware_threads();

// Runs `work` in a TBB arena of exactly `threads` threads, even when there are fewer cores.
void run_in_arena(int threads, const std::function<void()>& work);

// Runs `worker(0)` to `worker(threads - 1)` as tasks in such an arena. Worker 0 runs on the calling
// thread; the others may start late, so none may wait for another to start.
void run_workers(int threads, const std::function<void(int)>& worker);

// Shares out the numbers from 0 to count - 1 among the threads of the caller's arena, as calls of
// `body(begin, end)`. A range of up to `grain` numbers is never split.
void parallel_ranges(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t, std::size_t)>& body);

// Calls `body(0)` to `body(count - 1)`, in any order, on the threads of the caller's arena.
template <typename Index, typename Body>
void parallel_for(Index count, const Body& body) {
  parallel_ranges(count, 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) body(static_cast<Index>(index));
  });
}

// The same, on `control.threads` threads. Only `body` looks for a stop.
template <typename Index, typename Body>
void parallel_for(const Control& control, Index count, const Body& body) {
  run_in_arena(control.threads, [&] { parallel_for(count, body); });
}

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace kiansom
