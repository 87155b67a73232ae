#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/xingshen/move.h"
#include "engine/xingshen/position.h"
#include "engine/xingshen/rules.h"

namespace kiansom::xingshen {

// Far more than the draw rules allow; it binds only where a rule file turns them off.
inline constexpr std::size_t kMaxGamePlies = 100'000;

enum class Ending : std::uint8_t { kTooFewStones, kBlocked, kFullBoard, kRepetition, kQuietPlies };

struct Result {
  std::optional<Side> winner;  // none for a draw
  Ending ending;

  // "black", "white" or "draw".
  [[nodiscard]] std::string_view name() const;
  // result_words, in English.
  [[nodiscard]] std::string text() const;
};

// A position with the moves that led to it, which is what the draw rules need.
class Game {
 public:
  explicit Game(const Rules& rules, const Position& start = {});

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Position& start() const { return plies_.front().position; }
  [[nodiscard]] const Position& position() const { return plies_.back().position; }
  [[nodiscard]] const Position& position_after(std::size_t plies) const {
    return plies_.at(plies).position;
  }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  // Slides since the last capture, or since sliding began.
  [[nodiscard]] int quiet_plies() const { return plies_.back().quiet_plies; }

  [[nodiscard]] std::optional<Result> result() const;
  // None once the game is over, by a draw rule too.
  [[nodiscard]] std::vector<Move> legal_moves() const;
  // Throws InputError unless `text` is a move that may be played now.
  [[nodiscard]] Move parse_move(std::string_view text) const;

  // `move` must be legal.
  void play(Move move);
  // Plays a typed list of moves. An error names the move and its number, and changes nothing.
  void play_moves(std::string_view text);
  // Takes back the last move; there must be one.
  void undo();

 private:
  struct Ply {
    Position position;
    int quiet_plies = 0;
    int occurrences = 1;
  };

  std::shared_ptr<const Rules> rules_;
  std::vector<Ply> plies_;
  std::vector<Move> moves_;
};

}  // namespace kiansom::xingshen
