// The board as `position.mover` sees it, with its numbers on the points.
#pragma once

#include <span>
#include <string>

#include "cli/app/shuanglu/setting.h"

namespace kiansom::cli::shuanglu {

struct BoardView {
  Position position;
  bool mover_is_white = true;
  Message mover_label = phrase("on roll");
  Message other_label = phrase("other side");
  std::string caption;           // under the title of a picture
  std::span<const Step> arrows;  // a play to draw in a picture
  Message note;                  // at the foot of a picture

  // The other side's horses on the point that the mover numbers `point`.
  [[nodiscard]] int other_horses_on(int point) const {
    const bool same_way = position.mover.turned || position.other.turned;
    return position.other.horses[same_way ? point : opposite(point)];
  }
  // "other side: 167 pips, 1 on the bar, 3 off"
  [[nodiscard]] Message mover_legend() const;
  [[nodiscard]] Message other_legend() const;
};

std::string board_text(const BoardView& view, const Voice& say);
std::string board_svg(const Rules& rules, const BoardView& view, const Voice& say);

}  // namespace kiansom::cli::shuanglu
