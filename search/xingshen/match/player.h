// The players of a match. docs/matches.md describes how they are written.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/common/error.h"
#include "search/xingshen/coach/levels.h"

namespace kiansom::xingshen {

enum class FaultKind : std::uint8_t { kCrash, kSilence, kIllegalMove };

std::string_view fault_name(FaultKind kind);
Message fault_words(FaultKind kind);

// What an outside program did to lose a game.
class PlayerFault : public Failure {
 public:
  PlayerFault(FaultKind kind, const Message& detail) : Failure(detail), kind_(kind) {}
  PlayerFault(FaultKind kind, const std::string& detail) : PlayerFault(kind, verbatim(detail)) {}
  [[nodiscard]] FaultKind kind() const { return kind_; }

 private:
  FaultKind kind_;
};

struct PlayerSpec {
  std::string name;
  Limits limits;

  // One of ours.
  const Level* level = nullptr;
  Engine engine = Engine::kAlphaBeta;
  bool plain_uct = false;  // instead of an engine
  bool exhaustive = false;
  int threads = 1;
  AnalyserOptions analyser;

  // An outside program, if there is a command.
  std::vector<std::string> command;
  std::vector<std::pair<std::string, std::string>> options;
  bool split_removals = false;  // it makes and expects a som's victim as a move of its own
  std::optional<double> timeout;
  // Hears, in each game and on its thread, that the program may not be set up as was meant.
  std::function<void(const Message&)> on_warning;
};

// For a setting with two choices. Any other value is an InputError that names `key`.
bool is_second_of(const std::string& key, const std::string& value, std::string_view first,
                  std::string_view second);

// Reads "club", "mcts,time=0.1" or "uci=PATH,option.Hash=16". `usual` gives the limits, memory and
// tables of a player that names none.
PlayerSpec parse_player(std::string_view text, const PlayerSpec& usual);

// Plays one game.
class Player {
 public:
  virtual ~Player() = default;
  // A legal move, unless it throws PlayerFault. Once `stop` is set the answer means nothing.
  virtual Move choose(const Game& game, const std::atomic<bool>* stop) = 0;
  // The game is over. It may take its time to tidy up, until `control` stops.
  virtual void leave(const Control& /*control*/) {}
};

std::unique_ptr<Player> make_player(const PlayerSpec& spec, Random random);

}  // namespace kiansom::xingshen
