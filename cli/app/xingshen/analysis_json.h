// What the 行參 commands print with --json. docs/commands.md lists the fields.
#pragma once

#include <optional>
#include <span>

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "engine/xingshen/game.h"
#include "engine/xingshen/narration.h"
#include "search/xingshen/analysis/ideas.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

Json value_json(std::optional<xingshen::Value> value);
Json points_json(xingshen::Bitboard points);
Json notes_json(const std::vector<Message>& remarks, const Voice& say);
Json move_list_json(std::span<const xingshen::Move> moves);
Json calls_json(const std::vector<xingshen::Call>& calls);
Json ideas_json(const std::vector<xingshen::Idea>& ideas, const Voice& say);

// `rules`, `position`, `side` and `result`: the start of every object below.
Json game_json(const xingshen::Game& game);
Json moves_json(const xingshen::Game& game);
// Twin moves make up the number of `lines` only when there are too few distinct ones.
Json analysis_json(const xingshen::Game& game, const xingshen::Analysis& analysis, int lines,
                   const Voice& say);
// `analysis` must have a line for every move, as kAllMoves gives.
Json advice_json(const xingshen::Game& game, const xingshen::Analysis& analysis, const Voice& say);

}  // namespace kiansom::cli
