#include "engine/common/error.h"

#include <cerrno>
#include <filesystem>
#include <new>

namespace kiansom {

SystemFailure::SystemFailure(std::error_code code, const Message& attempt)
    : std::system_error(code, attempt.english()), Explained(within(attempt, system_reason(code))) {}

std::error_code last_system_error() { return {errno, std::generic_category()}; }

// The C library has its own translations only where its locales are installed.
Message system_reason(std::error_code code) {
  switch (static_cast<std::errc>(code.default_error_condition().value())) {
    using enum std::errc;
    case no_such_file_or_directory: return phrase("No such file or directory");
    case permission_denied: return phrase("Permission denied");
    case operation_not_permitted: return phrase("Operation not permitted");
    case is_a_directory: return phrase("Is a directory");
    case not_a_directory: return phrase("Not a directory");
    case file_exists: return phrase("File exists");
    case filename_too_long: return phrase("File name too long");
    case file_too_large: return phrase("File too large");
    case no_space_on_device: return phrase("No space left on device");
    case read_only_file_system: return phrase("Read-only file system");
    case too_many_symbolic_link_levels: return phrase("Too many levels of symbolic links");
    case bad_file_descriptor: return phrase("Bad file descriptor");
    case interrupted: return phrase("Interrupted");
    case io_error: return phrase("Input/output error");
    case not_enough_memory: return phrase("Cannot allocate memory");
    case resource_unavailable_try_again: return phrase("Resource temporarily unavailable");
    default: return phrase("{reason} (system error {number})", code.message(), code.value());
  }
}

Message message_of(const std::exception& error) {
  if (const auto* ours = dynamic_cast<const Explained*>(&error)) return ours->message();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return phrase("out of memory");
  if (const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&error)) {
    return within(file->path1().string(), system_reason(file->code()));
  }
  return verbatim(error.what());
}

Message at_line(std::int64_t line, const Message& cause) {
  return phrase("line {line}: {cause}", line, cause);
}

Message at_line(std::string_view file, std::int64_t line, const Message& cause) {
  if (file.empty()) return at_line(line, cause);  // the text came in a request
  return phrase("{file}, line {line}: {cause}", file, line, cause);
}

}  // namespace kiansom
