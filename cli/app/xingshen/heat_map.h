#pragma once

#include <array>
#include <optional>
#include <string>

#include "cli/app/common/json.h"
#include "engine/common/message.h"
#include "engine/xingshen/game.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

// How far the best move to a point falls short of the best move of all.
enum class Grade : std::uint8_t { kBest, kGood, kDoubtful, kBad };

struct Heat {
  Grade grade;
  Message label;     // the value or the score
  std::string mark;  // in four columns at most: a proof with its rank, or the score
  Message basis;
};

using HeatMap = std::array<std::optional<Heat>, xingshen::kPoints>;

// The meaning of each grade.
std::array<Message, 4> heat_key();
// The meaning of the marks.
Message heat_legend();

// `analysis` must have a line for every move, as kAllMoves gives.
HeatMap heat_map(const xingshen::Analysis& analysis);
bool is_blank(const HeatMap& heat);
Json heat_json(const HeatMap& heat);
// The same for each move, where several may reach one point. A mark leaves out its rank.
Json heat_by_move_json(const xingshen::Analysis& analysis);

}  // namespace kiansom::cli
