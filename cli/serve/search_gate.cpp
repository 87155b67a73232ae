#include "cli/serve/search_gate.h"

#include <exception>

namespace kiansom::cli {

bool SearchGate::run(const std::string& channel, const std::stop_token& unwanted,
                     const std::function<void(const Control&)>& search) {
  std::unique_lock lock(mutex_);
  cancel_searches_on(channel);
  const auto entry = searches_.emplace(searches_.end());
  entry->channel = channel;
  changed_.wait(lock, unwanted, [&] {
    return entry->cancelled || std::distance(searches_.begin(), entry) < slots_;
  });

  std::exception_ptr failure;
  if (unwanted.stop_requested()) entry->cancelled = true;
  if (!entry->cancelled) {
    lock.unlock();
    try {
      const std::stop_callback cancel_when_unwanted(unwanted, [&] { entry->cancelled = true; });
      search({.stop = &entry->cancelled});
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
  }
  const bool cancelled = entry->cancelled;
  searches_.erase(entry);
  changed_.notify_all();
  if (failure && !cancelled) std::rethrow_exception(failure);
  return !cancelled;
}

void SearchGate::cancel(const std::string& channel) {
  const std::scoped_lock lock(mutex_);
  cancel_searches_on(channel);
}

void SearchGate::cancel_searches_on(const std::string& channel) {
  for (Search& search : searches_) {
    if (!channel.empty() && search.channel == channel) search.cancelled = true;
  }
  changed_.notify_all();
}

}  // namespace kiansom::cli
