#pragma once

#include <httplib.h>

#include <cstddef>

namespace kiansom::cli {

// The request line and all the headers together.
inline constexpr std::size_t kMaxHeadBytes = std::size_t{64} << 10;

// cpp-httplib holds a line of any length, and any number of headers, before a handler can object.
// This server stops reading at a limit. It answers one request on each connection, so the unread
// body of a refused one is never taken for the next.
class BoundedServer final : public httplib::Server {
 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace kiansom::cli
