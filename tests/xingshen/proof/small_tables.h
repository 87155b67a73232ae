#pragma once

#include "engine/xingshen/rule_file.h"
#include "search/xingshen/tables/build.h"
#include "search/xingshen/tables/tablebase.h"
#include "tests/common/program.h"

namespace kiansom::test {

inline constexpr std::size_t kSolverHash = 1 << 20;

// Tables of a few stones, built in a scratch folder.
struct SmallTables {
  explicit SmallTables(int max_stones, const xingshen::Rules& of = xingshen::Rules(),
                       int threads = 2)
      : rules(of),
        job{.root = folder.path(), .max_stones = max_stones, .control = {.threads = threads}} {
    build_tables(rules, job);
  }

  [[nodiscard]] xingshen::Tablebase open() const { return {rules, folder.path()}; }
  [[nodiscard]] std::filesystem::path path(int stones) const {
    return table_path(folder.path(), rules, stones);
  }

  ScratchFolder folder;
  xingshen::Rules rules;
  xingshen::TableJob job;
};

}  // namespace kiansom::test
