#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <stop_token>
#include <string>

#include "search/common/control.h"

namespace kiansom::cli {

// Lets a few searches run at once, in the order that they came.
// A search on a channel cancels the one before it there.
class SearchGate {
 public:
  explicit SearchGate(int slots) : slots_(slots) {}

  // Runs `search` on this thread when its turn comes. False if it was cancelled, before or since,
  // as it is by `unwanted`. The empty channel is nobody's.
  bool run(const std::string& channel, const std::stop_token& unwanted,
           const std::function<void(const Control&)>& search);

  void cancel(const std::string& channel);

 private:
  struct Search {
    std::string channel;
    std::atomic<bool> cancelled = false;
  };

  void cancel_searches_on(const std::string& channel);  // with the mutex held

  const int slots_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Search> searches_;  // the first `slots_` may run
};

}  // namespace kiansom::cli
