// Drilling a repertoire: at a prompt, and one step at a time for the page.
#pragma once

#include <deque>
#include <set>

#include "cli/app/common/dialogue.h"
#include "cli/app/common/fields.h"
#include "cli/app/xingshen/typed_move.h"
#include "search/xingshen/coach/drill.h"
#include "search/xingshen/coach/repertoire.h"

namespace kiansom::cli {

// Asks every line, in a shuffled order. One with a slip comes back until it is played without.
class DrillDialogue final : public Dialogue {
 public:
  // The repertoire and the analyser must outlive it.
  DrillDialogue(const xingshen::Repertoire& repertoire, xingshen::Analyser& analyser,
                std::uint64_t seed, Control control, const Voice& say);

  // How far it has come, and the lines that were missed.
  [[nodiscard]] std::string score() const;

  std::optional<std::string> proceed() override;
  [[nodiscard]] std::optional<std::string> question() const override;
  std::string answer(const std::string& line) override;
  [[nodiscard]] std::vector<std::pair<std::string, Message>> examples() const override;
  std::vector<Order> orders() override;

 private:
  std::string play(xingshen::Move move);
  std::string finish_line();
  void note_slip();

  const xingshen::Repertoire& repertoire_;
  xingshen::Analyser& analyser_;
  Random random_;
  Control control_;
  Voice say_;
  std::deque<std::size_t> waiting_;  // the first is the line in hand
  std::optional<xingshen::LineDrill> drill_;
  bool has_slipped_ = false;
  bool board_is_stale_ = false;
  std::set<std::size_t> missed_;
  MoveEntry entry_;
};

// Judges the `answer`, if there is one, in the game `played` along `line`. A right one is played,
// and so are the enemy's moves up to the next of the side `as`.
Json drill_json(const xingshen::Game& played, const Fields& fields, xingshen::Analyser& analyser,
                const Control& control, const Voice& say);

}  // namespace kiansom::cli
