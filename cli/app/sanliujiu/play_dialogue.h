// A session in words, whether a person has a seat in it or only watches.
#pragma once

#include <utility>

#include "cli/app/common/dialogue.h"
#include "cli/app/sanliujiu/session.h"

namespace kiansom::cli::sanliujiu {

class PlayDialogue final : public Dialogue {
 public:
  // `control` is for the odds that a player may ask for.
  PlayDialogue(Session session, const Voice& voice, Control control)
      : session_(std::move(session)), voice_(voice), control_(std::move(control)) {}

  // The game's name and, for a player, its rules and the board.
  [[nodiscard]] std::string opening() const;
  // For a game that is left early: how to take it up again.
  [[nodiscard]] std::string parting() const;

  std::optional<std::string> proceed() override;
  [[nodiscard]] std::optional<std::string> question() const override;
  std::string answer(const std::string& line) override;
  [[nodiscard]] std::vector<std::pair<std::string, Message>> examples() const override;
  std::vector<Order> orders() override;

 private:
  [[nodiscard]] std::string board() const;
  [[nodiscard]] std::string last_throw() const;
  [[nodiscard]] std::string odds() const;
  std::string undo();

  Session session_;
  Voice voice_;
  Control control_;
  bool result_told_ = false;
};

}  // namespace kiansom::cli::sanliujiu
