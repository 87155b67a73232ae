#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/app/common/prose.h"
#include "cli/app/common/svg.h"
#include "cli/app/shuanglu/board.h"
#include "engine/common/text.h"

namespace kiansom::cli::shuanglu {
namespace {

constexpr std::string_view kWood = "#e6c995";
constexpr std::string_view kHomeWood = "#efdcb4";
constexpr std::string_view kFrame = "#6b4423";
constexpr std::string_view kInlay = "#a97c45";
constexpr std::string_view kIvory = "#fffdf6";

constexpr double kLane = 46;    // the width of a point
constexpr double kRadius = 17;  // of a horse
constexpr double kMiddle = 52;  // the gap between the halves, where the bar is
constexpr double kLeft = 34;    // of the playing field
constexpr double kTop = 104;
constexpr double kFieldWidth = 12 * kLane + kMiddle;
constexpr double kFieldHeight = 420;
constexpr double kTrayX = kLeft + kFieldWidth + 44;  // where horses go when they are off
constexpr double kLaneLength = 184;
constexpr double kNoteLine = 16;
constexpr int kDrawnHorses = 5;  // a taller stack shows its count on the last

// Where the `height`th horse of a stack stands. For the bar and off, the mover's are at the bottom.
Xy spot(int place, int height, bool mover = true) {
  const bool on_point = place != kBar && place != kOff;
  const bool far = on_point ? place > kPoints / 2 : !mover;
  const int column = far ? place - 13 : 12 - place;
  double x = kLeft + (column + 0.5) * kLane + (column >= kHomePoints ? kMiddle : 0);
  if (!on_point) x = place == kBar ? kLeft + kFieldWidth / 2 : kTrayX;
  const double inset = place == kBar ? kFieldHeight / 2 - 2 * kRadius
                                     : (2 * std::min(height, kDrawnHorses) - 1) * kRadius + 4;
  return {x, far ? kTop + inset : kTop + kFieldHeight - inset};
}

void draw_horse(Svg& svg, Xy at, bool white, int count) {
  svg.circle(at, kRadius - 1, {white ? kIvory : palette::kInk, palette::kInk, 1.2});
  if (count > 0) {
    svg.text(at, std::to_string(count),
             {15, Anchor::kMiddle, white ? palette::kInk : kIvory, true});
  } else {
    svg.circle(at, 5, {palette::kNone, white ? kInlay : palette::kRule, 1});
  }
}

void draw_stack(Svg& svg, int place, int horses, bool mover, bool white, double shift) {
  const int drawn = std::min(horses, place == kBar || place == kOff ? 1 : kDrawnHorses);
  for (int height = 1; height <= drawn; ++height) {
    const Xy at = spot(place, height, mover);
    draw_horse(svg, {at.x + shift, at.y}, white, height == drawn && horses > drawn ? horses : 0);
  }
}

// As on the old boards: a lane with a round inlay for each point, and a crescent between the sixes.
void draw_field(Svg& svg, const Voice& say) {
  svg.rectangle({kLeft - 10, kTop - 10}, {kFieldWidth + 20, kFieldHeight + 20}, {kFrame}, 8);
  svg.rectangle({kLeft, kTop}, {kFieldWidth, kFieldHeight}, {kWood});
  svg.rectangle({kLeft + 6 * kLane + kMiddle, kTop + kFieldHeight / 2},
                {6 * kLane, kFieldHeight / 2}, {kHomeWood});
  for (int point = 1; point <= kPoints; ++point) {
    const Xy base = spot(point, 1);
    const double inwards = point > kPoints / 2 ? 1 : -1;
    const double edge = point > kPoints / 2 ? kTop : kTop + kFieldHeight;
    svg.line({base.x, edge}, {base.x, edge + inwards * kLaneLength}, {palette::kNone, kInlay, 1.5});
    svg.circle(base, 7, {kInlay});
    svg.text({base.x, edge - inwards * 22}, std::to_string(point),
             {13, Anchor::kMiddle, palette::kMuted});
  }
  const double x = kLeft + kFieldWidth / 2 - 20;
  svg.path(fmt::format("M{} {}a20 26 0 0 0 40 0a20 13 0 0 1 -40 0", x, kTop), {kInlay});
  svg.path(fmt::format("M{} {}a20 26 0 0 1 40 0a20 13 0 0 0 -40 0", x, kTop + kFieldHeight),
           {kInlay});
  svg.text({kTrayX, kTop + kFieldHeight / 2}, say(term("shuanglu", "off")),
           {13, Anchor::kMiddle, palette::kMuted});
}

void draw_arrow(Svg& svg, Xy from, Xy to) {
  constexpr double kHead = 14;
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  const Xy along{(to.x - from.x) / length * kHead, (to.y - from.y) / length * kHead};
  const Xy neck{to.x - along.x, to.y - along.y};
  svg.line(from, neck, {palette::kNone, palette::kAccent, 4});
  svg.polygon(std::array{to, Xy{neck.x + along.y / 2, neck.y - along.x / 2},
                         Xy{neck.x - along.y / 2, neck.y + along.x / 2}},
              {palette::kAccent});
}

}  // namespace

std::string board_svg(const Rules& rules, const BoardView& view, const Voice& say) {
  const auto& [mover, other] = view.position;
  const bool white = view.mover_is_white;
  const double legend = kTop + kFieldHeight + 62;
  const std::string title =
      say(rules.chosen_options.empty()
              ? prose(rules.name)
              : term("shuanglu", "{name} ({id})", prose(rules.name), listed(rules.chosen_options)));
  const std::vector<std::string> note = split(paragraph(say(view.note), "", 110), "\n");
  Svg svg(kTrayX + 36, legend + 70 + kNoteLine * static_cast<double>(note.size()), title);
  svg.text({kLeft - 10, 28}, title, {22, Anchor::kStart, palette::kInk, true});
  svg.text({kLeft - 10, 54}, view.caption, {13, Anchor::kStart, palette::kMuted});
  draw_field(svg, say);
  for (int place = 0; place < kPlaces; ++place) {
    const bool on_point = place != kBar && place != kOff;
    const int own = mover.horses[place];
    const int theirs = on_point ? view.other_horses_on(place) : other.horses[place];
    const double apart = on_point && own > 0 && theirs > 0 ? 10 : 0;
    draw_stack(svg, place, theirs, false, !white, apart);
    draw_stack(svg, place, own, true, white, -apart);
  }
  auto horses = mover.horses;
  for (const Step& step : view.arrows) {
    const Xy from = spot(step.from, horses[step.from]--);
    ++horses[step.to];
    draw_arrow(svg, from, spot(step.to, step.to == kOff ? 1 : horses[step.to]));
  }
  draw_horse(svg, {kLeft + 8, legend}, white, 0);
  svg.text({kLeft + 34, legend}, say(view.mover_legend()));
  draw_horse(svg, {kLeft + 8, legend + 38}, !white, 0);
  svg.text({kLeft + 34, legend + 38}, say(view.other_legend()));
  for (std::size_t line = 0; line < note.size(); ++line) {
    svg.text({kLeft - 10, legend + 74 + kNoteLine * static_cast<double>(line)}, note[line],
             {11, Anchor::kStart, palette::kMuted});
  }
  return svg.document();
}

}  // namespace kiansom::cli::shuanglu
