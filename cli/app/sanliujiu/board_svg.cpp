#include "cli/app/sanliujiu/board_svg.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/common/chart.h"
#include "cli/app/common/prose.h"
#include "cli/app/sanliujiu/board_layout.h"
#include "cli/app/sanliujiu/board_painter.h"
#include "cli/app/sanliujiu/show.h"
#include "engine/common/text.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr Xy kSheet = {794, 1123};
constexpr double kSheetMargin = 36;
constexpr double kKeyLine = 17;

void draw_board(BoardPainter painter, const Position& position, const Voice& say) {
  painter.draw_lines(palette::kInk, 2);
  painter.draw_cells();
  painter.draw_labels(say);
  painter.draw_pieces(position);
}

// Returns the top of the key, which ends at the foot of the page.
double draw_key(Svg& svg, const Rules& rules, const Voice& say) {
  constexpr std::size_t kMostZones = 8;
  std::vector<Zone> zones = zones_of(rules);
  zones.resize(std::min(zones.size(), kMostZones));
  const Font font{.size = 11.5};
  double y = kSheet.y - kSheetMargin;
  if (const int count = static_cast<int>(rules.about.assumptions.size()); count > 0) {
    svg.text(
        {kSheetMargin, y},
        say(counted(count,
                    "A reconstruction with {count} assumption: see kiansom sanliujiu show {game}",
                    "A reconstruction with {count} assumptions: see kiansom sanliujiu show {game}",
                    count, rules.about.id)),
        {.size = 10.5, .colour = palette::kMuted});
    y -= kKeyLine + 4;
  }
  for (std::size_t zone = zones.size(); zone-- > 0; y -= kKeyLine) {
    svg.circle({kSheetMargin + 6, y}, 6, {.fill = zone_colour(zone), .stroke = palette::kInk});
    svg.text({kSheetMargin + 20, y}, say(zone_words(rules, zones[zone].rule)), font);
  }
  const std::string told = say(sentences(rule_sentences(rules, ZoneSentences::kLeftOut)));
  const std::vector<std::string> lines = split(paragraph(told, "", 122), "\n");
  for (std::size_t line = std::min<std::size_t>(lines.size(), 8); line-- > 0; y -= kKeyLine) {
    svg.text({kSheetMargin, y}, lines[line], font);
  }
  return y;
}

// Returns the top of the panels.
double draw_routes(Svg& svg, const Rules& rules, const std::vector<Point>& points, double bottom,
                   const Voice& say) {
  constexpr double kHeight = 310;
  constexpr double kCaption = 34;
  const int rows = rules.seat_count() > 5 ? 2 : 1;
  const int columns = (rules.seat_count() + rows - 1) / rows;
  const Xy size = {(kSheet.x - 2 * kSheetMargin) / columns, kHeight / rows};
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const int row = seat / columns;
    const Xy corner = {kSheetMargin + size.x * (seat % columns), bottom - kHeight + size.y * row};
    const Seat& own = rules.seats[seat];
    const int steps = own.route[own.start].to_go - rules.lay;
    const double middle = corner.x + size.x / 2;
    svg.text({middle, corner.y + 8}, say(seat_label(rules, seat)),
             {columns > 3 ? 10.5 : 12.5, Anchor::kMiddle, series_colour(seat), true});
    svg.text({middle, corner.y + 24}, say(counted(steps, "{count} step", "{count} steps", steps)),
             {10.5, Anchor::kMiddle, palette::kMuted});
    BoardPainter painter(svg, rules, points, {corner.x + 4, corner.y + kCaption},
                         {size.x - 8, size.y - kCaption});
    painter.draw_lines(palette::kRule, 1);
    painter.draw_route(seat);
    painter.draw_pieces(start_position(rules), seat);
  }
  return bottom - kHeight;
}

}  // namespace

std::string board_svg(const Rules& rules, const Position& position, const Voice& say) {
  constexpr double kSide = 640;
  constexpr double kBorder = 20;
  Svg svg(kSide, kSide, say(game_title(rules)));
  const std::vector<Point> points = cell_points(rules);
  draw_board({svg, rules, points, {kBorder, kBorder}, {kSide - 2 * kBorder, kSide - 2 * kBorder}},
             position, say);
  return svg.document();
}

std::string sheet_svg(const Rules& rules, const Position& position, const Voice& say) {
  constexpr double kBoardTop = 96;
  const std::string title = say(game_title(rules));
  Svg svg(kSheet.x, kSheet.y, title);
  const double title_size = std::clamp(1200.0 / display_width(title), 10.0, 24.0);
  svg.text({kSheet.x / 2, 46}, title, {title_size, Anchor::kMiddle, palette::kInk, true});
  std::vector<std::string> subtitle = {english_name(rules.about, say),
                                       say(prose(rules.about.region))};
  std::erase(subtitle, "");
  svg.text({kSheet.x / 2, 76}, fmt::format("{}", fmt::join(subtitle, " · ")),
           {13, Anchor::kMiddle, palette::kMuted});

  const std::vector<Point> points = cell_points(rules);
  const double bottom = draw_routes(svg, rules, points, draw_key(svg, rules, say), say) - 8;
  const Xy size = {kSheet.x - 2 * kSheetMargin, bottom - kBoardTop};
  draw_board({svg, rules, points, {kSheetMargin, kBoardTop}, size}, position, say);
  return svg.document();
}

}  // namespace kiansom::cli::sanliujiu
