#include "cli/terminal/common/terminal.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/printable.h"

namespace kiansom::cli {
namespace {

std::atomic<bool> stops_by_flag = false;
std::atomic<bool> interrupted = false;
std::atomic<bool> status_shown = false;

void on_signal(int number) {
  const bool insists = interrupted.exchange(true) && number == SIGINT;
  if (stops_by_flag && !insists && number != SIGQUIT) return;
  abandon_drafts();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

// Without SA_RESTART, so that a read of the keyboard or of a pipe does not go on waiting.
void handle(int number) {
  struct sigaction action {};
  action.sa_handler = on_signal;
  sigaction(number, &action, nullptr);
}

bool takes_escape_codes(int descriptor) {
  return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

// The program at the pipe's other end may be writing on the same terminal.
bool output_is_piped() {
  struct stat output {};
  return fstat(STDOUT_FILENO, &output) == 0 &&
         (S_ISFIFO(output.st_mode) || S_ISSOCK(output.st_mode));
}

void print_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

// Messages and tables have cleaned what users wrote. This is for whatever went round them.
std::string fit_for_output(std::string_view text) {
  constexpr std::string_view kStyleStart = "\x1b[";
  std::string fit;
  while (voice().colour) {
    const std::size_t start = text.find(kStyleStart);
    if (start == text.npos) break;
    const std::size_t end = text.find_first_not_of("0123456789;", start + kStyleStart.size());
    if (end == text.npos) break;
    const std::string_view code = text.substr(start, end - start);
    fit += printable_lines(text.substr(0, start));
    fit += text[end] == 'm' ? std::string(code) : printable(code);
    text.remove_prefix(end);
  }
  return fit + printable_lines(text);
}

}  // namespace

void print(std::string_view result) {
  const std::string text = fit_for_output(result);
  clear_status();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw SystemFailure(last_system_error(), phrase("cannot write the output"));
  }
}

void warn(std::string_view message, std::string_view details) {
  clear_status();
  print_to_stderr(fmt::format("kiansom: {}\n{}", printable(message), printable_lines(details)));
}

void show_status(std::string_view status) {
  static const bool on_terminal = takes_escape_codes(STDERR_FILENO) && !output_is_piped();
  static const bool logged = !environment("KIANSOM_PROGRESS").empty();
  if (on_terminal) {
    // With wrapping off, a long line is cut at the edge and "\r" still reaches its start.
    print_to_stderr(fmt::format("\r\x1b[?7l{}\x1b[?7h\x1b[K", printable(status)));
    status_shown = true;
  } else if (logged) {
    constexpr double kSecondsBetweenLines = 10;
    static Stopwatch since_last_line;
    if (since_last_line.seconds() < kSecondsBetweenLines) return;
    since_last_line = Stopwatch();
    print_to_stderr(fmt::format("{}\n", printable(status)));
  }
}

void clear_status() {
  if (status_shown.exchange(false)) print_to_stderr("\r\x1b[K");
}

std::function<void(const Progress&)> progress_printer() {
  constexpr double kSecondsBetweenUpdates = 0.2;
  return [clock = Stopwatch(), shown_at = 0.0](const Progress& progress) mutable {
    const double elapsed = clock.seconds();
    if (progress.done == 0 && progress.total > 0) {  // a new task: time it from here
      clock = Stopwatch();
      shown_at = 0;
      return;
    }
    if (elapsed - shown_at < kSecondsBetweenUpdates) return;
    shown_at = elapsed;
    const Message task = progress.words.empty() ? prose(progress.task) : progress.words;
    if (progress.total <= 0) {
      return show_status(say("{task}, {time}", task, duration_words(elapsed)));
    }
    const double share = std::min(1.0, progress.done / progress.total);
    show_status(say("{task}: {share}, about {time} left", task, format_percent(share, 0),
                    duration_words(std::ceil(elapsed * (1 - share) / share))));
  };
}

std::atomic<bool>& catch_interrupt() {
  stops_by_flag = true;
  guard_drafts();
  handle(SIGINT);  // which a script's background jobs begin by ignoring
  handle(SIGTERM);
  return interrupted;
}

void guard_drafts() {
  for (const int number : {SIGHUP, SIGQUIT, SIGINT, SIGTERM}) {
    struct sigaction present {};
    sigaction(number, nullptr, &present);
    if (present.sa_handler != SIG_IGN) handle(number);  // nohup is obeyed
  }
}

bool use_colour() { return takes_escape_codes(STDOUT_FILENO) && environment("NO_COLOR").empty(); }

std::string environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

}  // namespace kiansom::cli
