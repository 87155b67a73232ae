// A game of 行參 as people play it, at the terminal or on the page. Its record is its whole state:
// the program plays a side whose tag names one of its levels.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "cli/app/common/fields.h"
#include "engine/xingshen/record.h"
#include "search/xingshen/coach/levels.h"
#include "search/xingshen/coach/swap_rule.h"

namespace kiansom::cli {

class Session {
 public:
  // Takes back a declared result, or else a person's last move or choice and the program's answers.
  struct Undo {};
  struct Resign {
    std::optional<xingshen::Side> side;  // by default the person, or the one who is to move
  };
  struct Comment {
    std::string text;
  };
  struct ChangeLevel {
    const xingshen::Level* level;
  };
  struct ChooseColours {
    bool swaps;
  };
  // A move must be legal.
  using Action = std::variant<xingshen::Move, Undo, Resign, Comment, ChangeLevel, ChooseColours>;

  explicit Session(xingshen::Record record) : record_(std::move(record)) {}

  // Throws InputError for an action that is not open now.
  [[nodiscard]] Session after(const Action& action) const;

  [[nodiscard]] const xingshen::Record& record() const { return record_; }
  [[nodiscard]] const xingshen::Game& game() const { return record_.game(); }
  // Null for a person.
  [[nodiscard]] const xingshen::Level* program_at(xingshen::Side side) const;
  // Under the swap rule, the player whose turn it is need not have the colour that is to move.
  [[nodiscard]] const xingshen::Level* program_to_move() const;
  [[nodiscard]] Message player_words(xingshen::Side side) const;
  [[nodiscard]] Message players_words() const;
  // How the game stands. It names who resigned, since either player may be the reader.
  [[nodiscard]] Message result_words() const;
  // Once the game is over, nothing is left to open or choose.
  [[nodiscard]] xingshen::SwapStage stage() const;
  // What the swap rule asks for now, or the choice that was just made; or else nothing.
  [[nodiscard]] Message swap_words() const;
  [[nodiscard]] bool can_undo() const { return undone().has_value(); }
  void require_unfinished() const;

 private:
  [[nodiscard]] std::optional<xingshen::Record> undone() const;
  void apply(xingshen::Move move);
  void apply(Undo undo);
  void apply(const Resign& resign);
  void apply(const Comment& comment);
  void apply(ChangeLevel change);
  void apply(ChooseColours choice);

  xingshen::Record record_;
};

// Names the players by `as` and `level`. A resumed game keeps its own, unless those say otherwise.
void seat_players(xingshen::Record& record, const Fields& fields);

// The program's turn: a move, the rest of the swap rule's opening, or its choice of colours.
// `analyser` has the options_for the level. Each ply has its own random numbers, so that undoing or
// resuming does not change the reply.
std::vector<Session::Action> program_turn(const Session& session, const xingshen::Level& level,
                                          xingshen::Analyser& analyser,
                                          const xingshen::AnalyserOptions& available,
                                          std::uint64_t seed, const Control& control);

}  // namespace kiansom::cli
