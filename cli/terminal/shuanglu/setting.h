// The game and position that a command is about.
#pragma once

#include <optional>
#include <string>

#include "cli/app/common/json.h"
#include "search/shuanglu/game.h"
#include "search/shuanglu/strategies.h"

namespace kiansom::cli::shuanglu {

using namespace kiansom::shuanglu;

// `variant` and `weights` may name files, as may a strategy: a server should check them first.
struct GameRequest {
  std::string variant;
  std::optional<std::string> position;  // default: the layout, before a game's first throw
  std::optional<std::string> bear_off;
  std::optional<std::string> weights;
};

// Its parts point to one another, so it stays where it is made.
struct Setting {
  explicit Setting(const GameRequest& request);
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

  // `variant`, `name`, `position` and `assumptions`, with which every report begins.
  [[nodiscard]] Json heading() const;

  const Rules rules;
  const Start start;
  const Judge judge;
};

Rules rules_for(const GameRequest& request);

}  // namespace kiansom::cli::shuanglu
