#include "cli/serve/web_server.h"

#include <arpa/inet.h>
#include <httplib.h>

#include <algorithm>
#include <cstring>
#include <future>

#include "cli/app/common/fields.h"
#include "cli/serve/bounded_server.h"
#include "cli/serve/search_gate.h"
#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

using httplib::Request;
using httplib::Response;

constexpr int kConnections = 40;
constexpr int kSearchSlots = 8;
constexpr const char* kApiPath = "/api/";
constexpr const char* kChannelHeader = "Kiansom-Channel";

// An answer other than 200 and 400.
struct Refusal {
  int status;
  Message reason;
};

void send_json(Response& response, int status, const Json& json) {
  response.status = status;
  response.set_content(json_text(json), "application/json; charset=utf-8");
}

void send_refusal(Response& response, const Refusal& refusal, const Voice& say) {
  send_json(response, refusal.status, error_json(refusal.reason, say));
}

std::optional<std::string_view> page_file(const std::string& path) {
  return builtin_file(path == "/" ? "web/index.html" : "web" + path);
}

std::string media_type(const std::string& path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  return path.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

// "::1" from "[::1]:80".
std::string name_in(const std::string& host) {
  if (host.starts_with('[')) return host.substr(1, host.find(']') - 1);
  return host.substr(0, host.find(':'));
}

std::string host_for_browsers(const std::string& host) {
  if (host == "0.0.0.0" || host == "::") return "localhost";
  return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

bool is_ip_address(const std::string& name) {
  in6_addr ignored{};
  return inet_pton(AF_INET, name.c_str(), &ignored) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &ignored) == 1;
}

// The library's own limit holds for neither a chunked body nor a compressed one.
std::string read_body(const Request& request, const httplib::ContentReader& reader) {
  std::string body;
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding"))
    return body;
  bool too_long = request.get_header_value<std::uint64_t>("Content-Length") > kMaxRequestBytes;
  const bool whole = reader([&](const char* bytes, std::size_t size) {
    too_long |= body.size() + size > kMaxRequestBytes;
    if (!too_long) body.append(bytes, size);
    return !too_long;
  });
  if (too_long)
    throw Refusal{
        413, phrase("the request is longer than the limit of {limit} bytes", kMaxRequestBytes)};
  if (!whole) throw bad_input("the request's body could not be read");
  return body;
}

class WebServer {
 public:
  explicit WebServer(const ServerSettings& settings)
      : settings_(settings),
        api_(settings.service, [this](const std::string& channel) { gate_.cancel(channel); }) {
    configure();
    for (const Route& route : api_.routes()) {
      server_.Post(kApiPath + route.name, [this, &route](const Request& request, Response& response,
                                                         const httplib::ContentReader& reader) {
        respond(route, request, response, [&] { return read_body(request, reader); });
      });
    }
  }

  int bind() {
    constexpr int kPortsTried = 20;
    const int first = settings_.port.value_or(kDefaultPort);
    for (int port = first; port < first + (settings_.port ? 1 : kPortsTried); ++port) {
      const int bound = port == 0 ? server_.bind_to_any_port(settings_.host)
                        : server_.bind_to_port(settings_.host, port) ? port
                                                                     : -1;
      if (bound < 0) continue;
      ::listen(socket_, SOMAXCONN);  // the library's queue of five makes a burst of clients wait
      return bound;
    }
    throw bad_input(
        "cannot listen on {host} port {port}: the port is taken, or the address is not this "
        "machine's; try another --port",
        excerpt(settings_.host), first);
  }

  void run(const std::atomic<bool>& stop) {
    auto listening = std::async(std::launch::async, [&] { return server_.listen_after_bind(); });
    bool stopping = false;
    while (listening.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
      if (!stop || !server_.is_running() || std::exchange(stopping, true)) continue;
      gate_.close();
      server_.stop();
    }
    if (!listening.get() && !stop) throw Failure(phrase("the server could not go on listening"));
  }

 private:
  void configure() {
    server_.new_task_queue = [] { return new httplib::ThreadPool(kConnections); };
    // Not the library's SO_REUSEPORT, with which two servers would share a port in silence.
    server_.set_socket_options([this](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
      socket_ = socket;
    });
    server_.set_tcp_nodelay(true);
    server_.set_payload_max_length(kMaxRequestBytes);
    server_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
    server_.set_pre_routing_handler([this](const Request& request, Response& response) {
      using Handled = httplib::Server::HandlerResponse;
      if (const std::optional<Refusal> refusal = objection_to(request)) {
        send_refusal(response, *refusal, voice_of(request));
      } else if (request.method == "POST") {
        return Handled::Unhandled;
      } else {
        get(request, response);
      }
      return Handled::Handled;
    });
  }

  [[nodiscard]] const Route* route_at(const std::string& path) const {
    return path.starts_with(kApiPath) ? api_.find(path.substr(std::strlen(kApiPath))) : nullptr;
  }

  // An address may carry ?lang=, for a request that has no JSON to say it in.
  [[nodiscard]] Voice voice_of(const Request& request) const {
    return {find_language(request.get_param_value("lang")).value_or(settings_.language)};
  }

  // Another site can point a name of its own at this machine, but not an address.
  [[nodiscard]] bool answers_to(const std::string& name) const {
    const auto& others = settings_.other_names;
    return name == "localhost" || name == "127.0.0.1" || name == "::1" || name == settings_.host ||
           std::ranges::find(others, name) != others.end() ||
           (!settings_.is_loopback() && is_ip_address(name));
  }

  [[nodiscard]] std::optional<Refusal> objection_to(const Request& request) const {
    const std::string host = folded_text(request.get_header_value("Host"));
    if (!answers_to(name_in(host))) {
      return Refusal{403, phrase("this server is not {host}; see --allow-host", excerpt(host))};
    }
    const std::string origin = folded_text(request.get_header_value("Origin"));
    if (request.has_header("Origin") && origin != "http://" + host && origin != "https://" + host) {
      return Refusal{403, phrase("requests from other sites are refused")};
    }
    const Route* route = route_at(request.path);
    if (route == nullptr && !page_file(request.path))
      return Refusal{404, phrase("there is no such route")};
    const bool gettable = route == nullptr || route->kind == RouteKind::kList;
    const bool allowed = request.method == "POST"
                             ? route != nullptr
                             : gettable && (request.method == "GET" || request.method == "HEAD");
    if (!allowed) return Refusal{405, phrase("use {method}", gettable ? "GET" : "POST")};
    if (request.is_multipart_form_data()) return Refusal{415, phrase("send JSON, not a form")};
    return std::nullopt;
  }

  void get(const Request& request, Response& response) {
    if (const Route* route = route_at(request.path)) {
      return respond(*route, request, response, [] { return ""; });
    }
    // Through a provider, or the library would spend longer compressing a file than sending it.
    const std::string_view bytes = page_file(request.path).value();
    response.set_content_provider(
        bytes.size(), media_type(request.path),
        [bytes](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
          return offset < bytes.size() &&
                 sink.write(bytes.data() + offset, std::min(size, bytes.size() - offset));
        });
  }

  Json answer(const Route& route, const Request& request, const Json& fields, const Voice& say) {
    if (route.kind != RouteKind::kSearch) return api_.answer(route, fields, {}, say);
    Json json;
    const bool finished =
        gate_.run(request.get_header_value(kChannelHeader),
                  [&](const Control& control) { json = api_.answer(route, fields, control, say); });
    if (!finished) throw Refusal{409, phrase("the search was cancelled")};
    return json;
  }

  void respond(const Route& route, const Request& request, Response& response,
               const std::function<std::string()>& body) {
    Voice say = voice_of(request);
    try {
      Json fields = route.kind == RouteKind::kUpload ? Json{{route.fields.front(), body()}}
                                                     : parse_request(body());
      Api::hear_language(fields, say);
      send_json(response, 200, answer(route, request, fields, say));
    } catch (const Refusal& refusal) {
      send_refusal(response, refusal, say);
    } catch (const InputError& error) {
      send_refusal(response, {400, error.message()}, say);
    } catch (const std::exception& error) {
      send_refusal(response, {500, message_of(error)}, say);
    }
  }

  ServerSettings settings_;
  SearchGate gate_{kSearchSlots};
  Api api_;
  BoundedServer server_;
  socket_t socket_ = INVALID_SOCKET;
};

}  // namespace

void serve(const ServerSettings& settings, const std::atomic<bool>& stop,
           const std::function<void(const std::string&)>& on_ready) {
  WebServer server(settings);
  const int port = server.bind();
  on_ready(fmt::format("http://{}:{}/", host_for_browsers(settings.host), port));
  server.run(stop);
}

}  // namespace kiansom::cli
