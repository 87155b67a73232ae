#include "cli/serve/http.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <set>
#include <sstream>
#include <thread>

namespace kiansom::cli {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using beast::error_code;
using namespace std::chrono_literals;

constexpr auto kTimeToSend = 5s;  // a request's head, and again its body
constexpr auto kTimeToReceive = 30s;
constexpr auto kTimeBetweenRequests = 120s;

struct Server {
  const HttpService& service;
  const std::atomic<bool>& stop;
  std::set<std::jthread*> workers;
};

// It lives for as long as it has something under way, and closes its socket when it dies.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Server& server, tcp::socket socket) : server_(server), stream_(std::move(socket)) {
    error_code ignored;
    stream_.socket().set_option(tcp::no_delay(true), ignored);
    stream_.socket().non_blocking(true, ignored);
  }

  void read_head(error_code error = {}, std::size_t first_bytes = 0) {
    if (error) return;
    buffer_.commit(first_bytes);
    parser_ = std::make_unique<Parser>();
    parser_->header_limit(kMaxHeadBytes);
    parser_->body_limit(server_.service.max_body_bytes);
    stream_.expires_after(kTimeToSend);
    http::async_read_header(stream_, buffer_, *parser_, then(&Connection::read_body));
  }

 private:
  using Parser = http::request_parser<http::string_body>;
  using Step = std::function<void(error_code, std::size_t)>;

  Step then(void (Connection::*step)(error_code, std::size_t)) {
    return std::bind_front(step, shared_from_this());
  }

  // For a few bytes, which the socket takes at once. Returns how many it took.
  std::size_t send_now(std::string_view bytes) {
    error_code ignored;
    return stream_.socket().send(asio::buffer(bytes), 0, ignored);
  }

  void read_body(error_code error, std::size_t head_bytes) {
    // The parser's own limit is on each read, not on their sum.
    if (head_bytes > kMaxHeadBytes) error = http::error::header_limit;
    if (error) return begin_answer(error, 0);
    if (beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
      send_now("HTTP/1.1 100 Continue\r\n\r\n");
    }
    stream_.expires_after(kTimeToSend);
    http::async_read(stream_, buffer_, *parser_, then(&Connection::begin_answer));
  }

  void begin_answer(error_code error, std::size_t /*bytes*/) {
    const bool is_of_http = error.category() == make_error_code(http::error::bad_method).category();
    if (server_.stop || error == http::error::end_of_stream || (error && !is_of_http)) return;
    keeps_alive_ = !error && parser_->keep_alive();
    worker_ = std::jthread([self = shared_from_this(), executor = stream_.get_executor(),
                            request = take_request(error)](const std::stop_token& left) mutable {
      HttpResponse response = self->server_.service.answer(request, left);
      asio::post(executor, [last = std::move(self), response = std::move(response)] {
        last->send(response);
      });
    });
    server_.workers.insert(&worker_);
    sent_early_ = 0;
    if (!error) watch_client();
  }

  HttpRequest take_request(error_code error) {
    using enum HttpRequest::Fault;
    auto& message = parser_->get();
    HttpRequest request{.fault = error ? kMalformed : kNone,
                        .method = std::string(message.method_string()),
                        .target = std::string(message.target()),
                        .body = std::move(message.body())};
    if (error == http::error::body_limit) request.fault = kBodyTooLong;
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      request.fault = kHeadTooLong;
    }
    for (const auto& field : message) {
      std::string name(field.name_string());
      for (char& letter : name) letter = std::tolower(letter, std::locale::classic());
      request.headers.emplace(name, field.value());
    }
    return request;
  }

  // A client that has left looks like one that has only finished sending, until a byte is sent to
  // it and comes back as an error. Every answer begins with the same one.
  void watch_client() {
    stream_.socket().async_wait(tcp::socket::wait_read, [self = shared_from_this()](error_code e) {
      if (e || !self->worker_.joinable()) return;
      self->stream_.socket().async_wait(tcp::socket::wait_error, [self](error_code cancelled) {
        if (!cancelled) self->worker_.request_stop();
      });
      if (self->sent_early_ == 0) self->sent_early_ = self->send_now("H");
    });
  }

  void send(const HttpResponse& answer) {
    worker_.join();
    server_.workers.erase(&worker_);
    stream_.cancel();
    http::response<http::string_body> response;
    response.version(parser_->get().version());
    response.result(answer.status);
    for (const auto& [name, value] : answer.headers) response.set(name, value);
    response.content_length(answer.body.size());
    response.keep_alive(keeps_alive_);
    std::ostringstream head;
    head << response.base();
    const bool wants_body = parser_->get().method() != http::verb::head;
    unsent_ = head.str().substr(sent_early_) + (wants_body ? answer.body : "");
    stream_.expires_after(kTimeToReceive);
    asio::async_write(stream_, asio::buffer(unsent_), then(&Connection::after_answer));
  }

  void after_answer(error_code error, std::size_t /*bytes*/) {
    if (keeps_alive_) {
      if (error || buffer_.size() > 0) return read_head(error);
      stream_.expires_after(kTimeBetweenRequests);
      return stream_.async_read_some(buffer_.prepare(1), then(&Connection::read_head));
    }
    stream_.socket().shutdown(tcp::socket::shutdown_send, error);
    stream_.expires_after(kTimeToSend);
    buffer_.clear();
    discard_the_rest(error, 0);
  }

  // Closing a socket with unread bytes resets it, and the client might never see its refusal.
  void discard_the_rest(error_code error, std::size_t /*bytes*/) {
    if (error) return;
    stream_.async_read_some(buffer_.prepare(kMaxHeadBytes), then(&Connection::discard_the_rest));
  }

  Server& server_;
  beast::tcp_stream stream_;
  beast::flat_buffer buffer_{kMaxHeadBytes};
  std::unique_ptr<Parser> parser_;
  std::jthread worker_;
  bool keeps_alive_ = false;
  std::size_t sent_early_ = 0;
  std::string unsent_;
};

tcp::acceptor listen_on(asio::io_context& io, const std::string& host, int port) {
  error_code ignored;
  for (const auto& place :
       tcp::resolver(io).resolve(host, std::to_string(port), tcp::resolver::passive, ignored)) {
    try {
      return {io, place.endpoint()};
    } catch (const boost::system::system_error&) {
      continue;  // the name may have another address
    }
  }
  return tcp::acceptor(io);
}

}  // namespace

bool serve_http(const std::string& host, int port, const HttpService& service,
                const std::atomic<bool>& stop) {
  Server server{service, stop};
  asio::io_context io;
  tcp::acceptor acceptor = listen_on(io, host, port);
  if (!acceptor.is_open()) return false;
  service.on_listening(acceptor.local_endpoint().port());

  // After a failure, as when descriptors run out, it accepts again on the loop's next turn.
  bool accepting = false;
  std::function<void()> accept = [&] {
    accepting = true;
    acceptor.async_accept([&](error_code error, tcp::socket socket) {
      accepting = false;
      if (error) return;
      accept();
      std::make_shared<Connection>(server, std::move(socket))->read_head();
    });
  };
  const auto never_idle = asio::make_work_guard(io);
  while (!stop || !server.workers.empty()) {
    if (!accepting) accept();
    for (std::jthread* worker : server.workers) {
      if (stop) worker->request_stop();
    }
    try {
      io.run_for(20ms);
    } catch (const std::exception&) {
      continue;  // one client, for whom there was no memory or thread, has been dropped
    }
  }
  return true;
}

}  // namespace kiansom::cli
