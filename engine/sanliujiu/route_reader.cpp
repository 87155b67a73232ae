#include "engine/sanliujiu/route_reader.h"

#include <algorithm>

#include "engine/common/text.h"

namespace kiansom::sanliujiu {

std::vector<Step> RouteReader::read_route(const TomlValue& list) {
  route_.clear();
  adding_cells_ = true;
  if (append(list, {}, 0).size() > 1)
    list.fail(phrase("a route must end on a cell, not on a fork"));
  if (route_.size() < 2)
    list.fail(phrase("a route needs at least two cells: a start and a finish"));

  route_.back().on_board = false;
  for (int laid = 1; laid <= rules_.lay; ++laid) {
    const Step laying{
        .cell = route_.back().cell, .on_board = false, .laid = static_cast<std::uint8_t>(laid)};
    append_step(list, laying, {static_cast<int>(route_.size()) - 1});
  }
  for (auto step = route_.rbegin() + 1; step != route_.rend(); ++step) {
    int least = kMaxRouteSteps;
    for (const int next : step->onward()) least = std::min<int>(least, route_[next].to_go);
    step->to_go = static_cast<std::uint16_t>(least + 1);
  }
  return route_;
}

std::vector<CellId> RouteReader::read_cells(const TomlValue& list) {
  route_.clear();
  adding_cells_ = false;
  append(list, {}, 0);
  listed_cells_ += route_.size();
  if (listed_cells_ > kMaxListedCells) {
    list.fail(phrase("zones and titles list at most {limit} cells together", kMaxListedCells));
  }
  std::vector<CellId> cells;
  cells.reserve(route_.size());
  for (const Step& step : route_) cells.push_back(step.cell);
  return cells;
}

PathSet RouteReader::used_paths() const {
  PathSet paths;
  for (const auto& [name, meaning] : meanings_) {
    if (meaning.path != nullptr) paths.insert(meaning.path);
  }
  return paths;
}

RouteReader::Ends RouteReader::append(const TomlValue& list, Ends ends, int depth) {
  constexpr int kMaxDepth = 16;
  if (depth > kMaxDepth) {
    list.fail(phrase("{name} contains itself, or lies more than {limit} paths and forks deep",
                     excerpt(list.key()), kMaxDepth));
  }
  if (list.array().empty()) list.fail(phrase("{name} has no cells", excerpt(list.key())));
  for (const TomlValue& item : list.array()) {
    if (item.is_table()) {
      ends = append_fork(item, ends, depth);
    } else if (const Meaning& meaning = meaning_of(item); meaning.path != nullptr) {
      ends = append(*meaning.path, ends, depth + 1);
    } else {
      ends = {append_step(item, {.cell = meaning.cell}, ends)};
    }
  }
  return ends;
}

RouteReader::Ends RouteReader::append_fork(const TomlValue& fork, const Ends& ends, int depth) {
  if (ends.empty()) fork.fail(phrase("a route, and each way of a fork, must begin with a cell"));
  fork.allow_only({"either", "through", "around"});
  const bool either = fork.find("either") != nullptr;
  if (either && fork.entries().size() > 1) {
    fork.fail(phrase("a fork has 'either', or else 'through' and 'around'"));
  }
  std::vector<const TomlValue*> ways;
  if (!either) ways.push_back(&fork.at("through"));
  for (const TomlValue& way : fork.at(either ? "either" : "around").array()) ways.push_back(&way);
  if (ways.size() < 2 || ways.size() > kMaxWays) {
    fork.fail(phrase("a fork has from 2 to {limit} ways", kMaxWays));
  }

  Ends after;
  for (const int end : ends) route_[end].fork = either ? Fork::kEither : Fork::kAround;
  for (const TomlValue* way : ways) {
    const int first = static_cast<int>(route_.size());
    for (const int end : append(*way, {}, depth + 1)) after.push_back(end);
    link(ends, first);
  }
  return after;
}

int RouteReader::append_step(const TomlValue& source, Step step, const Ends& ends) {
  const int index = static_cast<int>(route_.size());
  if (index > kMaxRouteSteps) {
    source.fail(phrase("a route has at most {limit} steps", kMaxRouteSteps));
  }
  route_.push_back(step);
  link(ends, index);
  return index;
}

void RouteReader::link(const Ends& ends, int step) {
  for (const int end : ends)
    route_[end].next[route_[end].ways++] = static_cast<std::uint16_t>(step);
  if (!ends.empty()) route_[step].previous = static_cast<std::uint16_t>(ends.front());
}

const RouteReader::Meaning& RouteReader::meaning_of(const TomlValue& name) {
  if (const auto known = meanings_.find(&name); known != meanings_.end()) return known->second;
  const TomlValue* path = path_named(name);
  return meanings_[&name] = {path, path != nullptr ? kOffBoard : cell_named(name)};
}

CellId RouteReader::cell_named(const TomlValue& name) {
  const std::string text = clean_text(name);
  const std::string key = cell_key(text);
  if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
  if (key.empty()) name.fail(phrase("a cell needs a name"));
  if (!adding_cells_) {
    std::vector<std::string> names;
    for (const Cell& cell : rules_.cells) names.push_back(cell.name);
    name.fail(with_suggestion(phrase("no route visits {cell}", excerpt(text)), text, names));
  }
  if (rules_.cells.size() == kMaxCells) {
    name.fail(phrase("a board has at most {limit} cells", kMaxCells));
  }
  rules_.cells.push_back({.name = text, .rule = rules_.usual});
  return ids_[key] = static_cast<CellId>(rules_.cells.size() - 1);
}

const TomlValue* RouteReader::path_named(const TomlValue& name) const {
  const std::string key = cell_key(name.string());
  if (!key.starts_with('@')) return nullptr;
  if (const TomlValue* path = paths_.find(key.substr(1))) return path;
  std::vector<std::string> names;
  for (const TomlValue* table : paths_.tables()) {
    for (const TomlValue& path : table->entries()) names.push_back("@" + path.key());
  }
  name.fail(with_suggestion(phrase("{name} is not in [paths]", excerpt(key)), key, names));
}

}  // namespace kiansom::sanliujiu
