#include "search/xingshen/tables/table_job.h"

#include <exception>

namespace kiansom::xingshen {
namespace {

class JobStopped : public std::exception {};

}  // namespace

JobReport for_each_layer(const TableJob& job, SymmetryGroup group,
                         const std::function<Message(int stones)>& task,
                         const std::vector<int>& layers,
                         const std::function<void(int, const BetweenBatches&)>& work) {
  Progress progress;
  for (const int stones : layers) progress.total += reduced_layer_size(stones, group);
  job.control.report(progress);

  JobReport report;
  try {
    for (const int stones : layers) {
      const Stopwatch stopwatch;
      const double before = progress.done;
      const double positions = reduced_layer_size(stones, group);
      progress.words = task(stones);
      progress.task = progress.words.english();
      run_in_arena(job.control.threads, [&] {
        work(stones, [&](double share) {
          progress.done = before + share * positions;
          job.control.report(progress);
          if (job.control.stopped()) throw JobStopped();
        });
      });
      progress.done = before + positions;
      report.layers.push_back({stones, positions, stopwatch.seconds()});
      if (job.on_layer) job.on_layer(report.layers.back());
    }
  } catch (const JobStopped&) {
    report.complete = false;
  }
  return report;
}

JobReport for_each_layer(const TableJob& job, SymmetryGroup group, std::string_view verb,
                         const std::vector<int>& layers,
                         const std::function<void(int, const BetweenBatches&)>& work) {
  const auto task = [&](int stones) { return verbatim(fmt::format("{} {} stones", verb, stones)); };
  return for_each_layer(job, group, task, layers, work);
}

}  // namespace kiansom::xingshen
