// Reads the routes of a game file: cell names, "@path" for a shared stretch, and forks.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/sanliujiu/layers.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::sanliujiu {

// A cell counts each time that a zone or a title names it.
inline constexpr std::size_t kMaxListedCells = 10 * kMaxCells;

using PathSet = std::set<const TomlValue*>;

class RouteReader {
 public:
  // New cells are added to `rules.cells`, with the usual rule.
  RouteReader(Layers paths, Rules& rules) : paths_(std::move(paths)), rules_(rules) {}

  std::vector<Step> read_route(const TomlValue& list);
  // The cells of a zone or a title, which must lie on a route that has been read.
  std::vector<CellId> read_cells(const TomlValue& list);
  [[nodiscard]] PathSet used_paths() const;

 private:
  using Ends = std::vector<int>;  // the steps that lead to whatever comes next
  struct Meaning {
    const TomlValue* path = nullptr;
    CellId cell = kOffBoard;  // when it is no path
  };

  Ends append(const TomlValue& list, Ends ends, int depth);
  Ends append_fork(const TomlValue& fork, const Ends& ends, int depth);
  int append_step(const TomlValue& source, Step step, const Ends& ends);
  void link(const Ends& ends, int step);
  const Meaning& meaning_of(const TomlValue& name);
  CellId cell_named(const TomlValue& name);
  [[nodiscard]] const TomlValue* path_named(const TomlValue& name) const;

  Layers paths_;
  Rules& rules_;
  std::map<std::string, CellId> ids_;
  std::map<const TomlValue*, Meaning> meanings_;  // a path's names are met again and again
  std::vector<Step> route_;
  std::size_t listed_cells_ = 0;
  bool adding_cells_ = true;
};

}  // namespace kiansom::sanliujiu
