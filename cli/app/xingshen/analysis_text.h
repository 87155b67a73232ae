// An analysis, for people.
#pragma once

#include <string>

#include "cli/app/common/voice.h"
#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

// "+0.35", "win", "loss in 4".
Message score_words(const xingshen::Variation& line);

Message source_words(xingshen::Source source);
// Where a line's value comes from: "book", "tables", "proof" or "estimate".
Message basis_words(const xingshen::Variation& line);
// "loss (book); 3 replies win", "+0.35 (estimate); 71% to win".
Message standing_words(const xingshen::Variation& line);

// A sentence that says who stands better and how that is known.
Message verdict_words(const xingshen::Game& game, const xingshen::Analysis& analysis);

// "Depth 18, 31,000,000 nodes in 3.00 s (10.3 M a second)."
Message effort_words(const xingshen::Analysis& analysis);

// The board, the verdict, the best move in words, and the lines.
std::string analysis_text(const xingshen::Game& game, const xingshen::Analysis& analysis,
                          const Voice& say);

// The heat map, the verdict, and every move with its reasons.
std::string advice_text(const xingshen::Game& game, const xingshen::Analysis& analysis,
                        const Voice& say);

}  // namespace kiansom::cli
