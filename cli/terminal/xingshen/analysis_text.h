// An analysis, for people.
#pragma once

#include <string>

#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

// "+0.35", "win", "loss in 4".
std::string score_text(const xingshen::Variation& line);

std::string_view source_name(xingshen::Source source);

// A sentence that says who stands better and how that is known.
std::string verdict_text(const xingshen::Game& game, const xingshen::Analysis& analysis);

// "Depth 18, 31,000,000 nodes in 3.00 s (10.3 M a second)."
std::string effort_text(const xingshen::Analysis& analysis);

// The board, the verdict, the best move in words, and the lines.
std::string analysis_text(const xingshen::Game& game, const xingshen::Analysis& analysis);

// Writes the analysis's notes to standard error.
void warn_of_notes(const xingshen::Analysis& analysis);

}  // namespace kiansom::cli
