#include "cli/terminal/common/line_editor.h"

#include <histedit.h>
#include <unistd.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>

#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

char* prompt_of(EditLine* editor) {
  void* prompt = nullptr;
  el_get(editor, EL_CLIENTDATA, &prompt);
  return static_cast<std::string*>(prompt)->data();
}

}  // namespace

LineEditor::LineEditor() : interrupted_(catch_interrupt()) {
  constexpr int kLinesRemembered = 500;
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return;
  // In the C locale libedit drops every byte of a Chinese character.
  std::setlocale(LC_CTYPE, "");
  if (MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");
  editor_ = el_init("kiansom", stdin, stdout, stderr);
  if (editor_ == nullptr) return;
  history_ = history_init();
  HistEvent event;
  history(history_, &event, H_SETSIZE, kLinesRemembered);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_HIST, history, history_);
  el_set(editor_, EL_CLIENTDATA, &prompt_);
  el_set(editor_, EL_PROMPT, prompt_of);
  el_source(editor_, nullptr);
}

LineEditor::~LineEditor() {
  if (editor_ == nullptr) return;
  el_end(editor_);
  history_end(history_);
}

std::optional<std::string> LineEditor::read(const std::string& prompt) {
  if (interrupted_) return std::nullopt;
  prompt_ = prompt;
  const std::optional<std::string> line = editor_ != nullptr ? read_edited() : read_plain();
  if (!line || interrupted_) return std::nullopt;
  return std::string(trim(*line));
}

std::optional<std::string> LineEditor::read_edited() {
  int length = 0;
  const char* line = el_gets(editor_, &length);
  if (line == nullptr) return std::nullopt;
  HistEvent event;
  if (!trim(line).empty()) history(history_, &event, H_ENTER, line);
  return line;
}

std::optional<std::string> LineEditor::read_plain() {
  print(prompt_);
  std::optional<std::string> line = "";
  try {
    line = plain_input_.next();
  } catch (const InputError& error) {
    warn(say(error.message()));
  }
  if (line && isatty(STDIN_FILENO) == 0) print("\n");
  return line;
}

}  // namespace kiansom::cli
