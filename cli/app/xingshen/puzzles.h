// A set of puzzles, and all that is said about them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/fields.h"
#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "search/xingshen/analysis/ideas.h"
#include "search/xingshen/coach/puzzle.h"

namespace kiansom::cli {

struct PuzzleRequest {
  xingshen::Rules rules;
  bool placing = false;
  std::optional<xingshen::IdeaKind> theme;  // of placing puzzles only
  std::optional<int> depth;                 // the difficulty; by default it rises
  int count = 6;
  std::uint64_t seed = 1;
};

// The fields that puzzle_request reads.
std::vector<std::string> puzzle_fields();
PuzzleRequest puzzle_request(const Fields& fields);

// The values of a field: each has a name, which no language changes, and words.
using NamedChoices = std::vector<std::pair<std::string, Message>>;
NamedChoices difficulty_choices();
NamedChoices theme_choices();

struct PuzzleSet {
  PuzzleRequest request;
  std::vector<xingshen::Puzzle> puzzles;
  bool ran_out = false;

  // False when the set is whole, no other is found, or `control` is stopped.
  bool add_next(xingshen::PuzzleSetter& setter, const Control& control);
  // A sentence that holds for them all.
  [[nodiscard]] Message instruction() const;
  // "2. Black wins in 3 moves (medium)".
  [[nodiscard]] Message task(std::size_t index) const;
  // Empty unless it ran out.
  [[nodiscard]] Message shortfall() const;
};

PuzzleSet whole_puzzle_set(PuzzleRequest request, const xingshen::AnalyserOptions& options,
                           const Control& control);

// Where to look for `best`, without giving it away.
Message hint_for(const xingshen::Game& game, xingshen::Move best);
// Whether a first move solves the puzzle, and why.
Message verdict_on(const xingshen::Puzzle& puzzle, xingshen::Move move);
// The verdict on the solution, with its twins.
Message solution_words(const xingshen::Puzzle& puzzle);
// "Themes: block, forced reply."; empty if it has none.
Message themes_words(const xingshen::Puzzle& puzzle);

std::string puzzles_text(const PuzzleSet& set, const Voice& say);
Json puzzles_json(const PuzzleSet& set, const Voice& say);

}  // namespace kiansom::cli
