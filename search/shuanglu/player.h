#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/shuanglu/turn.h"
#include "search/common/random.h"
#include "search/shuanglu/briefing.h"

namespace kiansom::shuanglu {

// Chooses plays on one thread. Its choice depends on the arguments and its briefing alone.
class Player {
 public:
  Player() = default;
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  virtual ~Player() = default;

  // A legal play; one without steps when the throw cannot be used.
  virtual Play choose(const Position& position, const Throw& thrown, Random& random) = 0;

  // Holds for the choices that follow. One that takes long then throws Stopped when it is stopped.
  virtual void brief(const Briefing& /*briefing*/) {}
};

// A way of playing one game, whose Rules must outlive it.
struct Strategy {
  std::string name;
  std::function<std::unique_ptr<Player>()> make_player;
  double effort = 1;  // a rough time for each choice, where the simple strategies take 1
};

}  // namespace kiansom::shuanglu
