#include "engine/common/line_reader.h"

#include <utility>

#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom {

std::optional<std::string> LineReader::next_line(bool takes_any_bytes) {
  std::string bytes;
  for (int unit = next_unit(); unit != EOF || !bytes.empty(); unit = next_unit()) {
    if (std::exchange(after_return_, unit == '\r') && unit == '\n') continue;
    if (unit == EOF || unit == '\r' || unit == '\n') {
      if (std::exchange(skipping_, false)) continue;
      try {
        // Only the first line came with a mark, and it speaks for all.
        return decode_text((encoding_ == Encoding::kUtf8 ? "\xEF\xBB\xBF" : "\xFE\xFF") + bytes);
      } catch (const InputError&) {
        if (takes_any_bytes) return bytes;
        throw bad_input("the line is not UTF-8 text");
      }
    }
    if (skipping_) continue;
    if (encoding_ != Encoding::kUtf8) bytes += static_cast<char>(unit >> 8);
    bytes += static_cast<char>(unit);
    if (bytes.size() > max_bytes_) {
      skipping_ = true;
      throw bad_input("the line is longer than the limit of {limit} bytes", max_bytes_);
    }
  }
  return std::nullopt;
}

int LineReader::next_unit() {
  // A terminal would wait for more after Ctrl-D or Ctrl-C.
  if (std::feof(input_) != 0 || std::ferror(input_) != 0) return EOF;
  const int first = std::getc(input_);
  if (encoding_ == Encoding::kUnknown) {
    encoding_ = Encoding::kUtf8;
    if (first != 0xFF && first != 0xFE) return first;
    const int second = std::getc(input_);
    if (first + second != 0xFF + 0xFE) {
      std::ungetc(second, input_);
      return first;
    }
    encoding_ = first == 0xFF ? Encoding::kUtf16Little : Encoding::kUtf16Big;
    return next_unit();
  }
  if (encoding_ == Encoding::kUtf8 || first == EOF) return first;
  const int second = std::getc(input_);
  if (second == EOF) return EOF;
  return encoding_ == Encoding::kUtf16Big ? first << 8 | second : second << 8 | first;
}

}  // namespace kiansom
