#include "cli/app/sanliujiu/board_plan.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <set>

#include "cli/app/sanliujiu/board_layout.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/layers.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

Box box_around(Point centre, double half_width, double half_height) {
  return {{centre.x - half_width, centre.y - half_height},
          {centre.x + half_width, centre.y + half_height}};
}

Box joined(const Box& a, const Box& b) {
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

double distance(const Box& box, Point point) {
  return distance(point, {std::clamp(point.x, box.low.x, box.high.x),
                          std::clamp(point.y, box.low.y, box.high.y)});
}

bool overlaps(const Box& a, const Box& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

bool crosses(const Box& box, Point from, Point to) {
  if (!overlaps(box, joined({from, from}, {to, to}))) return false;
  const auto side = [&](double x, double y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  };
  const auto [least, most] =
      std::minmax({side(box.low.x, box.low.y), side(box.low.x, box.high.y),
                   side(box.high.x, box.low.y), side(box.high.x, box.high.y)});
  return least <= 0 && most >= 0;
}

std::vector<Point> arc(const Ellipse& ellipse, double from, double sweep) {
  const int pieces = 2 * (1 + static_cast<int>(std::abs(sweep) * 8));
  std::vector<Point> points;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = from + sweep * i / pieces;
    points.push_back({ellipse.centre.x + ellipse.radii.x * std::cos(angle),
                      ellipse.centre.y + ellipse.radii.y * std::sin(angle)});
  }
  return points;
}

// Where a point lies when the ellipse is made the unit circle.
Point normalised(const Ellipse& ellipse, Point point) {
  return {(point.x - ellipse.centre.x) / ellipse.radii.x,
          (point.y - ellipse.centre.y) / ellipse.radii.y};
}

const Ellipse* ellipse_through(const Drawing& drawing, Point from, Point to) {
  for (const Ellipse& ellipse : drawing.circles) {
    const auto lies_on = [&](Point p) {
      return std::abs(distance(normalised(ellipse, p), Point()) - 1) < 0.01;
    };
    if (lies_on(from) && lies_on(to)) return &ellipse;
  }
  return nullptr;
}

// A cell with many steps to show takes a larger share of the way to its neighbours.
std::vector<double> cell_weights(const Rules& rules) {
  std::vector<std::set<std::size_t>> steps(rules.cells.size());
  for (const Seat& seat : rules.seats) {
    for (std::size_t index = 0; index + rules.lay < seat.route.size(); ++index) {
      steps[seat.route[index].cell].insert(index);
    }
  }
  std::vector<double> weights(steps.size());
  std::ranges::transform(steps, weights.begin(), [](const std::set<std::size_t>& own) {
    return std::min(1.4, 0.9 + 0.1 * static_cast<double>(own.size()));
  });
  return weights;
}

void plan_cells(const Rules& rules, BoardPlan& plan) {
  constexpr double kCovered = 0.78;  // of the way between two cells; the rest shows an arrow
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  const std::vector<Point> points = cell_points(rules);
  const std::vector<double> weights = cell_weights(rules);
  plan.bounds = {points.front(), points.front()};
  plan.spacing = points.size() == 1 ? 1 : kEndless;
  for (std::size_t id = 0; id < points.size(); ++id) {
    double radius = kEndless;
    for (std::size_t other = 0; other < points.size(); ++other) {
      if (other == id) continue;
      const double apart = distance(points[id], points[other]);
      plan.spacing = std::min(plan.spacing, apart);
      radius = std::min(radius, kCovered * apart * weights[id] / (weights[id] + weights[other]));
    }
    plan.cells.push_back({points[id], radius});
    plan.bounds = joined(plan.bounds, {points[id], points[id]});
  }
  plan.unit = std::max({plan.spacing, plan.bounds.width() / 150, plan.bounds.height() / 150, 1e-3});
  for (PlannedCell& cell : plan.cells) {
    cell.radius = std::clamp(cell.radius, 0.3 * plan.unit, 0.52 * plan.unit);
  }
}

void plan_lines(const Rules& rules, BoardPlan& plan) {
  const Drawing& drawing = rules.drawing;
  const auto add = [&](Point from, Point to) {
    if (ellipse_through(drawing, from, to) == nullptr) plan.lines.push_back({from, to});
  };
  for (const auto& [from, to] : board_edges(rules)) {
    if (!is_flight(rules, from, to)) add(plan.cells[from].centre, plan.cells[to].centre);
  }
  for (const std::vector<std::string>& line : drawing.lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      add(drawing.points.at(line[i - 1]), drawing.points.at(line[i]));
    }
  }
  const std::size_t straight = plan.lines.size();
  for (const std::string& tick : drawing.ticks) {
    const Point at = drawing.points.at(tick);
    for (std::size_t i = 0; i < straight; ++i) {
      const Point from = plan.lines[i].front();
      const Point to = plan.lines[i].back();
      const double length = distance(from, to);
      if (length == 0 || distance(from, at) + distance(at, to) > length + 1e-3) continue;
      const double reach = 0.68 * plan.unit / length;
      const Point across = {(from.y - to.y) * reach, (to.x - from.x) * reach};
      plan.lines.push_back(
          {{at.x - across.x, at.y - across.y}, {at.x + across.x, at.y + across.y}});
      break;
    }
  }
  for (const Ellipse& circle : drawing.circles) plan.lines.push_back(arc(circle, 0, kFullTurn));
}

// Tries places ever further from a label's point until one is clear.
class LabelPlacer {
 public:
  LabelPlacer(BoardPlan& plan, double share)
      : plan_(plan),
        size_(std::max(
            {0.4 * plan.unit, share * plan.bounds.width(), share * plan.bounds.height()})) {}

  void place(Point point, PlannedCell* cell, const std::string& text) {
    constexpr int kWidestInside = 6;
    const double radius = cell != nullptr ? kCellReach * cell->radius : 0;
    for (const double size : {size_, 0.8 * size_}) {
      if (cell == nullptr && takes({point, size, text}, nullptr)) return;
      for (const double gap : {0.03, 0.15, 0.3}) {
        if (takes_a_place_round({point, size, text}, radius + gap * plan_.unit, cell)) return;
      }
    }
    if (cell != nullptr && cell->label.empty() && display_width(text) <= kWidestInside) {
      cell->label = text;
      return;
    }
    for (double gap = 0.5 * plan_.unit; work_left_ > 0; gap *= 1.4) {
      if (takes_a_place_round({point, size_, text}, radius + gap, nullptr)) return;
    }
    take({{point.x, point.y + radius + size_}, size_, text});
  }

 private:
  static Box box_of(const PlannedLabel& label, double room) {
    return box_around(label.centre, 0.28 * label.size * display_width(label.text) + room,
                      0.55 * label.size + room);
  }

  bool takes_a_place_round(const PlannedLabel& label, double reach, const PlannedCell* own) {
    const Box box = box_of(label, 0);
    for (const int sixteenth : {2, 6, 0, 8, 14, 10, 4, 12, 1, 7, 15, 9, 3, 5, 13, 11}) {
      const auto offset = [&](double along, double extent) {
        return along * reach + std::clamp(1.5 * along, -1.0, 1.0) * extent / 2;
      };
      const double angle = kFullTurn * sixteenth / 16;
      const Point centre = {label.centre.x + offset(std::cos(angle), box.width()),
                            label.centre.y + offset(std::sin(angle), box.height())};
      if (takes({centre, label.size, label.text}, own)) return true;
    }
    return false;
  }

  // A cell's label must be nearer to it than to any other.
  bool takes(const PlannedLabel& label, const PlannedCell* own) {
    if (work_left_ <= 0) return false;
    work_left_ -= std::ssize(plan_.cells) + std::ssize(plan_.lines) + std::ssize(plan_.labels);
    const Box text = box_of(label, 0);
    const Box roomy = box_of(label, 0.1 * plan_.unit);  // clear of the arrows too
    const auto touches_cell = [&](const PlannedCell& cell) {
      const double apart = distance(text, cell.centre);
      return apart < kCellReach * cell.radius ||
             (own != nullptr && apart < distance(text, own->centre) + 0.1 * plan_.unit &&
              &cell != own);
    };
    const auto touches_line = [&](const std::vector<Point>& line) {
      return std::ranges::adjacent_find(
                 line, [&](Point a, Point b) { return crosses(roomy, a, b); }) != line.end();
    };
    const auto touches_label = [&](const PlannedLabel& other) {
      return overlaps(roomy, box_of(other, 0));
    };
    if (std::ranges::any_of(plan_.cells, touches_cell) ||
        std::ranges::any_of(plan_.lines, touches_line) ||
        std::ranges::any_of(plan_.labels, touches_label)) {
      return false;
    }
    take(label);
    return true;
  }

  void take(const PlannedLabel& label) {
    plan_.labels.push_back(label);
    plan_.bounds = joined(plan_.bounds, box_of(label, 0));
  }

  BoardPlan& plan_;
  double size_;
  std::ptrdiff_t work_left_ = 5'000'000;  // a drawing at the limits must not take minutes
};

}  // namespace

std::vector<Point> track(const Drawing& drawing, Point from, Point to) {
  const Ellipse* ellipse = ellipse_through(drawing, from, to);
  if (ellipse == nullptr) return {from, {(from.x + to.x) / 2, (from.y + to.y) / 2}, to};
  const auto angle = [&](Point p) {
    return std::atan2(normalised(*ellipse, p).y, normalised(*ellipse, p).x);
  };
  return arc(*ellipse, angle(from), std::remainder(angle(to) - angle(from), kFullTurn));
}

bool is_flight(const Rules& rules, CellId from, CellId to) {
  return rules.lay > 0 && std::ranges::any_of(rules.seats, [&](const Seat& seat) {
           const Step& end = seat.route[seat.last_step() - rules.lay];
           return end.cell == seat.route[0].cell &&
                  std::minmax(from, to) == std::minmax(end.cell, seat.route[end.previous].cell);
         });
}

std::vector<std::pair<CellId, CellId>> one_way_steps(const Rules& rules) {
  std::set<std::pair<CellId, CellId>> walked;
  for (const Seat& seat : rules.seats) {
    for (const Step& step : seat.route) {
      for (const int next : step.onward()) walked.emplace(step.cell, seat.route[next].cell);
    }
  }
  std::vector<std::pair<CellId, CellId>> steps;
  for (const auto& [from, to] : walked) {
    if (!walked.contains({to, from}) && !is_flight(rules, from, to)) steps.emplace_back(from, to);
  }
  return steps;
}

BoardPlan plan_board(const Rules& rules, const Voice& say, double label_share) {
  BoardPlan plan;
  plan_cells(rules, plan);
  plan_lines(rules, plan);
  for (const PlannedCell& cell : plan.cells) {
    const double reach = kCellReach * cell.radius;
    plan.bounds = joined(plan.bounds, box_around(cell.centre, reach, reach));
  }
  for (const std::vector<Point>& line : plan.lines) {
    for (const Point point : line) {
      plan.bounds = joined(plan.bounds, box_around(point, 0.05 * plan.unit, 0.05 * plan.unit));
    }
  }
  std::map<std::string, PlannedCell*> cells;
  for (std::size_t id = 0; id < plan.cells.size(); ++id) {
    cells[cell_key(rules.cells[id].name)] = &plan.cells[id];
  }
  LabelPlacer placer(plan, label_share);
  for (const Label& label : rules.drawing.labels) {
    placer.place(rules.drawing.points.at(label.point), cells[label.point], say(prose(label.text)));
  }
  return plan;
}

}  // namespace kiansom::cli::sanliujiu
