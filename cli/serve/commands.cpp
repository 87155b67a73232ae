// The two commands that answer routes: over HTTP, and over standard input and output.
#include "cli/serve/commands.h"

#include "cli/app/common/fields.h"
#include "cli/serve/web_server.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/line_reader.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

std::vector<Option> service_options() {
  return joined({{{"max-time", "SECONDS",
                   say("the longest search (default: {seconds})", ServiceSettings().max_seconds)},
                  hash_option(kServedHashMegabytes)},
                 knowledge_options()});
}

ServiceSettings service_from(const Arguments& arguments, double most_seconds) {
  ServiceSettings service{.analyser = analyser_options_from(arguments)};
  service.analyser.hash_bytes = hash_bytes_from(arguments, kServedHashMegabytes);
  service.max_seconds =
      arguments.number("max-time", 0.1, most_seconds).value_or(service.max_seconds);
  return service;
}

void run_serve(const Arguments& arguments) {
  ServerSettings settings{.port = arguments.integer("port", 0, 65535),
                          .service = service_from(arguments, 600),
                          .language = json_voice().language};
  settings.host = trim(folded_text(arguments.text("host").value_or(settings.host)));
  if (settings.host.empty()) throw bad_input("--host is empty");
  for (const std::string& name : arguments.texts("allow-host")) {
    settings.other_names.push_back(folded_text(name));
  }
  serve(settings, catch_interrupt(), [&](const std::string& address) {
    if (!settings.is_loopback()) warn(say("anyone who can reach this machine can use the board"));
    print_line(say("The board is at {address}", address) + "\n" + say("Ctrl-C stops the server."));
  });
}

void run_api(const Arguments& arguments) {
  ServiceSettings service = service_from(arguments, TimeAllowed().most);
  service.one_at_a_time = true;
  const Api api(service);
  const Voice usual{json_voice().language};
  const Control control{.threads = arguments.integer("threads", 1, kMaxThreads).value_or(1),
                        .stop = &catch_interrupt()};
  for (LineReader input(stdin, kMaxRequestBytes); !control.stopped();) {
    try {
      const std::optional<std::string> line = input.next();
      if (!line) return;
      if (!trim(*line).empty()) print_json(api.answer_line(*line, control, usual));
    } catch (const InputError& error) {
      print_json(error_json(error.message(), usual));
    }
  }
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = say("Open the web board: play, learn and explore all three games in a browser."),
      .options = joined(
          {{{"port", "N",
             say("0 for any (default: the first that is free from {port})", kDefaultPort)},
            {"host", "ADDRESS", say("listen here; 0.0.0.0 for everywhere (default: 127.0.0.1)")},
            {"allow-host", "NAME", say("another name by which browsers reach the server"), true}},
           service_options()}),
      .examples = {"kiansom serve --port 8000"},
      .run = run_serve};
}

Command api_command() {
  return {.name = "api",
          .summary = say("Answer JSON requests from standard input, one a line."),
          .details =
              say("A request names one of the web board's routes, and gets that route's answer on "
                  "one line. A bad line gets an error, and the next is read."),
          .options = joined(
              {{{"threads", "N", say("threads for each request (default: 1, as in the server)")}},
               service_options()}),
          .examples = {R"(echo '{"route": "analyse", "moves": "d6", "depth": 4}' | kiansom api)"},
          .run = run_api};
}

}  // namespace kiansom::cli
