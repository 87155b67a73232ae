// Errors that can be told in any language. Their what() is English.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <system_error>
#include <utility>

#include "engine/common/message.h"

namespace kiansom {

class Explained {
 public:
  explicit Explained(Message message) : message_(std::move(message)) {}
  [[nodiscard]] const Message& message() const { return message_; }

 private:
  Message message_;
};

// The user can mend this: an illegal move, a bad file, a number out of range. The message names
// the cause. Any other exception is a failure of the machine or of the program.
class InputError : public std::runtime_error, public Explained {
 public:
  explicit InputError(const Message& cause)
      : std::runtime_error(cause.english()), Explained(cause) {}
  // In one language only.
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : InputError(verbatim(fmt::format(format, std::forward<Args>(args)...))) {}
};

template <typename... Args>
InputError bad_input(Wording<sizeof...(Args)> pattern, const Args&... args) {
  return InputError(phrase(pattern, args...));
}

class Failure : public std::runtime_error, public Explained {
 public:
  explicit Failure(const Message& cause) : std::runtime_error(cause.english()), Explained(cause) {}
};

// "ATTEMPT: the system's reason".
class SystemFailure : public std::system_error, public Explained {
 public:
  SystemFailure(std::error_code code, const Message& attempt);
};

// errno, and such a code in words.
std::error_code last_system_error();
Message system_reason(std::error_code code);

// Of any exception, ours or not.
Message message_of(const std::exception& error);

// "PLACE: CAUSE", "line 3: CAUSE" and "FILE, line 3: CAUSE".
template <typename Place>
Message within(const Place& place, const Message& cause) {
  return phrase("{place}: {cause}", place, cause);
}
Message at_line(std::int64_t line, const Message& cause);
Message at_line(std::string_view file, std::int64_t line, const Message& cause);

}  // namespace kiansom
