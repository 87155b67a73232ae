// HTTP/1.1, by Boost.Beast. One thread carries all the bytes, so a slow client holds up nobody.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <stop_token>
#include <string>

namespace kiansom::cli {

// The request line and all the headers together.
inline constexpr std::size_t kMaxHeadBytes = std::size_t{64} << 10;

struct HttpRequest {
  enum class Fault { kNone, kMalformed, kHeadTooLong, kBodyTooLong };

  Fault fault = Fault::kNone;  // with one, the rest is what had been read
  std::string method;
  std::string target;
  std::multimap<std::string, std::string> headers;  // their names in lower case
  std::string body;
};

struct HttpResponse {
  int status = 200;
  std::map<std::string, std::string> headers;
  std::string body;  // which is left out for HEAD
};

struct HttpService {
  std::size_t max_body_bytes = 0;
  std::function<void(int port)> on_listening;
  // Runs on a thread of its own. The token stops when the client leaves, or the server does.
  std::function<HttpResponse(const HttpRequest&, const std::stop_token&)> answer;
};

// Serves until `stop` is set. False if it cannot listen there; port 0 is any that is free.
bool serve_http(const std::string& host, int port, const HttpService& service,
                const std::atomic<bool>& stop);

}  // namespace kiansom::cli
