// Where a board's cells lie, and its ornament. The lines that routes follow are not listed.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/sanliujiu/layers.h"

namespace kiansom::sanliujiu {

struct Point {
  double x = 0;
  double y = 0;  // grows northward
};

struct Ellipse {
  Point centre;
  Point radii;
};

struct Label {
  std::string point;
  std::string text;
};

// Points are named by cell_key. A point need not be a cell, nor a cell have a point.
struct Drawing {
  std::map<std::string, Point> points;
  std::vector<std::vector<std::string>> lines;
  std::vector<Ellipse> circles;
  std::vector<std::string> ticks;  // points marked by a stroke across their line
  std::vector<Label> labels;
};

Drawing read_drawing(const Layers& table);

}  // namespace kiansom::sanliujiu
