#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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
  // Waits for a twentieth of a second at most.
  Reading read_line(std::string& line);
  // Waits for as long as it takes; nothing once the program has gone.
  std::optional<std::string> next_line() {
    std::string line;
    Reading reading = Reading::kNothingYet;
    while (reading == Reading::kNothingYet) reading = read_line(line);
    return reading == Reading::kLine ? std::optional(line) : std::nullopt;
  }

 private:
  pid_t process_ = 0;
  int socket_ = -1;
  std::string unread_;
};

}  // namespace kiansom
