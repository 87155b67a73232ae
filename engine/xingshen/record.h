// A game of 行參 with what people wrote about it. docs/playing.md describes the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/common/message.h"
#include "engine/xingshen/game.h"

namespace kiansom::xingshen {

inline constexpr int kRecordFormat = 1;
inline constexpr std::size_t kMaxRecordFileBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMaxTags = 200;

enum class Outcome : std::uint8_t { kUnfinished, kBlack, kWhite, kDraw };

constexpr Outcome win_for(Side side) {
  return side == Side::kBlack ? Outcome::kBlack : Outcome::kWhite;
}
std::string_view outcome_name(Outcome outcome);  // "black"
// Reads those names and PGN's, where 1-0 is a win for Black, who starts.
std::optional<Outcome> parse_outcome(std::string_view text);

struct Tag {
  std::string name;
  std::string value;

  bool operator==(const Tag&) const = default;
};

struct Annotation {
  std::string mark;  // "?", "!?" and the like
  std::string comment;

  bool operator==(const Annotation&) const = default;
};

class Record {
 public:
  explicit Record(Game game) : game_(std::move(game)), annotations_(game_.moves().size() + 1) {}

  [[nodiscard]] const Game& game() const { return game_; }
  // Both withdraw a declared result.
  void play(Move move);
  void undo();

  // Names match in any case. The tags that follow from the game (Format, Rules, Rule, Position,
  // QuietPlies, Result, Termination) are not among these, and setting one is an InputError.
  [[nodiscard]] const std::vector<Tag>& tags() const { return tags_; }
  [[nodiscard]] std::optional<std::string> tag(std::string_view name) const;
  void set_tag(const std::string& name, std::string_view value);

  // Of the move that makes the game `plies` long. Number 0 comes before the first move.
  [[nodiscard]] const Annotation& annotation(std::size_t plies) const {
    return annotations_.at(plies);
  }
  void set_mark(std::size_t plies, std::string_view mark);
  void set_comment(std::size_t plies, std::string_view comment);
  void add_comment(std::size_t plies, std::string_view comment);

  // Ends the game by resignation, forfeit or agreement. Throws if the moves end it otherwise.
  void declare(Outcome outcome, std::string_view termination);
  [[nodiscard]] Outcome outcome() const;
  [[nodiscard]] bool over() const { return outcome() != Outcome::kUnfinished; }
  // Why a declared result came about; empty for any other.
  [[nodiscard]] const std::string& termination() const { return termination_; }
  // outcome_words, in English.
  [[nodiscard]] std::string outcome_text() const;

 private:
  Game game_;
  std::vector<Annotation> annotations_;
  std::vector<Tag> tags_;
  Outcome declared_ = Outcome::kUnfinished;
  std::string termination_;
};

// "White wins by resignation".
Message outcome_words(const Record& record);

// For each move, "7." if it is Black's and "7..." if it is White's.
std::vector<std::string> move_numbers(const Game& game);

// Whether a rule set of this name is built in and plays alike.
bool is_builtin(const Rules& rules);

std::string record_text(const Record& record);

// Game `number` (from 1) of a text that may hold several; with no number it must hold just one.
// Throws InputError, naming the line. No file is read, whatever the tags say.
Record parse_record(std::string_view text, std::optional<int> number = std::nullopt);
// The same, under `unless_named` if the game names no rules of its own.
Record parse_record(std::string_view text, std::optional<int> number, const Rules& unless_named);
Record read_record(const std::filesystem::path& path, std::optional<int> number = std::nullopt);

}  // namespace kiansom::xingshen
