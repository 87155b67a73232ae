#include "cli/serve/bounded_server.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "search/common/control.h"

namespace kiansom::cli {
namespace {

constexpr int kSecondsToLinger = 2;

class BoundedStream final : public httplib::Stream {
 public:
  explicit BoundedStream(httplib::Stream& inner) : inner_(inner) {}

  void begin_body() {
    in_head_ = false;
    bytes_left_ = 8 * kMaxBodyBytes;  // with room for the framing of small chunks
  }
  [[nodiscard]] bool overflowed() const { return overflowed_; }
  [[nodiscard]] bool head_overflowed() const { return overflowed_ && in_head_; }

  ssize_t read(char* bytes, std::size_t size) override {
    overflowed_ = bytes_left_ == 0;
    if (overflowed_) return -1;
    const ssize_t count = inner_.read(bytes, std::min(size, bytes_left_));
    bytes_left_ -= std::max<ssize_t>(count, 0);
    return count;
  }
  // The library's answer to a head that was cut off would not name the cause.
  ssize_t write(const char* bytes, std::size_t size) override {
    return head_overflowed() ? -1 : inner_.write(bytes, size);
  }

  [[nodiscard]] bool is_readable() const override { return inner_.is_readable(); }
  [[nodiscard]] bool is_writable() const override { return inner_.is_writable(); }
  [[nodiscard]] socket_t socket() const override { return inner_.socket(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    inner_.get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    inner_.get_local_ip_and_port(ip, port);
  }

 private:
  httplib::Stream& inner_;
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
  const auto answer = [&](httplib::Stream& stream) {
    BoundedStream bounded(stream);
    bool closed = false;
    const bool answered =
        process_request(bounded, true, closed, [&](httplib::Request&) { bounded.begin_body(); });
    if (bounded.head_overflowed()) stream.write(head_refusal());
    if (bounded.overflowed()) discard_the_rest(socket);
    return answered;
  };
  const bool answered = speaks_soon(socket) && httplib::detail::process_client_socket(
                                                   socket, read_timeout_sec_, read_timeout_usec_,
                                                   write_timeout_sec_, write_timeout_usec_, answer);
  shutdown(socket, SHUT_RDWR);
  close(socket);
  return answered;
}

}  // namespace kiansom::cli
