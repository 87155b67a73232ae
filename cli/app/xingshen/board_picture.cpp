#include "cli/app/xingshen/board_picture.h"

#include "cli/app/xingshen/board_text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// Blue to orange, which colour-blind readers can tell apart too.
constexpr std::array<std::string_view, 4> kGradeFills = {"#5aa9d6", "#c5e1f0", "#fbdfb4",
                                                         "#ee9a62"};

// Scores are squares, so that they are not taken for stones.
void draw_heat(Svg& svg, Xy at, double radius, const Heat& heat, const Voice& say) {
  svg.rectangle({at.x - 1.15 * radius, at.y - 0.85 * radius}, {2.3 * radius, 1.7 * radius},
                {.fill = kGradeFills.at(static_cast<std::size_t>(heat.grade))}, radius / 4);
  svg.text({at.x, at.y - 0.25 * radius}, heat.mark,
           {.size = 0.72 * radius, .anchor = Anchor::kMiddle, .bold = heat.grade == Grade::kBest});
  svg.text({at.x, at.y + 0.45 * radius}, say(heat.basis),
           {.size = 0.45 * radius, .anchor = Anchor::kMiddle});
}

void draw_stone(Svg& svg, Xy at, double radius, const Position& position, Point point) {
  Paint paint{.fill = kPrintInk, .stroke = kPrintInk, .stroke_width = radius / 11};
  if (contains(position.empty(), point)) return svg.circle(at, radius / 5, paint);
  if (contains(position.stones(Side::kWhite), point)) paint.fill = palette::kPaper;
  if (contains(position.covered, point)) paint.fill = "#cccccc";
  svg.circle(at, radius, paint);
  if (!contains(position.covered, point)) return;
  const double arm = radius / 1.5;
  const Paint cross{.stroke = kPrintInk, .stroke_width = radius / 7};
  svg.line({at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}, cross);
  svg.line({at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}, cross);
}

struct BoardGrid {
  BoardGrid(Xy top_left, double size) : corner(top_left), step(size / 7.6), radius(0.31 * step) {}

  [[nodiscard]] Xy at(double column, double row) const {
    return {corner.x + step * (0.9 + column), corner.y + step * (0.7 + row)};
  }
  [[nodiscard]] Xy centre(Point point) const { return at(column_of(point), row_of(point)); }

  Xy corner;
  double step;
  double radius;  // of a stone
};

}  // namespace

void draw_diagram(Svg& svg, Xy corner, double size, const Diagram& diagram) {
  const BoardGrid grid(corner, size);
  for (std::size_t i = 0; i < kLines.size(); ++i) {
    const bool is_bold = (diagram.bold >> i & 1) != 0;
    svg.line(grid.centre(kLines[i][0]), grid.centre(kLines[i][2]),
             {.stroke = kPrintInk, .stroke_width = grid.step / (is_bold ? 7 : 36)});
  }
  const Font coordinate{
      .size = std::max(grid.step / 4.5, 9.0), .anchor = Anchor::kMiddle, .colour = kPrintInk};
  for (int i = 0; i < 7; ++i) {
    svg.text(grid.at(i, 6.65), std::string(1, static_cast<char>('a' + i)), coordinate);
    svg.text(grid.at(-0.65, i), std::to_string(7 - i), coordinate);
  }
  for (Point point = 0; point < kPoints; ++point) {
    if (contains(diagram.ringed, point)) {
      svg.circle(
          grid.centre(point), 1.5 * grid.radius,
          {.fill = palette::kPaper, .stroke = kPrintInk, .stroke_width = 1.5, .dashes = "2 3"});
    }
    draw_stone(svg, grid.centre(point), grid.radius, diagram.position, point);
  }
}

void draw_board(Svg& svg, Xy corner, double size, const Position& position, const Voice& say,
                const HeatMap& heat) {
  draw_diagram(svg, corner, size, {position});
  const BoardGrid grid(corner, size);
  for (Point point = 0; point < kPoints; ++point) {
    if (heat[point]) draw_heat(svg, grid.centre(point), grid.radius, *heat[point], say);
  }
}

std::string game_svg(const Game& game, const Voice& say, const HeatMap& heat) {
  constexpr double kSize = 600;
  constexpr double kLeft = 48;
  const Position& position = game.position();
  const bool has_heat = !is_blank(heat);
  const std::string title =
      say(sentences({sentence(game_title(game)), sentence(turn_words(game))}));
  Svg svg(kSize, kSize + (has_heat ? 124 : 68), title);
  draw_board(svg, {0, 0}, kSize, position, say, heat);
  svg.text({kLeft, kSize + 16}, title, {.size = 17, .bold = true});
  svg.text({kLeft, kSize + 42}, position_text(position), {.size = 13, .colour = palette::kMuted});
  if (!has_heat) return svg.document();

  svg.text({kLeft, kSize + 70}, say(heat_legend()), {.size = 12});
  for (std::size_t grade = 0; grade < kGradeFills.size(); ++grade) {
    const double x = kLeft + 130 * static_cast<double>(grade);
    svg.rectangle({x, kSize + 90}, {22, 16}, {.fill = kGradeFills[grade]}, 4);
    svg.text({x + 28, kSize + 98}, say(heat_key()[grade]));
  }
  return svg.document();
}

}  // namespace kiansom::cli
