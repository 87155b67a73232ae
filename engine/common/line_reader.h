// Lines that a person types, or that a script pipes in.
#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>

namespace kiansom {

inline constexpr std::size_t kMaxTypedLineBytes = std::size_t{1} << 16;

// Takes LF, CRLF or CR as a line's end, and UTF-16 after a byte-order mark. It never reads past
// the end of a line, so it can hold a conversation.
class LineReader {
 public:
  explicit LineReader(std::FILE* input, std::size_t max_bytes = kMaxTypedLineBytes)
      : input_(input), max_bytes_(max_bytes) {}

  // A line as UTF-8; nothing at the end of the input, or when a signal ends the wait. A line that
  // is too long or is not text is an InputError, and the next call goes on after it.
  std::optional<std::string> next() { return next_line(false); }
  // The same for a protocol, in which a line that is not text is still obeyed as far as it can be.
  std::optional<std::string> next_of_any_bytes() { return next_line(true); }

 private:
  enum class Encoding { kUnknown, kUtf8, kUtf16Little, kUtf16Big };

  std::optional<std::string> next_line(bool takes_any_bytes);
  // One byte, or two of UTF-16; or EOF.
  int next_unit();

  std::FILE* input_;
  std::size_t max_bytes_;
  Encoding encoding_ = Encoding::kUnknown;
  bool after_return_ = false;
  bool skipping_ = false;  // the rest of a line that was too long
};

}  // namespace kiansom
