// A game's session, told in words: typed lines go in and text comes out. It never waits, so that
// one loop in a front end can drive any game.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/voice.h"

namespace kiansom::cli {

// A word that may be typed at any prompt, in place of an answer.
struct Order {
  // A `term("order", ...)`. It is understood in every language.
  Message name;
  Message help;
  // Returns what to show. The operand keeps its case and width.
  std::function<std::string(const std::string& operand)> obey;
  Message operand;  // what the help calls it; empty if it takes none
};

// Each text is whole lines, or empty. An InputError leaves the game as it was.
class Dialogue {
 public:
  virtual ~Dialogue() = default;

  // Takes one step that needs nobody, such as the program's move. Nothing when none is due.
  virtual std::optional<std::string> proceed() = 0;
  // Whether that step is a search, which a person may have to wait for.
  [[nodiscard]] virtual bool must_think() const { return false; }
  // What is then asked, or nothing when the dialogue is over.
  [[nodiscard]] virtual std::optional<std::string> question() const = 0;
  virtual std::string answer(const std::string& line) = 0;

  // Answers that the help shows, each with its meaning.
  [[nodiscard]] virtual std::vector<std::pair<std::string, Message>> examples() const { return {}; }
  virtual std::vector<Order> orders() = 0;
};

// The one reader of typed lines: help, quit, an order, or else an answer. Nothing for quit.
std::optional<std::string> hear(Dialogue& dialogue, const std::vector<Order>& more_orders,
                                const std::string& line, const Voice& say);

}  // namespace kiansom::cli
