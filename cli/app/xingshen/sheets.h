// What a teacher hands out: the rules, a board, and puzzles with their answers apart.
#pragma once

#include <vector>

#include "cli/app/xingshen/paper.h"
#include "cli/app/xingshen/puzzles.h"

namespace kiansom::cli {

struct Sheets {
  std::vector<Svg> pages;
  std::vector<Svg> answers;
  Json facts = Json::object();  // what is drawn, for programs

  // The pages, and then the answers.
  [[nodiscard]] std::vector<Svg> all() const;
  // The facts, with `pages` and `answer_pages`.
  [[nodiscard]] Json json() const;
};

Sheets rules_sheet(const xingshen::Rules& rules, const Voice& say);
// Large enough for stones or coins.
Sheets board_sheet(const Voice& say);
// Six to a page. The set may not be empty.
Sheets puzzle_sheets(const PuzzleSet& set, const Voice& say);

}  // namespace kiansom::cli
