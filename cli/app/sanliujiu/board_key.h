// The foot of a printed sheet: the rules in plain words, and what the marks mean.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/app/common/svg.h"
#include "cli/app/common/voice.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

class BoardKey {
 public:
  BoardKey(const Rules& rules, double width, const Voice& say);

  [[nodiscard]] double height() const;
  void draw(Svg& svg, Xy corner) const;

 private:
  using Mark = std::function<void(Svg&, Xy)>;
  struct Line {
    std::string text;
    Mark mark;  // on the first line of an entry
    bool is_note = false;
  };

  void add(const std::string& text, const Mark& mark);

  int columns_;
  std::vector<Line> lines_;
};

// The game's title, centred on `at` and no wider than `width`.
void draw_title(Svg& svg, const std::string& title, Xy at, double width);

}  // namespace kiansom::cli::sanliujiu
