#include "cli/app/sanliujiu/board_painter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "cli/app/common/chart.h"
#include "cli/app/sanliujiu/board_layout.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;

std::vector<Point> arc(const Ellipse& ellipse, double from, double sweep) {
  const int pieces = 2 * (1 + static_cast<int>(std::abs(sweep) * 6));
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

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

Xy direction(Xy from, Xy to) {
  const double length = std::hypot(to.x - from.x, to.y - from.y) + 1e-9;
  return {(to.x - from.x) / length, (to.y - from.y) / length};
}

Xy moved(Xy at, Xy heading, double ahead, double right) {
  return {at.x + heading.x * ahead - heading.y * right,
          at.y + heading.y * ahead + heading.x * right};
}

}  // namespace

std::string_view zone_colour(std::size_t zone) {
  constexpr std::array<std::string_view, 5> kColours = {"#f6d55c", "#ee8f7b", "#9d8ad6", "#8fd0c4",
                                                        "#b8b0a4"};
  return kColours[zone % kColours.size()];
}

BoardPainter::BoardPainter(Svg& svg, const Rules& rules, const std::vector<Point>& points,
                           Xy corner, Xy size)
    : svg_(svg), rules_(rules), points_(points) {
  const Drawing& drawing = rules.drawing;
  for (const auto& [from, to] : board_edges(rules)) {
    // A piece that is carried home to lay its stones follows no line.
    const auto is_flight = [&, edge = std::pair(from, to)](const Seat& seat) {
      const Step& end = seat.route[seat.last_step() - rules.lay];
      return rules.lay > 0 && end.cell == seat.route[0].cell &&
             edge ==
                 std::pair<CellId, CellId>(std::minmax(end.cell, seat.route[end.previous].cell));
    };
    if (std::ranges::none_of(rules.seats, is_flight))
      segments_.emplace_back(points[from], points[to]);
  }
  for (const std::vector<std::string>& line : drawing.lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      segments_.emplace_back(drawing.points.at(line[i - 1]), drawing.points.at(line[i]));
    }
  }
  std::vector<Point> all = points;
  for (const auto& [from, to] : segments_) all.insert(all.end(), {from, to});
  for (const Ellipse& circle : drawing.circles)
    std::ranges::copy(arc(circle, 0, kFullTurn), std::back_inserter(all));
  const auto [west, east] = std::ranges::minmax(all, {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(all, {}, &Point::y);
  constexpr double kBorder = 1.4;
  scale_ = std::min(size.x / (east.x - west.x + kBorder), size.y / (north.y - south.y + kBorder));
  origin_ = {corner.x + (size.x - scale_ * (west.x + east.x)) / 2,
             corner.y + (size.y + scale_ * (south.y + north.y)) / 2};
  cell_radius_ = std::clamp(0.17 * scale_, 1.0, 10.0);
}

Xy BoardPainter::on_page(Point point) const {
  return {origin_.x + scale_ * point.x, origin_.y - scale_ * point.y};
}

std::optional<Ellipse> BoardPainter::ellipse_through(Point from, Point to) const {
  for (const Ellipse& ellipse : rules_.drawing.circles) {
    const auto lies_on = [&](Point p) {
      return std::abs(distance(normalised(ellipse, p), {}) - 1) < 0.01;
    };
    if (lies_on(from) && lies_on(to)) return ellipse;
  }
  return std::nullopt;
}

std::vector<Xy> BoardPainter::track(Point from, Point to) const {
  std::vector<Point> points = {from, {(from.x + to.x) / 2, (from.y + to.y) / 2}, to};
  if (const std::optional<Ellipse> ellipse = ellipse_through(from, to)) {
    const auto angle = [&](Point p) {
      return std::atan2(normalised(*ellipse, p).y, normalised(*ellipse, p).x);
    };
    points = arc(*ellipse, angle(from), std::remainder(angle(to) - angle(from), kFullTurn));
  }
  std::vector<Xy> page(points.size());
  std::ranges::transform(points, page.begin(), [&](Point point) { return on_page(point); });
  return page;
}

void BoardPainter::draw_lines(std::string_view colour, double width) {
  const Paint paint{.stroke = colour, .stroke_width = width};
  for (const Ellipse& circle : rules_.drawing.circles) {
    std::vector<Xy> outline;
    for (const Point point : arc(circle, 0, kFullTurn)) outline.push_back(on_page(point));
    svg_.polygon(outline, paint);
  }
  for (const auto& [from, to] : segments_) {
    if (!ellipse_through(from, to)) svg_.line(on_page(from), on_page(to), paint);
  }
  for (const std::string& tick : rules_.drawing.ticks)
    draw_tick(rules_.drawing.points.at(tick), paint);
}

void BoardPainter::draw_tick(Point point, const Paint& paint) {
  for (const auto& [from, to] : segments_) {
    if (distance(from, point) + distance(point, to) > distance(from, to) + 1e-3) continue;
    const Xy along = direction(on_page(from), on_page(to));
    const double reach = 0.45 * scale_;
    return svg_.line(moved(on_page(point), along, 0, -reach),
                     moved(on_page(point), along, 0, reach), paint);
  }
}

void BoardPainter::draw_cells() {
  std::vector<std::string_view> fills(points_.size(), palette::kPaper);
  const std::vector<Zone> zones = zones_of(rules_);
  for (std::size_t zone = 0; zone < zones.size(); ++zone) {
    for (const CellId cell : zones[zone].cells) fills[cell] = zone_colour(zone);
  }
  for (const Seat& seat : rules_.seats) {
    svg_.circle(on_page(points_[seat.route.back().cell]), 2 * cell_radius_,
                {.fill = palette::kPaper, .stroke = palette::kAccent, .stroke_width = 2.5});
  }
  for (std::size_t cell = 0; cell < points_.size(); ++cell) {
    const double radius = fills[cell] == palette::kPaper ? cell_radius_ : 1.35 * cell_radius_;
    svg_.circle(on_page(points_[cell]), radius,
                {.fill = fills[cell], .stroke = palette::kInk, .stroke_width = 1.4});
  }
}

void BoardPainter::draw_labels(const Voice& say) {
  const double size = std::round(std::clamp(0.36 * scale_, 10.0, 17.0));
  for (const Label& label : rules_.drawing.labels) {
    const Xy at = on_page(rules_.drawing.points.at(label.point));
    const double offset = 1.6 * cell_radius_ + 2;
    svg_.text({at.x + offset, at.y - offset - 2}, say(prose(label.text)),
              {.size = size, .colour = palette::kAccent});
  }
}

void BoardPainter::draw_route(int seat) {
  const std::vector<Step>& route = rules_.seats[seat].route;
  const std::string_view colour = series_colour(seat);
  const double aside = 0.13 * scale_;
  const double head = std::clamp(0.2 * scale_, 2.4, 4.5);
  for (const Step& step : route) {
    for (int way = 0; way < step.ways; ++way) {
      const CellId next = route[step.next[way]].cell;
      if (next == step.cell) continue;
      const std::vector<Xy> line = track(points_[step.cell], points_[next]);
      const auto heading = [&](std::size_t i) {
        return direction(line[std::max<std::size_t>(i, 1) - 1],
                         line[std::min(i + 1, line.size() - 1)]);
      };
      std::vector<Xy> beside;
      for (std::size_t i = 0; i < line.size(); ++i)
        beside.push_back(moved(line[i], heading(i), 0, aside));
      const bool optional = step.fork == Fork::kEither || way > 0;
      svg_.polyline(beside,
                    {.stroke = colour, .stroke_width = 1.5, .dashes = optional ? "2 3" : ""});
      const Xy middle = beside[line.size() / 2];
      const Xy ahead = heading(line.size() / 2);
      svg_.polygon(
          std::array{moved(middle, ahead, head, 0), moved(middle, ahead, -head, 0.8 * head),
                     moved(middle, ahead, -head, -0.8 * head)},
          {.fill = colour});
    }
  }
  svg_.circle(on_page(points_[route.back().cell]), 5,
              {.stroke = palette::kInk, .stroke_width = 1.5});
}

void BoardPainter::draw_pieces(const Position& position, std::optional<int> only_seat) {
  const double radius = std::max(6.0, 1.6 * cell_radius_);
  std::map<CellId, int> drawn;
  for (int layer = 0; layer <= rules_.piece_count(); ++layer) {
    for (int piece = 0; piece < rules_.piece_count(); ++piece) {
      const int seat = piece / rules_.pieces;
      const Piece& own = position.pieces[piece];
      if (own.level + (own.owes > 0 ? 0 : 1) != layer || only_seat.value_or(seat) != seat) continue;
      const CellId cell = step_of(rules_, position, piece).cell;
      const double shift = 0.8 * radius * drawn[cell]++;
      const Xy at = moved(on_page(points_[cell]), {1, 0}, shift, -shift / 2);
      svg_.circle(at, radius,
                  {.fill = series_colour(seat),
                   .stroke = palette::kPaper,
                   .opacity = is_lifted(rules_, position, piece) ? 0.4 : 1});
      svg_.text(at, std::to_string(seat + 1),
                {std::round(1.25 * radius), Anchor::kMiddle, palette::kPaper, true});
    }
  }
}

}  // namespace kiansom::cli::sanliujiu
