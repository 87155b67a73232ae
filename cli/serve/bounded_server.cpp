#include "cli/serve/bounded_server.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "cli/app/common/fields.h"
#include "search/common/control.h"

namespace kiansom::cli {
namespace {

constexpr int kSecondsToLinger = 2;

// The library gives an accepted socket its time limits, so reads and writes may simply block.
class BoundedStream final : public httplib::Stream {
 public:
  explicit BoundedStream(socket_t socket) : socket_(socket) {}

  void begin_body() {
    in_head_ = false;
    bytes_left_ = 8 * kMaxRequestBytes;  // with room for the framing of small chunks
  }
  [[nodiscard]] bool overflowed() const { return overflowed_; }
  [[nodiscard]] bool head_overflowed() const { return overflowed_ && in_head_; }

  ssize_t read(char* bytes, std::size_t size) override {
    overflowed_ = bytes_left_ == 0;
    if (overflowed_) return -1;
    const ssize_t count = recv(socket_, bytes, std::min(size, bytes_left_), 0);
    bytes_left_ -= std::max<ssize_t>(count, 0);
    return count;
  }
  // The library's answer to a head that was cut off would not name the cause.
  ssize_t write(const char* bytes, std::size_t size) override {
    return head_overflowed() ? -1 : send(socket_, bytes, size, 0);
  }

  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool is_writable() const override { return true; }
  [[nodiscard]] socket_t socket() const override { return socket_; }
  // No route asks who is at either end.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}

 private:
  socket_t socket_;
  std::size_t bytes_left_ = kMaxHeadBytes;
  bool in_head_ = true;
  bool overflowed_ = false;
};

std::string head_refusal() {
  const std::string body = fmt::format(
      R"({{"error":"the headers are longer than the limit of {} bytes"}})", kMaxHeadBytes);
  return fmt::format(
      "HTTP/1.1 431 Request Header Fields Too Large\r\nConnection: close\r\n"
      "Content-Type: application/json; charset=utf-8\r\nContent-Length: {}\r\n\r\n{}",
      body.size(), body);
}

bool speaks_soon(socket_t socket) {
  pollfd watched{.fd = socket, .events = POLLIN};
  return poll(&watched, 1, 1000 * kSecondsToLinger) > 0;
}

// Closing a socket with unread bytes resets it, and the client might never see the refusal.
void discard_the_rest(socket_t socket) {
  shutdown(socket, SHUT_WR);
  std::array<char, 1 << 16> block{};
  const Stopwatch clock;
  while (clock.seconds() < kSecondsToLinger && speaks_soon(socket)) {
    if (recv(socket, block.data(), block.size(), 0) <= 0) return;
  }
}

}  // namespace

bool BoundedServer::process_and_close_socket(socket_t socket) {
  BoundedStream stream(socket);
  bool closed = false;
  const bool answered =
      speaks_soon(socket) &&
      process_request(stream, true, closed, [&](httplib::Request&) { stream.begin_body(); });
  if (stream.head_overflowed()) {
    const std::string refusal = head_refusal();
    send(socket, refusal.data(), refusal.size(), 0);
  }
  if (stream.overflowed()) discard_the_rest(socket);
  shutdown(socket, SHUT_RDWR);
  close(socket);
  return answered;
}

}  // namespace kiansom::cli
