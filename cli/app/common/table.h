// Tables for people and for spreadsheets.
#pragma once

#include <string>
#include <vector>

#include "cli/app/common/numbers.h"

namespace kiansom::cli {

enum class Align { kLeft, kRight };

struct Column {
  std::string title;
  Align align = Align::kLeft;
};

class Table {
 public:
  explicit Table(const std::vector<Column>& columns);

  // A short row ends in empty cells.
  void add_row(std::vector<std::string> cells);

  // Aligned columns under their titles; a Chinese character is two wide.
  [[nodiscard]] std::string text() const;
  // RFC 4180, with a byte-order mark so that spreadsheets read the Chinese. A cell that one would
  // run as a formula gets a leading apostrophe.
  [[nodiscard]] std::string csv() const;

 private:
  std::vector<Align> aligns_;
  std::vector<std::vector<std::string>> rows_;  // the titles first
};

}  // namespace kiansom::cli
