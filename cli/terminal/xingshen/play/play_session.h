// A game in the terminal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/xingshen/record.h"
#include "search/xingshen/coach/levels.h"

namespace kiansom::cli {

struct PlaySettings {
  bool must_call = false;
  std::optional<std::string> save_path;  // written after every move; the caller has checked it
  std::optional<double> seconds;         // for hints and the perfect level
  std::uint64_t seed = 1;
  xingshen::AnalyserOptions analyser;
  Control control;
};

// The record's Black and White tags say who plays: the program, where they name one of its levels.
// Returns when the person quits; a game that is not saved by then is kept in the cache folder.
void play_in_terminal(xingshen::Record record, PlaySettings settings);

}  // namespace kiansom::cli
