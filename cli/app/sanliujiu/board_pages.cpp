#include "cli/app/sanliujiu/board_pages.h"

#include <algorithm>
#include <tuple>

#include "cli/app/sanliujiu/board_key.h"
#include "cli/app/sanliujiu/board_painter.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "engine/common/error.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr int kMostPages = 16;
constexpr double kPageMargin = 7 * kPixelsPerMillimetre;
constexpr double kTitleHeight = 40;
constexpr double kKeyGap = 10;

// One poster, cut into pages: the title, the board, and under it the key.
struct Tiling {
  Paper paper;
  Xy page;
  int columns;
  int rows;
  double key_height = 0;

  [[nodiscard]] int pages() const { return columns * rows; }
  [[nodiscard]] Xy tile() const { return {page.x - 2 * kPageMargin, page.y - 2 * kPageMargin}; }
  [[nodiscard]] Xy board() const {
    return {tile().x * columns, tile().y * rows - kTitleHeight - kKeyGap - key_height};
  }
  [[nodiscard]] double cell_millimetres(const BoardPlan& plan) const {
    return plan.spacing * scale_to_fit(plan, board()) / kPixelsPerMillimetre;
  }
};

std::vector<Tiling> tilings_on(Paper paper, const Rules& rules, const Voice& say) {
  const double narrow = (paper == Paper::kA4 ? 210 : 297) * kPixelsPerMillimetre;
  const double wide = (paper == Paper::kA4 ? 297 : 420) * kPixelsPerMillimetre;
  std::vector<Tiling> tilings;
  for (const Xy page : {Xy{narrow, wide}, Xy{wide, narrow}}) {
    const double key_height = BoardKey(rules, page.x - 2 * kPageMargin, say).height();
    for (int columns = 1; columns <= kMostPages; ++columns) {
      for (int rows = 1; rows * columns <= kMostPages; ++rows) {
        tilings.push_back({paper, page, columns, rows, key_height});
      }
    }
  }
  return tilings;
}

Tiling best_tiling(const Rules& rules, const BoardPlan& plan, std::optional<Paper> paper,
                   const Voice& say) {
  constexpr double kRounding = 0.05;  // of coordinates, when they are written
  std::vector<Tiling> tilings;
  for (const Paper each : {Paper::kA4, Paper::kA3}) {
    if (paper.value_or(each) != each) continue;
    std::ranges::copy_if(
        tilings_on(each, rules, say), std::back_inserter(tilings), [&](const Tiling& tiling) {
          return tiling.cell_millimetres(plan) >= kLeastCellMillimetres + kRounding;
        });
  }
  if (tilings.empty()) {
    throw bad_input(
        "cells {size} mm apart would need more than {limit} pages; use larger paper, or space the "
        "points of the drawing more evenly",
        kLeastCellMillimetres, kMostPages);
  }
  return std::ranges::min(tilings, {}, [&](const Tiling& tiling) {
    return std::tuple(tiling.pages(), tiling.paper, -tiling.cell_millimetres(plan));
  });
}

// Blanks the margins, and marks the edges that join another page.
void frame_tile(Svg& svg, const Tiling& tiling, int column, int row, const Voice& say) {
  const double width = tiling.page.x;
  const double height = tiling.page.y;
  svg.rectangle({0, 0}, tiling.page, {.stroke = palette::kPaper, .stroke_width = 2 * kPageMargin});
  const Paint cut{.stroke = palette::kMuted, .stroke_width = 0.6, .dashes = "6 4"};
  const auto across = [&](double y) { svg.line({0, y}, {width, y}, cut); };
  const auto down = [&](double x) { svg.line({x, 0}, {x, height}, cut); };
  if (row > 0) across(kPageMargin);
  if (row + 1 < tiling.rows) across(height - kPageMargin);
  if (column > 0) down(kPageMargin);
  if (column + 1 < tiling.columns) down(width - kPageMargin);
  svg.text({kPageMargin + 8, kPageMargin - 7},
           say("Row {row} of {rows}, column {column} of {columns}. Cut along the dashes, and join.",
               row + 1, tiling.rows, column + 1, tiling.columns),
           {.size = 9, .colour = palette::kMuted});
}

}  // namespace

BoardPages board_pages(const Rules& rules, std::optional<Paper> paper, const Voice& say) {
  const BoardPlan plan = plan_board(rules, say);
  const Tiling tiling = best_tiling(rules, plan, paper, say);
  const Xy tile = tiling.tile();
  const BoardKey key(rules, tile.x, say);
  const std::string title = say(game_title(rules));
  BoardPages board{.paper = tiling.paper, .cell_millimetres = tiling.cell_millimetres(plan)};
  for (int page = 0; page < tiling.pages(); ++page) {
    const int column = page % tiling.columns;
    const int row = page / tiling.columns;
    const Xy corner = {kPageMargin - column * tile.x, kPageMargin - row * tile.y};
    Svg svg(tiling.page.x, tiling.page.y, title, Medium::kPrint);
    if (page == 0) draw_title(svg, title, {corner.x + tile.x / 2, corner.y + 17}, tile.x);
    BoardPainter(svg, rules, plan, {corner.x, corner.y + kTitleHeight}, tiling.board())
        .draw_board();
    if (column == 0 && row + 1 == tiling.rows) {
      key.draw(svg, {kPageMargin, kPageMargin + tile.y - key.height()});
    }
    if (tiling.pages() > 1) frame_tile(svg, tiling, column, row, say);
    board.pages.push_back(svg.document());
  }
  return board;
}

}  // namespace kiansom::cli::sanliujiu
