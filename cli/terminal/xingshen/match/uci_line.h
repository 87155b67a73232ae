// What the lines sent to `kiansom uci` mean. These throw InputError for a line that is wrong,
// in English, as the protocol is.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/common/error.h"
#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

inline constexpr std::size_t kMaxUciLineBytes = std::size_t{1} << 20;

InputError unknown_uci_word(std::string_view problem, std::string_view word,
                            const std::vector<std::string>& known);

struct UciLine {
  std::string command;  // in lower case; empty for a blank line
  std::vector<std::string> words;
};
UciLine split_uci_line(const std::string& line);

xingshen::Game uci_position(const xingshen::Rules& rules, std::span<const std::string> words);

// No limits at all for `go infinite` and a bare `go`.
xingshen::Limits uci_limits(std::span<const std::string> words, xingshen::Side mover);

struct UciOption {
  std::string name;
  std::string value;
};
UciOption uci_option(std::span<const std::string> words);

}  // namespace kiansom::cli
