#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "engine/common/line_reader.h"

struct editline;
struct history;

namespace kiansom::cli {

// Reads standard input a line at a time: in a terminal, with editing and history.
class LineEditor {
 public:
  LineEditor();
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // Nothing at the end of the input, or once Ctrl-C has been pressed.
  std::optional<std::string> read(const std::string& prompt);
  [[nodiscard]] const std::atomic<bool>& interrupted() const { return interrupted_; }

 private:
  std::optional<std::string> read_edited();
  std::optional<std::string> read_plain();

  const std::atomic<bool>& interrupted_;
  std::string prompt_;
  LineReader plain_input_{stdin};
  ::editline* editor_ = nullptr;  // null without a terminal
  ::history* history_ = nullptr;
};

}  // namespace kiansom::cli
