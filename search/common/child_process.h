#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "search/common/control.h"

namespace kiansom {

// Another program, spoken to in lines. It is ended with this object.
class ChildProcess {
 public:
  enum class Reading : std::uint8_t { kLine, kNothingYet, kClosed };

  // The first word is looked up on the PATH. Throws InputError if it cannot be run.
  explicit ChildProcess(std::vector<std::string> command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Never waits: a program that has gone, or does not listen, shows it by not answering.
  void write_line(const std::string& line) const;
  // Waits for a twentieth of a second at most. A line ends in LF, CRLF or CR, and is cut at 64 KiB.
  Reading read_line(std::string& line);
  // Waits for as long as it takes; nothing once the program has gone.
  std::optional<std::string> next_line() {
    std::string line;
    Reading reading = Reading::kNothingYet;
    while (reading == Reading::kNothingYet) reading = read_line(line);
    return reading == Reading::kLine ? std::optional(line) : std::nullopt;
  }

  // Ends its input, and waits until it has left or `control` has stopped. Without this, it has a
  // fifth of a second.
  void await_exit(const Control& control);

 private:
  void send_more() const;
  // False if the program has closed its output.
  bool receive_more();

  pid_t process_ = 0;
  int to_child_ = -1;
  int childs_input_ = -1;  // held open, so that writing to a dead program raises no SIGPIPE
  int from_child_ = -1;
  mutable std::string unsent_;
  std::string unread_;
  bool after_return_ = false;
};

}  // namespace kiansom
