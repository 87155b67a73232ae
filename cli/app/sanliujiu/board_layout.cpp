#include "cli/app/sanliujiu/board_layout.h"

#include <algorithm>
#include <cmath>
#include <complex>

#include "engine/sanliujiu/layers.h"
#include "search/common/random.h"

namespace kiansom::cli::sanliujiu {
namespace {

using Plane = std::complex<double>;

// The steps from `from` to each cell, along routes in either direction; 0 where there is no way.
std::vector<int> steps_from(const std::vector<std::vector<CellId>>& neighbours, CellId from) {
  std::vector<int> steps(neighbours.size());
  std::vector<CellId> queue = {from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const CellId cell : neighbours[queue[next]]) {
      if (cell == from || steps[cell] != 0) continue;
      steps[cell] = steps[queue[next]] + 1;
      queue.push_back(cell);
    }
  }
  return steps;
}

// Stress majorisation, which moves only the `loose` cells.
void relax(const Rules& rules, const std::vector<CellId>& loose, std::vector<Plane>& places) {
  constexpr std::size_t kWork = 20'000'000;
  std::vector<std::vector<CellId>> neighbours(places.size());
  for (const auto& [low, high] : board_edges(rules)) {
    neighbours[low].push_back(high);
    neighbours[high].push_back(low);
  }
  std::vector<std::vector<int>> distances;
  distances.reserve(loose.size());
  for (const CellId cell : loose) distances.push_back(steps_from(neighbours, cell));
  const std::size_t rounds = std::min<std::size_t>(500, kWork / (loose.size() * places.size()));
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < loose.size(); ++i) {
      Plane sum;
      double weights = 0;
      for (std::size_t other = 0; other < places.size(); ++other) {
        const double distance = distances[i][other];
        if (distance == 0) continue;
        const Plane apart = places[loose[i]] - places[other];
        const double weight = 1 / (distance * distance);
        sum += weight * (places[other] + distance * apart / (std::sqrt(std::norm(apart)) + 1e-9));
        weights += weight;
      }
      if (weights > 0) places[loose[i]] = sum / weights;
    }
  }
}

}  // namespace

std::set<std::pair<CellId, CellId>> board_edges(const Rules& rules) {
  std::set<std::pair<CellId, CellId>> edges;
  for (const Seat& seat : rules.seats) {
    for (const Step& step : seat.route) {
      for (const int next : step.onward()) {
        const CellId cell = seat.route[next].cell;
        if (cell != step.cell) edges.insert(std::minmax(step.cell, cell));
      }
    }
  }
  return edges;
}

std::vector<Point> cell_points(const Rules& rules) {
  // At first the seats stand side by side, each cell as far below the finish as it has steps to go.
  std::vector<Plane> places(rules.cells.size());
  Random jitter;
  for (int seat = rules.seat_count() - 1; seat >= 0; --seat) {
    for (const Step& step : rules.seats[seat].route) {
      const double side = seat - (rules.seat_count() - 1) / 2.0;
      places[step.cell] = {(step.previous == 0 ? 3 : 1) * side + jitter.uniform() / 2,
                           -1.0 * step.to_go};
    }
  }
  std::vector<CellId> loose;
  for (std::size_t id = 0; id < places.size(); ++id) {
    const auto given = rules.drawing.points.find(cell_key(rules.cells[id].name));
    if (given == rules.drawing.points.end()) {
      loose.push_back(static_cast<CellId>(id));
    } else {
      places[id] = {given->second.x, given->second.y};
    }
  }
  if (!loose.empty()) relax(rules, loose, places);

  Plane turn = 1;
  if (loose.size() == places.size()) {  // nothing fixes the direction, so put the finish at the top
    Plane up;
    for (const Plane& place : places) up += places[rules.seats[0].route.back().cell] - place;
    turn = Plane(0, 1) * std::polar(1.0, -std::arg(up));
  }
  std::vector<Point> points;
  points.reserve(places.size());
  for (const Plane& place : places)
    points.push_back({(place * turn).real(), (place * turn).imag()});
  return points;
}

}  // namespace kiansom::cli::sanliujiu
