#include "cli/app/sanliujiu/board_svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/app/sanliujiu/board_key.h"
#include "cli/app/sanliujiu/board_painter.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "cli/app/sanliujiu/show.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr Xy kSheet = {794, 1123};
constexpr double kSheetMargin = 32;
constexpr double kCaption = 34;

// How the room between the title and the key is shared by the board and a panel for each route.
struct SheetLayout {
  Xy board;
  Xy first_panel;  // from the corner of the board
  Xy panel;
  int columns = 1;

  [[nodiscard]] Xy route() const { return {panel.x - 16, panel.y - kCaption - 8}; }
};

// The panels go under a wide board and beside a tall one.
SheetLayout best_layout(const BoardPlan& plan, int seats, Xy room) {
  constexpr double kLeastPanel = 100;
  const int rows = seats > 5 ? 2 : 1;
  const int columns = (seats + rows - 1) / rows;
  const double under = (rows == 1 ? 0.27 : 0.4) * room.y;
  std::vector<SheetLayout> layouts = {{{room.x, room.y - under - 8},
                                       {0, room.y - under},
                                       {room.x / columns, under / rows},
                                       columns}};
  for (const auto& [share, across] : {std::pair{0.24, 1}, {0.55, seats}}) {
    const double beside = share * room.x;
    const Xy panel = {beside / across, room.y * across / seats};
    if (std::min(panel.x, panel.y) < kLeastPanel) continue;
    layouts.push_back({{room.x - beside - 8, room.y}, {room.x - beside, 0}, panel, across});
  }
  return std::ranges::max(layouts, {}, [&](const SheetLayout& layout) {
    return std::pow(scale_to_fit(plan, layout.board), 4) * scale_to_fit(plan, layout.route());
  });
}

void draw_panel(Svg& svg, const Rules& rules, const BoardPlan& plan, const SheetLayout& layout,
                int seat, Xy corner, const Voice& say) {
  const Seat& own = rules.seats[seat];
  const int steps = own.route[own.start].to_go - rules.lay;
  const double middle = corner.x + layout.panel.x / 2;
  svg.text({middle, corner.y + 8}, say("Player {seat}", seat + 1),
           {12, Anchor::kMiddle, palette::kInk, true});
  svg.text({middle, corner.y + 23}, say(counted(steps, "{count} step", "{count} steps", steps)),
           {10.5, Anchor::kMiddle, palette::kMuted});
  BoardPainter(svg, rules, plan, {corner.x + 8, corner.y + kCaption}, layout.route())
      .draw_route(seat);
}

}  // namespace

std::string board_svg(const Rules& rules, const Position& position, const Voice& say) {
  constexpr double kSide = 640;
  constexpr double kBorder = 20;
  Svg svg(kSide, kSide, say(game_title(rules)));
  const BoardPlan plan = plan_board(rules, say);
  BoardPainter painter(svg, rules, plan, {kBorder, kBorder},
                       {kSide - 2 * kBorder, kSide - 2 * kBorder});
  painter.draw_board();
  painter.draw_pieces(position);
  return svg.document();
}

std::string sheet_svg(const Rules& rules, const Position& position, const Voice& say) {
  constexpr Xy kCorner = {kSheetMargin, 84};
  constexpr double kWidth = kSheet.x - 2 * kSheetMargin;
  const std::string title = say(game_title(rules));
  Svg svg(kSheet.x, kSheet.y, title);
  draw_title(svg, title, {kSheet.x / 2, 40}, kWidth);
  std::vector<std::string> subtitle = {english_name(rules.about, say),
                                       say(prose(rules.about.region))};
  std::erase(subtitle, "");
  svg.text({kSheet.x / 2, 67}, fmt::format("{}", fmt::join(subtitle, " · ")),
           {13, Anchor::kMiddle, palette::kMuted});

  const BoardKey key(rules, kWidth, say);
  const double key_top = kSheet.y - kSheetMargin - key.height();
  key.draw(svg, {kSheetMargin, key_top});
  const BoardPlan plan = plan_board(rules, say);
  const SheetLayout layout =
      best_layout(plan, rules.seat_count(), {kWidth, key_top - 8 - kCorner.y});
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const int row = seat / layout.columns;
    const Xy corner = {kCorner.x + layout.first_panel.x + layout.panel.x * (seat % layout.columns),
                       kCorner.y + layout.first_panel.y + layout.panel.y * row};
    draw_panel(svg, rules, plan, layout, seat, corner, say);
  }
  BoardPainter painter(svg, rules, plan, kCorner, layout.board);
  painter.draw_board();
  // At the start they would hide the 0 from which each route is counted.
  if (position != start_position(rules)) painter.draw_pieces(position);
  return svg.document();
}

}  // namespace kiansom::cli::sanliujiu
