#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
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

// Tells apart the sliding positions of one game.
constexpr PositionKey repetition_key(const Position& position) {
  return pair_of(position.own, position.enemy) << 1 | static_cast<PositionKey>(position.side);
}

// A position with the moves that led to it, which is what the draw rules need. Only a copy costs
// more as the game grows.
class Game {
 public:
  explicit Game(const Rules& rules, const Position& start = {});
  // From a sliding position that was reached by `quiet_plies` slides with no capture.
  Game(const Rules& rules, const Position& start, int quiet_plies);

  // A game that starts from here, for trying moves without a copy. Its draw rules look back into
  // this one, which must outlive it unchanged.
  [[nodiscard]] Game branch() const;

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Position& start() const { return plies_.front().position; }
  [[nodiscard]] const Position& position() const { return plies_.back().position; }
  [[nodiscard]] const Position& position_after(std::size_t plies) const {
    return plies_.at(plies).position;
  }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  // Slides since the last capture, or since sliding began.
  [[nodiscard]] int quiet_plies() const { return plies_.back().quiet_plies; }
  [[nodiscard]] int quiet_plies_at_start() const { return plies_.front().quiet_plies; }

  // Whether a sliding position has occurred so often that its return would draw.
  [[nodiscard]] bool draws_on_return(const Position& position) const;
  // Up to `most` such positions since the last capture, the latest first.
  [[nodiscard]] std::vector<Position> drawn_on_return(std::size_t most) const;

  [[nodiscard]] std::optional<Result> result() const;
  // None once the game is over, by a draw rule too.
  [[nodiscard]] std::vector<Move> legal_moves() const;
  // Throws InputError unless `text` is a move that may be played now.
  [[nodiscard]] Move parse_move(std::string_view text) const;
  // Whether `text` is a move but for a victim, which some programs write as the next word.
  [[nodiscard]] bool awaits_victim(std::string_view text) const;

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

  Game() = default;

  [[nodiscard]] bool is_counted(const Position& position) const;
  [[nodiscard]] int occurrences_of(const Position& position) const;
  void arrive_at(Ply ply);

  std::shared_ptr<const Rules> rules_;
  std::vector<Ply> plies_;
  std::vector<Move> moves_;
  std::unordered_map<PositionKey, int> occurrences_;  // without those in the trunk
  std::vector<Position> drawn_on_return_;             // likewise
  const Game* trunk_ = nullptr;                       // of a branch
};

}  // namespace kiansom::xingshen
