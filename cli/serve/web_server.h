// HTTP: the page's files, the routes, and who may ask.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/api.h"

namespace kiansom::cli {

inline constexpr int kDefaultPort = 8369;

struct ServerSettings {
  std::string host = "127.0.0.1";
  std::optional<int> port;  // 0 for any; none for the first that is free from kDefaultPort
  std::vector<std::string> other_names;  // that a Host header may carry
  ServiceSettings service;
  Language language = Language::kEnglish;  // of a request that names none

  [[nodiscard]] bool is_loopback() const {
    return host == "localhost" || host == "::1" || host.starts_with("127.");
  }
};

// Calls `on_ready` with the page's address, and serves until `stop` is set.
void serve(const ServerSettings& settings, const std::atomic<bool>& stop,
           const std::function<void(const std::string&)>& on_ready);

}  // namespace kiansom::cli
