#include "cli/terminal/common/conversation.h"

#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"

namespace kiansom::cli {
namespace {

// Neither a slip of the fingers nor a full disk may end the game.
void attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    print_line(voice().styled(say(message_of(error)), "33"));
  }
}

}  // namespace

bool converse(Dialogue& dialogue, LineEditor& editor, const std::vector<Order>& file_orders,
              const std::function<void()>& after_step) {
  const std::atomic<bool>& interrupted = editor.interrupted();
  while (!interrupted) {
    if (dialogue.must_think()) show_status(say("thinking"));
    std::optional<std::string> text = dialogue.proceed();
    clear_status();
    if (!text) {
      const std::optional<std::string> question = dialogue.question();
      if (!question) return true;
      const std::optional<std::string> line = editor.read(*question + "> ");
      if (!line) break;
      text = "";
      attempt([&] { text = hear(dialogue, file_orders, *line, voice()); });
      if (!text) return false;
    }
    if (after_step) attempt(after_step);
    print(*text);
  }
  print("\n");  // the prompt's line is unfinished
  return false;
}

}  // namespace kiansom::cli
