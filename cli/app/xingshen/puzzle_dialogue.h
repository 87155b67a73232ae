#pragma once

#include "cli/app/common/dialogue.h"
#include "cli/app/xingshen/puzzles.h"
#include "cli/app/xingshen/typed_move.h"

namespace kiansom::cli {

// Sets the puzzles one after another, and defends each as long as it can.
class PuzzleDialogue final : public Dialogue {
 public:
  PuzzleDialogue(PuzzleRequest request, const xingshen::AnalyserOptions& options, Control control,
                 const Voice& say);

  [[nodiscard]] Message instruction() const { return set_.instruction(); }
  [[nodiscard]] Message score() const;

  std::optional<std::string> proceed() override;
  [[nodiscard]] bool must_think() const override { return !game_; }
  [[nodiscard]] std::optional<std::string> question() const override;
  std::string answer(const std::string& line) override;
  [[nodiscard]] std::vector<std::pair<std::string, Message>> examples() const override;
  std::vector<Order> orders() override;

 private:
  [[nodiscard]] int plies_left() const;
  std::string judge_placement(xingshen::Move move);
  std::string judge_slide(xingshen::Move move);
  std::string count_as_solved(const Message& why);
  std::string hint();
  std::string give_up();

  PuzzleSet set_;
  xingshen::PuzzleSetter setter_;
  Control control_;
  Voice say_;
  std::optional<xingshen::Game> game_;  // of the puzzle in hand
  MoveEntry entry_;
  int solved_ = 0;
};

}  // namespace kiansom::cli
