// Strategies and evaluators by name.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/common/message.h"
#include "search/shuanglu/evaluator.h"
#include "search/shuanglu/player.h"

namespace kiansom::shuanglu {

struct StrategyInfo {
  std::string_view name;
  std::string_view usage;
  std::string_view summary;
  std::string_view title;  // for a menu
};

std::span<const StrategyInfo> strategy_catalogue();

// The evaluator that a game's searches use.
struct Judge {
  std::shared_ptr<const Evaluator> evaluator;
  bool learned = false;
  std::string description;
  Message words;         // `description`, for any language
  std::string borrowed;  // the game or file whose network it is, unless that is the built-in one
};

// Whether a name may mean a file. It must not where the name comes from a stranger.
enum class FileAccess : std::uint8_t { kNone, kDisk };

// `weights` is a file that was trained for these rules, or a built-in game whose network is to be
// borrowed. Without it: the built-in network for these rules, else that of the built-in game with
// this id, else a PlainEvaluator.
Judge make_judge(const Rules& rules, const std::optional<std::string>& weights = std::nullopt,
                 FileAccess files = FileAccess::kDisk);

// From a name in the catalogue, perhaps with ":ARGUMENT", or from the path of a mix or of weights.
Strategy make_strategy(const Judge& judge, const std::string& name,
                       FileAccess files = FileAccess::kDisk);

// The name of the strongest strategy that is quick enough to simulate.
std::string default_strategy(const Judge& judge);

// The deepest search of this game that takes seconds and not minutes.
int max_depth(const Rules& rules);

// The Strategy::effort of weighing every play of one throw.
double evaluation_effort(const Rules& rules);

}  // namespace kiansom::shuanglu
