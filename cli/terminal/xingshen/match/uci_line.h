// What the lines sent to `kiansom uci` mean. As the protocol asks, a word that means nothing is
// skipped; `Skipped` tells of each. Notes and errors are in English, as the protocol is.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/common/error.h"
#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

inline constexpr std::size_t kMaxUciLineBytes = std::size_t{1} << 20;

Message unknown_uci_word(std::string_view problem, std::string_view word,
                         const std::vector<std::string>& known);

// For one line, of which only the first few notes are told.
class Skipped {
 public:
  explicit Skipped(std::function<void(const Message&)> tell) : tell_(std::move(tell)) {}

  void add(const Message& note);
  void add_unknown(std::string_view problem, std::string_view word,
                   const std::vector<std::string>& known);

 private:
  std::function<void(const Message&)> tell_;
  int notes_left_ = 3;
};

struct UciLine {
  std::string command;  // in lower case; empty for a blank line
  std::vector<std::string>
      words;          // after it, in lower case; for `setoption` as sent, up to "value"
  std::string value;  // of `setoption`, as it was sent
};
// Throws InputError for a line with words but no command.
UciLine split_uci_line(const std::string& line, Skipped& skipped);

// Throws InputError for a bad position or an illegal move.
xingshen::Game uci_position(const xingshen::Rules& rules, std::span<const std::string> words,
                            Skipped& skipped);

struct UciGo {
  xingshen::Limits limits;  // none only if it is infinite
  bool is_infinite = false;
  bool ponders = false;
  bool seeks_mate = false;
  std::vector<xingshen::Move> only_moves;
};
// Any words at all ask for some search.
UciGo uci_go(const xingshen::Game& game, std::span<const std::string> words, Skipped& skipped);

std::string uci_option_name(std::span<const std::string> words);

}  // namespace kiansom::cli
