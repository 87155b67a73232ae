// The board as a printable SVG.
#pragma once

#include <string>

#include "cli/app/common/svg.h"
#include "cli/app/common/voice.h"
#include "cli/app/xingshen/heat_map.h"
#include "engine/xingshen/game.h"

namespace kiansom::cli {

// Any other colour would print as a pattern of dots.
inline constexpr std::string_view kPrintInk = "#000000";

struct Diagram {
  xingshen::Position position;
  xingshen::Bitboard ringed = 0;
  xingshen::LineSet bold = 0;
};

// These draw the board with its coordinates in the square of side `size` at `corner`.
void draw_diagram(Svg& svg, Xy corner, double size, const Diagram& diagram);
void draw_board(Svg& svg, Xy corner, double size, const xingshen::Position& position,
                const Voice& say, const HeatMap& heat = {});

// A whole picture, with a caption.
std::string game_svg(const xingshen::Game& game, const Voice& say, const HeatMap& heat = {});

}  // namespace kiansom::cli
