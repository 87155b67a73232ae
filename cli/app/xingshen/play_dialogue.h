#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/app/common/dialogue.h"
#include "cli/app/xingshen/session.h"
#include "cli/app/xingshen/typed_move.h"

namespace kiansom::cli {

struct PlaySettings {
  bool must_call = false;
  std::optional<double> seconds;  // for hints and the perfect level
  std::uint64_t seed = 1;
  xingshen::AnalyserOptions analyser;
  Control control;
};

// It goes on when the game is over, for a review or an undo.
class PlayDialogue final : public Dialogue {
 public:
  PlayDialogue(Session session, PlaySettings settings, const Voice& say);

  [[nodiscard]] const xingshen::Record& record() const { return session_.record(); }
  // Who plays, and how to begin.
  [[nodiscard]] std::string greeting() const;
  void go_on_with(Session session);

  std::optional<std::string> proceed() override;
  [[nodiscard]] bool must_think() const override { return session_.program_to_move() != nullptr; }
  [[nodiscard]] std::optional<std::string> question() const override;
  std::string answer(const std::string& line) override;
  [[nodiscard]] std::vector<std::pair<std::string, Message>> examples() const override;
  std::vector<Order> orders() override;

 private:
  std::string play(xingshen::Move move);
  std::string choose(Session::ChooseColours choice);
  std::string swap_hint();
  std::string move_as(xingshen::Level level);
  [[nodiscard]] std::string board() const;
  [[nodiscard]] std::string legal_moves() const;
  std::string hint();
  std::string undo();
  std::string change_level(const xingshen::Level& level);
  std::string review();

  Session session_;
  PlaySettings settings_;
  Voice say_;
  xingshen::Analyser adviser_;
  MoveEntry entry_;
  bool board_is_stale_ = true;
};

}  // namespace kiansom::cli
