#include "cli/app/sanliujiu/board_painter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "cli/app/common/chart.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "engine/common/text.h"

namespace kiansom::cli::sanliujiu {
namespace {

Xy direction(Xy from, Xy to) {
  const double length = std::hypot(to.x - from.x, to.y - from.y) + 1e-9;
  return {(to.x - from.x) / length, (to.y - from.y) / length};
}

Xy moved(Xy at, Xy heading, double ahead, double right) {
  return {at.x + heading.x * ahead - heading.y * right,
          at.y + heading.y * ahead + heading.x * right};
}

// Clockwise from the top, in turns.
Xy round_about(Xy centre, double radius, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return {centre.x + radius * std::sin(angle), centre.y - radius * std::cos(angle)};
}

Xy heading_at(const std::vector<Xy>& line, std::size_t i) {
  return direction(line[std::max<std::size_t>(i, 1) - 1], line[std::min(i + 1, line.size() - 1)]);
}

void draw_arrowhead(Svg& svg, Xy at, Xy ahead, double size, std::string_view colour) {
  svg.polygon(std::array{moved(at, ahead, size, 0), moved(at, ahead, -size, 0.9 * size),
                         moved(at, ahead, -size, -0.9 * size)},
              {.fill = colour});
}

double in_tenths(double size) { return std::max(0.1, std::floor(10 * size) / 10); }

// A line of text in a cell, after the marks of the seats that it is for.
struct CellLine {
  static constexpr double kMarkWidth = 0.85;

  std::vector<int> seats;
  std::string text;
  std::string_view colour = palette::kInk;
  int commas = 0;  // between numbers; they are narrower than digits

  // In font sizes.
  [[nodiscard]] double width() const {
    return kMarkWidth * static_cast<double>(seats.size()) + 0.58 * display_width(text) -
           0.28 * commas;
  }
};

// By cell, the steps from the start after which the seat stands there. A way round a rival has
// none.
std::map<CellId, std::set<int>> step_numbers(const Seat& seat) {
  std::map<int, int> numbers = {{seat.start, 0}};
  std::map<CellId, std::set<int>> by_cell;
  for (const auto& [index, number] : numbers) {  // a step only adds later ones
    const Step& step = seat.route[index];
    if (step.laid > 0) break;
    by_cell[step.cell].insert(number);
    for (const int next : step.onward().first(step.fork == Fork::kAround ? 1 : step.ways)) {
      numbers.emplace(next, number + 1);
    }
  }
  return by_cell;
}

// Seats with the same numbers share a line, which needs no marks if it is everybody's.
std::vector<std::vector<CellLine>> lines_in_cells(const Rules& rules) {
  constexpr std::ptrdiff_t kNumbersInALine = 3;
  std::vector<std::vector<CellLine>> cells(rules.cells.size());
  std::vector<std::map<std::set<int>, std::vector<int>>> sharers(rules.cells.size());
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    for (const auto& [cell, numbers] : step_numbers(rules.seats[seat])) {
      sharers[cell][numbers].push_back(seat);
    }
  }
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    for (const auto& [numbers, seats] : sharers[cell]) {
      const std::vector<int> all(numbers.begin(), numbers.end());
      for (auto first = all.begin(); first != all.end();) {
        const auto last = first + std::min(kNumbersInALine, all.end() - first);
        cells[cell].push_back({std::ssize(seats) == rules.seat_count() ? std::vector<int>() : seats,
                               fmt::format("{}", fmt::join(first, last, ",")), palette::kInk,
                               static_cast<int>(last - first) - 1});
        first = last;
      }
    }
    std::ranges::stable_sort(cells[cell], {}, &CellLine::seats);
  }
  return cells;
}

// As large as fits the circle.
void write_in_cell(Svg& svg, Xy centre, double radius, const std::vector<CellLine>& lines) {
  const auto drop = [&](std::size_t i) {
    return 1.02 * (static_cast<double>(i) - static_cast<double>(lines.size() - 1) / 2);
  };
  double size = 0.85 * radius;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    size =
        std::min(size, 0.94 * radius / std::hypot(lines[i].width() / 2, std::abs(drop(i)) + 0.4));
  }
  size = in_tenths(size);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const double marks = CellLine::kMarkWidth * size * static_cast<double>(lines[i].seats.size());
    Xy at = {centre.x - lines[i].width() * size / 2, centre.y + drop(i) * size};
    for (const int seat : lines[i].seats) {
      draw_seat_mark(svg, seat, {at.x + 0.38 * size, at.y}, 0.32 * size);
      at.x += CellLine::kMarkWidth * size;
    }
    svg.text({centre.x + marks / 2, at.y}, lines[i].text, {size, Anchor::kMiddle, lines[i].colour});
  }
}

}  // namespace

void draw_seat_mark(Svg& svg, int seat, Xy at, double radius) {
  struct Shape {
    int corners;
    double turn;
    double outer;
    double inner;  // of every second corner
  };
  constexpr std::array<Shape, kMaxSeats> kShapes = {{{},
                                                     {3, 0, 1.3, 1.3},
                                                     {4, 0.125, 1.25, 1.25},
                                                     {4, 0, 1.25, 1.25},
                                                     {10, 0, 1.3, 0.65},
                                                     {3, 0.5, 1.3, 1.3},
                                                     {8, 0.125, 1.45, 0.6},
                                                     {5, 0, 1.15, 1.15},
                                                     {16, 0, 1.25, 0.75},
                                                     {6, 0.25, 1.15, 1.15}}};
  const Paint paint{.fill = series_colour(seat)};
  const Shape& shape = kShapes.at(seat);
  if (shape.corners == 0) return svg.circle(at, radius, paint);
  std::vector<Xy> corners;
  corners.reserve(shape.corners);
  for (int i = 0; i < shape.corners; ++i) {
    corners.push_back(round_about(at, radius * (i % 2 == 0 ? shape.outer : shape.inner),
                                  shape.turn + 1.0 * i / shape.corners));
  }
  svg.polygon(corners, paint);
}

void draw_cell(Svg& svg, Xy at, double radius, std::optional<std::size_t> zone) {
  constexpr std::array<std::string_view, 5> kColours = {"#fbeaa8", "#f8cdc3", "#d9d0f2", "#c9ebe4",
                                                        "#ddd8d0"};
  svg.circle(at, radius,
             {.fill = zone ? kColours[*zone % kColours.size()] : palette::kPaper,
              .stroke = palette::kInk,
              .stroke_width = in_tenths(std::min(1.5, 0.07 * radius))});
  for (std::size_t dot = 0; zone && dot <= std::min<std::size_t>(*zone, 11); ++dot) {
    svg.circle(round_about(at, radius, 0.09 + 0.08 * static_cast<double>(dot)), 0.17 * radius,
               {.fill = palette::kInk});
  }
}

void draw_goal_ring(Svg& svg, Xy at, double radius) {
  svg.circle(at, kCellReach * radius, {.fill = palette::kAccent});
}

double scale_to_fit(const BoardPlan& plan, Xy size) {
  return std::min(size.x / plan.bounds.width(), size.y / plan.bounds.height());
}

BoardPainter::BoardPainter(Svg& svg, const Rules& rules, const BoardPlan& plan, Xy corner, Xy size)
    : svg_(svg), rules_(rules), plan_(plan), scale_(scale_to_fit(plan, size)) {
  const auto& [low, high] = plan.bounds;
  origin_ = {corner.x + (size.x - scale_ * (low.x + high.x)) / 2,
             corner.y + (size.y + scale_ * (low.y + high.y)) / 2};
}

Xy BoardPainter::on_page(Point point) const {
  return {origin_.x + scale_ * point.x, origin_.y - scale_ * point.y};
}

std::vector<Xy> BoardPainter::on_page(const std::vector<Point>& points) const {
  std::vector<Xy> page(points.size());
  std::ranges::transform(points, page.begin(), [&](Point point) { return on_page(point); });
  return page;
}

std::vector<Xy> BoardPainter::way_between(CellId from, CellId to) const {
  return on_page(track(rules_.drawing, plan_.cells[from].centre, plan_.cells[to].centre));
}

void BoardPainter::draw_lines(const Paint& paint) {
  for (const std::vector<Point>& line : plan_.lines) svg_.polyline(on_page(line), paint);
}

void BoardPainter::draw_arrows() {
  for (const auto& [from, to] : one_way_steps(rules_)) {
    const std::vector<Xy> way = way_between(from, to);
    const Xy ahead = heading_at(way, way.size() / 2);
    const double shift = scale_ * (plan_.cells[from].radius - plan_.cells[to].radius) / 2;
    draw_arrowhead(svg_, moved(way[way.size() / 2], ahead, shift, 0), ahead,
                   0.1 * scale_ * plan_.unit, palette::kInk);
  }
}

void BoardPainter::draw_cells() {
  std::vector<std::optional<std::size_t>> zone_of(plan_.cells.size());
  const std::vector<Zone> zones = zones_of(rules_);
  for (std::size_t zone = 0; zone < zones.size(); ++zone) {
    for (const CellId cell : zones[zone].cells) zone_of[cell] = zone;
  }
  for (const Seat& seat : rules_.seats) {
    const PlannedCell& goal = plan_.cells[seat.route.back().cell];
    draw_goal_ring(svg_, on_page(goal.centre), scale_ * goal.radius);
  }
  std::vector<std::vector<CellLine>> lines = lines_in_cells(rules_);
  for (std::size_t id = 0; id < plan_.cells.size(); ++id) {
    const auto& [centre, radius, label] = plan_.cells[id];
    if (!label.empty()) lines[id].insert(lines[id].begin(), {{}, label, palette::kAccent});
    draw_cell(svg_, on_page(centre), scale_ * radius, zone_of[id]);
    write_in_cell(svg_, on_page(centre), scale_ * radius, lines[id]);
  }
}

void BoardPainter::draw_board() {
  draw_lines({.stroke = palette::kInk,
              .stroke_width = in_tenths(std::clamp(0.035 * scale_ * plan_.unit, 0.5, 2.5))});
  draw_arrows();
  draw_cells();
  for (const PlannedLabel& label : plan_.labels) {
    svg_.text(on_page(label.centre), label.text,
              {in_tenths(scale_ * label.size), Anchor::kMiddle, palette::kAccent});
  }
}

void BoardPainter::draw_route(int seat) {
  draw_lines({.stroke = palette::kRule});
  const Seat& own = rules_.seats[seat];
  const std::string_view colour = series_colour(seat);
  for (const Step& step : own.route) {
    for (int way = 0; way < step.ways; ++way) {
      const CellId next = own.route[step.next[way]].cell;
      if (next == step.cell) continue;
      const std::vector<Xy> line = way_between(step.cell, next);
      std::vector<Xy> beside;
      for (std::size_t i = 0; i < line.size(); ++i)
        beside.push_back(moved(line[i], heading_at(line, i), 0, 0.13 * scale_));
      const bool optional = step.fork == Fork::kEither || way > 0;
      svg_.polyline(beside,
                    {.stroke = colour, .stroke_width = 1.5, .dashes = optional ? "2 3" : ""});
      draw_arrowhead(svg_, beside[line.size() / 2], heading_at(line, line.size() / 2),
                     std::clamp(0.2 * scale_, 2.2, 4.5), colour);
    }
  }
  svg_.circle(on_page(plan_.cells[own.route.back().cell].centre), 7,
              {.stroke = palette::kAccent, .stroke_width = 2});
  draw_seat_mark(svg_, seat, on_page(plan_.cells[own.route[own.start].cell].centre), 4.5);
}

void BoardPainter::draw_pieces(const Position& position) {
  std::map<CellId, int> drawn;
  for (int layer = 0; layer <= rules_.piece_count(); ++layer) {
    for (int piece = 0; piece < rules_.piece_count(); ++piece) {
      const int seat = piece / rules_.pieces;
      const Piece& own = position.pieces[piece];
      if (own.level + (own.owes > 0 ? 0 : 1) != layer) continue;
      const CellId cell = step_of(rules_, position, piece).cell;
      const double radius = std::max(6.0, scale_ * plan_.cells[cell].radius);
      const double shift = 0.8 * radius * drawn[cell]++;
      const Xy at = moved(on_page(plan_.cells[cell].centre), {1, 0}, shift, -shift / 2);
      svg_.circle(at, radius,
                  {.fill = palette::kPaper,
                   .stroke = series_colour(seat),
                   .stroke_width = 1.5,
                   .dashes = is_lifted(rules_, position, piece) ? "2 4" : ""});
      draw_seat_mark(svg_, seat, at, 0.72 * radius);
      svg_.text(at, std::to_string(seat + 1),
                {in_tenths(0.85 * radius), Anchor::kMiddle, palette::kPaper, true});
    }
  }
}

}  // namespace kiansom::cli::sanliujiu
