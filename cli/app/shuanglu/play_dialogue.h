// A session in typed lines.
#pragma once

#include "cli/app/common/dialogue.h"
#include "cli/app/shuanglu/session.h"
#include "engine/shuanglu/play_text.h"
#include "search/common/control.h"

namespace kiansom::cli::shuanglu {

class PlayDialogue final : public Dialogue {
 public:
  // `control` steers the hints, and stops the program's thinking.
  PlayDialogue(Session& session, Control control, const Voice& say)
      : session_(&session), control_(std::move(control)), say_(say) {}

  std::optional<std::string> proceed() override;
  [[nodiscard]] bool must_think() const override { return state().due == Due::kProgramPlay; }
  [[nodiscard]] std::optional<std::string> question() const override;
  std::string answer(const std::string& line) override;
  [[nodiscard]] std::vector<std::pair<std::string, Message>> examples() const override;
  std::vector<Order> orders() override;

 private:
  [[nodiscard]] const PlayState& state() const { return session_->state(); }
  [[nodiscard]] const GameRecord& game() const { return state().game(); }
  [[nodiscard]] Message player(int colour) const;
  [[nodiscard]] std::string board() const;
  [[nodiscard]] std::string last_play() const;
  [[nodiscard]] std::string game_ending() const;
  [[nodiscard]] std::string score_line() const;
  [[nodiscard]] std::string match_ending() const;
  std::string take_real_dice(const WrittenTurn& turn);
  void expect_dice() const;
  [[nodiscard]] std::string numbered_plays() const;
  [[nodiscard]] std::string hint() const;

  Session* session_;
  Control control_;
  Voice say_;
  bool greeted_ = false;
  bool board_shown_ = false;  // for the choice that is due
  bool ending_told_ = false;
};

}  // namespace kiansom::cli::shuanglu
