// Standard output, standard error and Ctrl-C.
#pragma once

#include <fmt/core.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "cli/app/common/json.h"
#include "cli/app/common/numbers.h"
#include "cli/terminal/common/language.h"
#include "search/common/control.h"

namespace kiansom::cli {

// Writes a result to standard output at once. Throws when it cannot be written. Of all controls
// only tabs, line ends and the voice's colours get through.
void print(std::string_view result);

inline void print_line(std::string_view text) { print(std::string(text) + "\n"); }

template <typename... Args>
requires(sizeof...(Args) > 0) void print_line(fmt::format_string<Args...> format, Args&&... args) {
  print(fmt::format(format, std::forward<Args>(args)...) + "\n");
}

inline void print_json(const Json& json) { print(json_text(json) + "\n"); }

// Writes "kiansom: MESSAGE" to standard error as one line, and then any `details`.
void warn(std::string_view message, std::string_view details = "");
inline void warn_of(const std::vector<Message>& remarks) {
  for (const Message& remark : remarks) warn(say(remark));
}

// Replaces the one line of live status on standard error. Silent when that is no terminal or the
// output is piped, unless KIANSOM_PROGRESS is set: then a log gets a line every ten seconds.
void show_status(std::string_view status);
void clear_status();

// Shows progress as the status line, with the share done and the time left.
std::function<void(const Progress&)> progress_printer();

// From now on Ctrl-C, SIGTERM and a closed window (SIGHUP) set the returned flag, and end a wait
// for input. A second Ctrl-C ends the program.
std::atomic<bool>& catch_interrupt();
// From now on a signal that ends the program first removes the drafts of its files.
void guard_drafts();

// Whether standard output is a terminal, and not a dumb one, and NO_COLOR is unset.
bool use_colour();

// Empty when it is not set.
std::string environment(const char* variable);

}  // namespace kiansom::cli
