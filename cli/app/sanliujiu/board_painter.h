// Draws one game's board, at any size, into a box on a page.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "cli/app/common/svg.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "engine/sanliujiu/position.h"

namespace kiansom::cli::sanliujiu {

std::string_view zone_colour(std::size_t zone);

class BoardPainter {
 public:
  // `points` are from cell_points. Keeps references to all three.
  BoardPainter(Svg& svg, const Rules& rules, const std::vector<Point>& points, Xy corner, Xy size);

  void draw_lines(std::string_view colour, double width);
  void draw_cells();
  void draw_labels(const Voice& say);
  // With an arrow on each step, beside the lines so that the way out and the way back both show.
  void draw_route(int seat);
  // Of one seat, or of all.
  void draw_pieces(const Position& position, std::optional<int> only_seat = std::nullopt);

 private:
  using Segment = std::pair<Point, Point>;

  [[nodiscard]] Xy on_page(Point point) const;
  [[nodiscard]] std::optional<Ellipse> ellipse_through(Point from, Point to) const;
  // The straight line, or the arc where both ends lie on one of the drawing's circles.
  [[nodiscard]] std::vector<Xy> track(Point from, Point to) const;
  void draw_tick(Point point, const Paint& paint);

  Svg& svg_;
  const Rules& rules_;
  const std::vector<Point>& points_;
  std::vector<Segment> segments_;
  Xy origin_;
  double scale_ = 1;
  double cell_radius_ = 0;
};

}  // namespace kiansom::cli::sanliujiu
