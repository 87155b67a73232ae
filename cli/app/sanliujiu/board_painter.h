// Draws one game's board, at any size, into a box on a page. No mark differs by colour alone.
#pragma once

#include <optional>
#include <vector>

#include "cli/app/common/svg.h"
#include "cli/app/sanliujiu/board_plan.h"
#include "engine/sanliujiu/position.h"

namespace kiansom::cli::sanliujiu {

// Each seat has a shape as well as a colour.
void draw_seat_mark(Svg& svg, int seat, Xy at, double radius);
// A cell of the nth zone has n dots on its rim.
void draw_cell(Svg& svg, Xy at, double radius, std::optional<std::size_t> zone);
// Goes round a cell of that radius.
void draw_goal_ring(Svg& svg, Xy at, double radius);

// The pixels to a unit of the plan at which it fills a box.
double scale_to_fit(const BoardPlan& plan, Xy size);

class BoardPainter {
 public:
  // Keeps references to the first three.
  BoardPainter(Svg& svg, const Rules& rules, const BoardPlan& plan, Xy corner, Xy size);

  // The lines with their arrows, the cells with the numbers of the steps, and the labels.
  void draw_board();
  // On faint lines, with an arrow on each step, to one side so that the ways out and back both
  // show.
  void draw_route(int seat);
  void draw_pieces(const Position& position);

 private:
  [[nodiscard]] Xy on_page(Point point) const;
  [[nodiscard]] std::vector<Xy> on_page(const std::vector<Point>& points) const;
  [[nodiscard]] std::vector<Xy> way_between(CellId from, CellId to) const;
  void draw_lines(const Paint& paint);
  void draw_arrows();
  void draw_cells();

  Svg& svg_;
  const Rules& rules_;
  const BoardPlan& plan_;
  double scale_;
  Xy origin_;
};

}  // namespace kiansom::cli::sanliujiu
