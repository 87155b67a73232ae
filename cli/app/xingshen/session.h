// A game of 行參 as people play it, at the terminal or on the page. Its record is its whole state:
// the program plays a side whose tag names one of its levels.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "cli/app/common/fields.h"
#include "engine/xingshen/record.h"
#include "search/xingshen/coach/levels.h"

namespace kiansom::cli {

class Session {
 public:
  // Takes back a declared result, or else a person's last move and the program's answers.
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
  // A move must be legal.
  using Action = std::variant<xingshen::Move, Undo, Resign, Comment, ChangeLevel>;

  explicit Session(xingshen::Record record) : record_(std::move(record)) {}

  // Throws InputError for an action that is not open now.
  [[nodiscard]] Session after(const Action& action) const;

  [[nodiscard]] const xingshen::Record& record() const { return record_; }
  [[nodiscard]] const xingshen::Game& game() const { return record_.game(); }
  // Null for a person.
  [[nodiscard]] const xingshen::Level* program_at(xingshen::Side side) const;
  [[nodiscard]] const xingshen::Level* program_to_move() const;
  [[nodiscard]] Message player_words(xingshen::Side side) const;
  // How many moves an Undo would keep; nothing if there is none to make.
  [[nodiscard]] std::optional<std::size_t> undo_point() const;
  void require_unfinished() const;

 private:
  void apply(xingshen::Move move);
  void apply(Undo undo);
  void apply(const Resign& resign);
  void apply(const Comment& comment);
  void apply(ChangeLevel change);

  xingshen::Record record_;
};

// Names the players by `as` and `level`. A resumed game keeps its own, unless those say otherwise.
void seat_players(xingshen::Record& record, const Fields& fields);

// Each ply has its own random numbers, so that undoing or resuming does not change the reply.
xingshen::Move program_move(xingshen::Analyser& analyser, const xingshen::Game& game,
                            const xingshen::Level& level, std::uint64_t seed,
                            const Control& control);

}  // namespace kiansom::cli
