#include "cli/app/shuanglu/play_dialogue.h"

#include <utility>

#include "cli/app/shuanglu/board.h"
#include "cli/app/shuanglu/game_words.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/notation.h"

namespace kiansom::cli::shuanglu {

std::optional<std::string> PlayDialogue::proceed() {
  if (!std::exchange(greeted_, true)) {
    return say_.line(phrase("{game}: {white} has O, {black} has X. Type help for the commands.",
                            game_title(*session_->setting().rules, say_), player(kWhite),
                            player(kBlack)));
  }
  switch (state().due) {
    case Due::kNewGame:
      session_->begin_game();
      return "\n" +
             say_.line(phrase("Game {number}: {player} starts.", state().match.games.size(),
                              player(game().first_colour()))) +
             (state().match.games.size() == 1 && session_->setting().match ? score_line() : "") +
             game_ending();
    case Due::kThrow: session_->throw_dice(); return "";
    case Due::kRealDice: break;
    case Due::kProgramPlay:
      return session_->let_program_play(control_).due == Due::kProgramPlay ? "" : last_play();
    case Due::kPersonPlay:
      if (state().plays.size() == 1) {
        session_->play(state().plays.front());
        return last_play();
      }
      if (!std::exchange(board_shown_, true)) return board();
      break;
    case Due::kNothing:
      if (!std::exchange(ending_told_, true)) return match_ending();
      break;
  }
  return std::nullopt;
}

std::optional<std::string> PlayDialogue::question() const {
  if (state().due == Due::kNothing) return std::nullopt;
  const Message mover = player(game().colour_on_roll());
  return say_(state().thrown ? phrase("{player} to play {dice}", mover, throw_text(*state().thrown))
                             : phrase("Dice for {player}", mover));
}

std::string PlayDialogue::answer(const std::string& line) {
  const WrittenTurn turn = split_turn(line);
  if (state().due == Due::kRealDice) return take_real_dice(turn);
  if (turn.dice && parse_throw(game().next_dice(), *turn.dice) != state().thrown) {
    throw bad_input("{text} is not the throw that is to be played", excerpt(*turn.dice));
  }
  const std::string& typed = turn.play;
  const std::vector<Play>& plays = state().plays;
  const bool is_number = !turn.dice && typed.find_first_not_of("0123456789") == std::string::npos;
  session_->play(
      is_number ? plays[parse_integer(typed, phrase("a play's number"), 1, std::ssize(plays)) - 1]
                : parse_play(game().position(), plays, typed));
  board_shown_ = false;
  return last_play();
}

// A whole turn may be typed at once, as a record has it.
std::string PlayDialogue::take_real_dice(const WrittenTurn& turn) {
  const Throw thrown = parse_throw(game().next_dice(), turn.dice.value_or(turn.play));
  if (!turn.dice || turn.play.empty()) {
    session_->give_dice(thrown);
    return "";
  }
  if (!session_->is_person(game().colour_on_roll())) {
    throw bad_input("give only the dice: {player} chooses its own play", player(kBlack));
  }
  const Position position = game().position();
  PlayGenerator generator(*session_->setting().rules);
  const Play& play = parse_play(position, generator.generate(position, thrown), turn.play);
  session_->give_dice(thrown);
  session_->play(play);
  return last_play();
}

std::vector<std::pair<std::string, Message>> PlayDialogue::examples() const {
  return {{"13/8 24/23", phrase("move one horse from 13 to 8, and one from 24 to 23")},
          {"bar/22", phrase("enter a horse that was hit")},
          {"6/off", phrase("bear off a horse")}};
}

std::vector<Order> PlayDialogue::orders() {
  return {
      {term("order", "moves"), phrase("list the legal plays; then a number makes one"),
       [this](const std::string&) { return numbered_plays(); }},
      {term("order", "hint"), phrase("rank the best plays"),
       [this](const std::string&) { return hint(); }},
      {term("order", "undo"), phrase("go back to your last choice"),
       [this](const std::string&) {
         session_->undo();
         board_shown_ = false;
         return std::string();
       }},
      {term("order", "board"), phrase("show the board and its position text"),
       [this](const std::string&) { return board() + position_text(game().position()) + "\n"; }}};
}

Message PlayDialogue::player(int colour) const {
  const std::optional<Strategy>& opponent = session_->opponent();
  if (!opponent) return colour_words(colour);
  return colour == kWhite ? phrase("white (you)") : phrase("black ({strategy})", opponent->name);
}

std::string PlayDialogue::board() const {
  const int mover = game().colour_on_roll();
  const int viewer = session_->opponent() ? kWhite : mover;
  const Position position = game().position();
  return "\n" + board_text({.position = viewer == mover ? position : position.swapped(),
                            .mover_is_white = viewer == kWhite,
                            .mover_label = player(viewer),
                            .other_label = player(1 - viewer)},
                           say_);
}

std::string PlayDialogue::last_play() const {
  const GameRecord::Entry& last = game().entries().back();
  return say_.line(phrase("{player} {dice}: {play}", player(last.colour), throw_text(last.thrown),
                          play_text(last.play))) +
         game_ending();
}

std::string PlayDialogue::game_ending() const {
  const std::optional<Outcome> outcome = game().outcome();
  if (!outcome) return "";
  return board() + say_.line(outcome_words(*outcome, {player(kWhite), player(kBlack)})) +
         score_line();
}

std::string PlayDialogue::score_line() const {
  return state().match.target == 0 ? "" : say_.line(score_words(state().match));
}

std::string PlayDialogue::match_ending() const {
  if (state().match.target == 0) return "";
  return say_.line(match_result_words(state().match, {player(kWhite), player(kBlack)}));
}

void PlayDialogue::expect_dice() const {
  if (!state().thrown) throw bad_input("give the dice first");
}

std::string PlayDialogue::numbered_plays() const {
  expect_dice();
  std::string text;
  int number = 0;
  for (const Play& play : state().plays)
    text += fmt::format("{:>4}  {}\n", ++number, play_text(play));
  return text;
}

// The plays are numbered as `moves` has them, so that one number never means two plays.
std::string PlayDialogue::hint() const {
  constexpr std::size_t kHintLines = 5;
  return hint_text(hint_report(session_->hint_request(), control_), kHintLines, say_,
                   state().plays);
}

}  // namespace kiansom::cli::shuanglu
