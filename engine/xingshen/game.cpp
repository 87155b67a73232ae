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

Game::Game(const Rules& rules, const Position& start) : Game(rules, start, 0) {}

Game::Game(const Rules& rules, const Position& start, int quiet_plies)
    : rules_(std::make_shared<const Rules>(rules)) {
  arrive_at({start, start.phase == Phase::kSlide ? quiet_plies : 0});
}

Game Game::branch() const {
  Game branch;
  branch.rules_ = rules_;
  branch.plies_ = {plies_.back()};
  branch.trunk_ = this;
  return branch;
}

bool Game::is_counted(const Position& position) const {
  return position.phase == Phase::kSlide && rules_->choices().repetitions > 0;
}

int Game::occurrences_of(const Position& position) const {
  const auto found = occurrences_.find(repetition_key(position));
  return (found != occurrences_.end() ? found->second : 0) +
         (trunk_ != nullptr ? trunk_->occurrences_of(position) : 0);
}

bool Game::draws_on_return(const Position& position) const {
  return is_counted(position) && occurrences_of(position) >= rules_->choices().repetitions - 1;
}

std::vector<Position> Game::drawn_on_return(std::size_t most) const {
  std::vector<Position> found;
  for (const Game* game = this; game != nullptr; game = game->trunk_) {
    for (std::size_t i = game->drawn_on_return_.size(); i-- > 0;) {
      const Position& earlier = game->drawn_on_return_[i];
      if (found.size() == most || count(earlier.empty()) != count(position().empty())) return found;
      found.push_back(earlier);
    }
  }
  return found;
}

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

void Game::arrive_at(Ply ply) {
  if (is_counted(ply.position)) {
    ++occurrences_[repetition_key(ply.position)];
    ply.occurrences = occurrences_of(ply.position);
    if (ply.occurrences == rules_->choices().repetitions - 1)
      drawn_on_return_.push_back(ply.position);
  }
  plies_.push_back(ply);
}

void Game::play(Move move) {
  const bool is_quiet = position().phase == Phase::kSlide && move.taken() == 0;
  arrive_at({xingshen::play(*rules_, position(), move), is_quiet ? quiet_plies() + 1 : 0});
  moves_.push_back(move);
}

void Game::play_moves(std::string_view text) {
  const std::size_t before = moves_.size();
  try {
    const std::vector<std::string> words = split_moves(text);
    for (auto word = words.begin(); word != words.end();) {
      std::string turn = *word++;
      while (word != words.end() && word->starts_with('x') && awaits_victim(turn)) turn += *word++;
      play(parse_move(turn));
    }
  } catch (const InputError& error) {
    const std::size_t number = moves_.size() - before + 1;
    while (moves_.size() > before) undo();
    throw bad_input("move {number}: {cause}", number, error.message());
  }
}

void Game::undo() {
  const Ply& last = plies_.back();
  if (is_counted(last.position)) {
    const PositionKey key = repetition_key(last.position);
    if (--occurrences_[key] == 0) occurrences_.erase(key);
    if (last.occurrences == rules_->choices().repetitions - 1) drawn_on_return_.pop_back();
  }
  moves_.pop_back();
  plies_.pop_back();
}

}  // namespace kiansom::xingshen
