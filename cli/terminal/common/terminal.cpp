#include "cli/terminal/common/terminal.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace kiansom::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> status_shown = false;

void on_interrupt(int signal_number) {
  if (interrupted.exchange(true) && signal_number == SIGINT) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

bool takes_escape_codes(int descriptor) {
  const char* term = std::getenv("TERM");
  return isatty(descriptor) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

// The program at the pipe's other end may be writing on the same terminal.
bool output_is_piped() {
  struct stat output {};
  return fstat(STDOUT_FILENO, &output) == 0 &&
         (S_ISFIFO(output.st_mode) || S_ISSOCK(output.st_mode));
}

void print_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

void print(std::string_view text) {
  clear_status();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

void warn(std::string_view message) {
  clear_status();
  print_to_stderr(fmt::format("kiansom: {}\n", message));
}

void show_status(std::string_view status) {
  static const bool on_terminal = takes_escape_codes(STDERR_FILENO) && !output_is_piped();
  static const bool logged = is_set("KIANSOM_PROGRESS");
  if (on_terminal) {
    // With wrapping off, a long line is cut at the edge and "\r" still reaches its start.
    print_to_stderr(fmt::format("\r\x1b[?7l{}\x1b[?7h\x1b[K", status));
    status_shown = true;
  } else if (logged) {
    constexpr double kSecondsBetweenLines = 10;
    static Stopwatch since_last_line;
    if (since_last_line.seconds() < kSecondsBetweenLines) return;
    since_last_line = Stopwatch();
    print_to_stderr(fmt::format("{}\n", status));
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
    if (progress.total <= 0) {
      return show_status(fmt::format("{}, {}", progress.task, format_duration(elapsed)));
    }
    const double share = std::min(1.0, progress.done / progress.total);
    show_status(fmt::format("{}: {:.0f}%, about {} left", progress.task, 100 * share,
                            format_duration(std::ceil(elapsed * (1 - share) / share))));
  };
}

std::atomic<bool>& catch_interrupt() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  return interrupted;
}

bool use_colour() {
  static const bool colour = takes_escape_codes(STDOUT_FILENO) && !is_set("NO_COLOR");
  return colour;
}

std::string styled(std::string_view text, std::string_view style) {
  return use_colour() ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

std::string format_count(std::uint64_t count) {
  return fmt::format("{}", fmt::group_digits(count));
}

std::string format_duration(double seconds) {
  if (seconds < 60) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 0);
  const auto whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string format_bytes(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) return fmt::format("{:.1f} GB", size / 1e9);
  if (size >= 1e6) return fmt::format("{:.1f} MB", size / 1e6);
  return fmt::format("{:.1f} kB", size / 1e3);
}

}  // namespace kiansom::cli
