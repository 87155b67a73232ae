// A board's shapes and labels, in the units of its drawing and so at no particular size.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/app/common/voice.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

struct Box {
  Point low;
  Point high;

  [[nodiscard]] double width() const { return high.x - low.x; }
  [[nodiscard]] double height() const { return high.y - low.y; }
};

struct PlannedCell {
  Point centre;
  double radius = 0;
  std::string label;  // one that found no room beside the cell
};

struct PlannedLabel {
  Point centre;
  double size = 0;
  std::string text;
};

// A cell's marks reach this far out, in radii.
inline constexpr double kCellReach = 1.17;

struct BoardPlan {
  std::vector<PlannedCell> cells;
  std::vector<std::vector<Point>> lines;
  std::vector<PlannedLabel> labels;  // each clear of all lines, cells and other labels
  double spacing = 0;                // between the two nearest cells
  double unit = 0;                   // of all marks: the spacing, unless that is next to nothing
  Box bounds;
};

// A label is as high as `label_share` of the board's longer side, or more, where it has the room.
BoardPlan plan_board(const Rules& rules, const Voice& say, double label_share = 1.0 / 50);

// The straight line, or the arc where both ends lie on one of the drawing's circles. Its number of
// points is odd, so that one lies halfway.
std::vector<Point> track(const Drawing& drawing, Point from, Point to);

// The pairs of cells, from and to, whose line is walked in that direction only.
std::vector<std::pair<CellId, CellId>> one_way_steps(const Rules& rules);

// A piece that is carried home to lay its stones follows no line.
bool is_flight(const Rules& rules, CellId from, CellId to);

}  // namespace kiansom::cli::sanliujiu
