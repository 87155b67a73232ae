#include "engine/sanliujiu/drawing.h"

#include "engine/common/text.h"
#include "engine/sanliujiu/layers.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::sanliujiu {
namespace {

constexpr double kFarthest = 10'000;

const std::vector<TomlValue>& fields(const TomlValue& item, std::size_t least, std::size_t most,
                                     const Message& form) {
  if (!item.is_array() || item.array().size() < least || item.array().size() > most) {
    item.fail(phrase("each of the {key} is written {form}", item.key(), form));
  }
  return item.array();
}

Point read_point(const TomlValue& x, const TomlValue& y) {
  return {x.number(-kFarthest, kFarthest), y.number(-kFarthest, kFarthest)};
}

std::string known_point(const Drawing& drawing, const TomlValue& name) {
  std::string key = cell_key(name.string());
  if (drawing.points.contains(key)) return key;
  std::vector<std::string> names;
  for (const auto& named : drawing.points) names.push_back(named.first);
  name.fail(with_suggestion(phrase("{name} is not among the points", excerpt(name.string())), key,
                            names));
}

}  // namespace

Drawing read_drawing(const Layers& table) {
  const std::vector<std::string> keys = {"points", "lines", "circles", "ticks", "labels"};
  table.allow_only(keys);
  for (const std::string& key : keys) {
    if (table.list(key).size() > kMaxCells) {
      table.at(key).fail(phrase("a drawing has at most {limit} {key}", kMaxCells, key));
    }
  }
  Drawing drawing;
  for (const TomlValue& item : table.list("points")) {
    const auto& point = fields(item, 3, 3, phrase("[\"name\", x, y]"));
    const std::string key = cell_key(clean_text(point[0]));
    if (!drawing.points.emplace(key, read_point(point[1], point[2])).second) {
      item.fail(phrase("the point {name} is given twice", excerpt(key)));
    }
  }
  for (const TomlValue& item : table.list("lines")) {
    auto& line = drawing.lines.emplace_back();
    for (const TomlValue& name :
         fields(item, 2, kMaxCells, phrase("[\"point\", \"point\", ...]"))) {
      line.push_back(known_point(drawing, name));
    }
  }
  for (const TomlValue& item : table.list("circles")) {
    const auto& circle = fields(item, 3, 4, phrase("[x, y, radius] or [x, y, x radius, y radius]"));
    drawing.circles.push_back(
        {read_point(circle[0], circle[1]),
         {circle[2].number(0.01, kFarthest), circle.back().number(0.01, kFarthest)}});
  }
  for (const TomlValue& name : table.list("ticks")) {
    drawing.ticks.push_back(known_point(drawing, name));
  }
  for (const TomlValue& item : table.list("labels")) {
    const auto& label = fields(item, 2, 2, phrase("[\"point\", \"text\"]"));
    drawing.labels.push_back({known_point(drawing, label[0]), clean_text(label[1])});
  }
  return drawing;
}

}  // namespace kiansom::sanliujiu
