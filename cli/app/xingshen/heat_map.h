#pragma once

#include <array>
#include <optional>

#include "cli/app/common/json.h"
#include "engine/common/message.h"
#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

// How far the best move to a point falls short of the best move of all.
enum class Grade : std::uint8_t { kBest, kGood, kDoubtful, kBad };

struct Heat {
  Grade grade;
  Message label;  // the score, in four columns at most
};

using HeatMap = std::array<std::optional<Heat>, xingshen::kPoints>;

// The meaning of each grade.
std::array<Message, 4> heat_key();

// `analysis` must have a line for every move, as kAllMoves gives.
HeatMap heat_map(const xingshen::Game& game, const xingshen::Analysis& analysis);
bool is_blank(const HeatMap& heat);
Json heat_json(const HeatMap& heat);

}  // namespace kiansom::cli
