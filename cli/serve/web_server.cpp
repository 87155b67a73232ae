#include "cli/serve/web_server.h"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

#include "cli/app/common/fields.h"
#include "cli/serve/content_coding.h"
#include "cli/serve/http.h"
#include "cli/serve/search_gate.h"
#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

constexpr int kSearchSlots = 8;
constexpr std::size_t kMaxLineBytes = 8192;  // of an address or a header
constexpr std::string_view kApiPath = "/api/";

// An answer other than 200 and 400.
struct Refusal {
  int status;
  Message reason;
  std::string allowed_methods;
};

HttpResponse response_of(int status, const std::string& type, std::string body) {
  return {status,
          {{"Content-Type", type},
           {"Content-Security-Policy",
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"},
           {"X-Content-Type-Options", "nosniff"},
           {"Referrer-Policy", "same-origin"},
           {"Cache-Control", "no-store"},
           {"Accept-Ranges", "none"}},
          std::move(body)};
}

HttpResponse json_response(int status, const Json& json) {
  return response_of(status, "application/json; charset=utf-8", json_text(json));
}

// Empty when there is none.
std::string header(const HttpRequest& request, const std::string& name) {
  const auto found = request.headers.find(name);
  return found == request.headers.end() ? "" : found->second;
}

std::string percent_decoded(std::string text) {
  for (std::size_t at = text.find('%'); at < text.size(); at = text.find('%', at + 1)) {
    const std::string digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
    if (end - digits.data() == 2) text.replace(at, 3, 1, static_cast<char>(byte));
  }
  return text;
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

Refusal body_too_long() { return {413, body_limit_words()}; }

std::string body_of(const HttpRequest& request) {
  if (folded_text(header(request, "content-type")).starts_with("multipart/")) {
    throw Refusal{415, phrase("send JSON, not a form")};
  }
  const std::string coding = folded_text(header(request, "content-encoding"));
  std::string body = unpacked(request.body, coding, kMaxRequestBytes + 1);
  if (body.size() > kMaxRequestBytes) throw body_too_long();
  return body;
}

void check_form(const HttpRequest& request) {
  using enum HttpRequest::Fault;
  const bool cut_off = request.fault == kHeadTooLong;
  if (request.target.size() > kMaxLineBytes || (cut_off && request.target.empty())) {
    throw Refusal{414,
                  phrase("the address is longer than the limit of {limit} bytes", kMaxLineBytes)};
  }
  if (cut_off) {
    throw Refusal{431,
                  phrase("the headers are longer than the limit of {limit} bytes", kMaxHeadBytes)};
  }
  if (request.fault == kBodyTooLong) throw body_too_long();
  if (request.fault == kMalformed) throw bad_input("the request is not well-formed HTTP");
  for (const auto& [name, value] : request.headers) {
    if (name.size() + value.size() <= kMaxLineBytes) continue;
    throw Refusal{431, phrase("{key} is longer than {limit} bytes", excerpt(name), kMaxLineBytes)};
  }
}

void check_method(const std::string& method, const Route* route) {
  const bool gets = route == nullptr || route->kind == RouteKind::kList;
  const std::string allowed = route == nullptr ? "GET, HEAD" : gets ? "GET, HEAD, POST" : "POST";
  if (std::ranges::count(split(allowed, ", "), method) > 0) return;
  throw Refusal{405, phrase("use {method}", gets ? "GET" : "POST"), allowed};
}

class WebServer {
 public:
  explicit WebServer(const ServerSettings& settings)
      : settings_(settings),
        api_(settings.service, [this](const std::string& channel) { gate_.cancel(channel); }) {}

  HttpResponse respond(const HttpRequest& request, const std::stop_token& left) {
    Voice say = voice_of(request.target);
    try {
      check_form(request);
      check_sender(request);
      return answer(request, left, say);
    } catch (const Refusal& refusal) {
      HttpResponse response = json_response(refusal.status, error_json(refusal.reason, say));
      if (!refusal.allowed_methods.empty()) response.headers["Allow"] = refusal.allowed_methods;
      return response;
    } catch (const InputError& error) {
      return json_response(400, error_json(error.message(), say));
    } catch (const std::exception& error) {
      return json_response(500, error_json(message_of(error), say));
    }
  }

 private:
  // An address may carry ?lang=, for a request that has no JSON to say it in.
  [[nodiscard]] Voice voice_of(const std::string& target) const {
    for (const std::string& part : split(target, "?&")) {
      if (!part.starts_with("lang=")) continue;
      return {find_language(percent_decoded(part.substr(5))).value_or(settings_.language)};
    }
    return {settings_.language};
  }

  // Another site can point a name of its own at this machine, but not an address.
  [[nodiscard]] bool answers_to(const std::string& name) const {
    const auto& others = settings_.other_names;
    return name == "localhost" || name == "127.0.0.1" || name == "::1" || name == settings_.host ||
           std::ranges::find(others, name) != others.end() ||
           (!settings_.is_loopback() && is_ip_address(name));
  }

  void check_sender(const HttpRequest& request) const {
    const std::string host = folded_text(header(request, "host"));
    if (!answers_to(name_in(host))) {
      throw Refusal{403, phrase("this server is not {host}; see --allow-host", excerpt(host))};
    }
    const std::string origin = folded_text(header(request, "origin"));
    if (request.headers.contains("origin") && origin != "http://" + host &&
        origin != "https://" + host) {
      throw Refusal{403, phrase("requests from other sites are refused")};
    }
  }

  HttpResponse answer(const HttpRequest& request, const std::stop_token& left, Voice& say) {
    const std::string path =
        percent_decoded(request.target.substr(0, request.target.find_first_of("?#")));
    if (const std::optional<std::string_view> bytes = page_file(path)) {
      check_method(request.method, nullptr);
      return response_of(200, media_type(path), std::string(*bytes));
    }
    const Route* route =
        path.starts_with(kApiPath) ? api_.find(path.substr(kApiPath.size())) : nullptr;
    if (route == nullptr) throw Refusal{404, phrase("there is no such route")};
    check_method(request.method, route);

    const Json fields = Api::read_body(*route, body_of(request), say);
    Json json;
    const auto work = [&](const Control& control) {
      json = api_.answer(*route, fields, control, say);
    };
    if (route->kind != RouteKind::kSearch) {
      work({});
    } else if (!gate_.run(header(request, "kiansom-channel"), left, work)) {
      throw Refusal{409, phrase("the search was cancelled")};
    }
    return json_response(200, json);
  }

  ServerSettings settings_;
  SearchGate gate_{kSearchSlots};
  Api api_;
};

}  // namespace

void serve(const ServerSettings& settings, const std::atomic<bool>& stop,
           const std::function<void(const std::string&)>& on_ready) {
  constexpr int kPortsTried = 20;
  WebServer server(settings);
  const auto announce = [&](int port) {
    on_ready(fmt::format("http://{}:{}/", host_for_browsers(settings.host), port));
  };
  const HttpService service{kMaxRequestBytes, announce,
                            std::bind_front(&WebServer::respond, &server)};
  const int first = settings.port.value_or(kDefaultPort);
  for (int port = first; port < first + (settings.port ? 1 : kPortsTried); ++port) {
    if (serve_http(settings.host, port, service, stop)) return;
  }
  throw bad_input(
      "cannot listen on {host} port {port}: the port is taken, or the address is not this "
      "machine's; try another --port",
      excerpt(settings.host), first);
}

}  // namespace kiansom::cli
