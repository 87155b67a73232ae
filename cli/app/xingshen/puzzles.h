// A set of puzzles, and the same to print.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/fields.h"
#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "search/xingshen/coach/puzzle.h"

namespace kiansom::cli {

struct PuzzleRequest {
  xingshen::Rules rules;
  std::optional<int> depth;  // by default it rises
  int count = 6;
  std::uint64_t seed = 1;
};

PuzzleRequest puzzle_request(const Fields& fields);

struct PuzzleSet {
  PuzzleRequest request;
  std::vector<xingshen::Puzzle> puzzles;

  // False when the set is whole, or `control` is stopped.
  bool add_next(xingshen::PuzzleSetter& setter, const Control& control);
  // "2. Black wins in 3 moves (medium)".
  [[nodiscard]] Message task(std::size_t index) const;
};

std::string puzzles_text(const PuzzleSet& set, const Voice& say);
Json puzzles_json(const PuzzleSet& set);
std::string puzzles_svg(const PuzzleSet& set, const Voice& say);

}  // namespace kiansom::cli
