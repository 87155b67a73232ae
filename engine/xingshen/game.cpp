#include "engine/xingshen/game.h"

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::xingshen {

std::string_view Result::name() const {
  if (!winner) return "draw";
  return *winner == Side::kBlack ? "black" : "white";
}

std::string Result::text() const { return result_words(*this).english(); }

Game::Game(const Rules& rules, const Position& start)
    : rules_(std::make_shared<const Rules>(rules)), plies_{{start}} {}

std::optional<Result> Game::result() const {
  const auto& [now, quiet_plies, occurrences] = plies_.back();
  // A win comes first: one made on the very ply that would draw stands.
  if (const std::optional<Value> value = final_value(*rules_, now)) {
    const bool too_few = std::min(now.own_material(), now.enemy_material()) < kFewestStones;
    Result result{.ending = too_few                       ? Ending::kTooFewStones
                            : now.phase == Phase::kRemove ? Ending::kFullBoard
                                                          : Ending::kBlocked};
    if (value != Value::kDraw) result.winner = value == Value::kWin ? now.side : other(now.side);
    return result;
  }
  const RuleChoices& choices = rules_->choices();
  if (choices.repetitions > 0 && occurrences >= choices.repetitions) {
    return Result{.ending = Ending::kRepetition};
  }
  if (choices.quiet_plies > 0 && quiet_plies >= choices.quiet_plies) {
    return Result{.ending = Ending::kQuietPlies};
  }
  return std::nullopt;
}

std::vector<Move> Game::legal_moves() const {
  return result() ? std::vector<Move>{} : xingshen::legal_moves(*rules_, position());
}

Move Game::parse_move(std::string_view text) const {
  if (const std::optional<Result> over = result()) {
    throw bad_input("illegal move {move}: the game is over ({result})", excerpt(text),
                    result_words(*over));
  }
  if (moves_.size() >= kMaxGamePlies) {
    throw bad_input("the game is longer than the limit of {limit} plies", kMaxGamePlies);
  }
  return xingshen::parse_move(*rules_, position(), text);
}

void Game::play(Move move) {
  Ply next{xingshen::play(*rules_, position(), move)};
  if (position().phase == Phase::kSlide && move.taken() == 0) {
    next.quiet_plies = quiet_plies() + 1;
    const int reach = rules_->choices().repetitions > 0 ? next.quiet_plies : 0;
    for (int back = 2; back <= reach; back += 2) {
      const Ply& earlier = plies_[plies_.size() - back];
      if (earlier.position == next.position) {
        next.occurrences = earlier.occurrences + 1;
        break;
      }
    }
  }
  plies_.push_back(next);
  moves_.push_back(move);
}

void Game::play_moves(std::string_view text) {
  const std::size_t before = moves_.size();
  try {
    for (const std::string& word : split_moves(text)) play(parse_move(word));
  } catch (const InputError& error) {
    const std::size_t number = moves_.size() - before + 1;
    while (moves_.size() > before) undo();
    throw bad_input("move {number}: {cause}", number, error.message());
  }
}

void Game::undo() {
  moves_.pop_back();
  plies_.pop_back();
}

}  // namespace kiansom::xingshen
