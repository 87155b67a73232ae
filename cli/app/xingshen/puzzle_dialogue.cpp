#include "cli/app/xingshen/puzzle_dialogue.h"

#include <algorithm>

#include "cli/app/common/prose.h"
#include "cli/app/xingshen/board_text.h"
#include "engine/common/error.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {

using namespace xingshen;

PuzzleDialogue::PuzzleDialogue(PuzzleRequest request, const AnalyserOptions& options,
                               Control control, const Voice& say)
    : set_{std::move(request)}, setter_(options), control_(std::move(control)), say_(say) {}

Message PuzzleDialogue::score() const {
  return sentences({set_.shortfall(),
                    phrase("You solved {solved} of {puzzles}.", solved_, set_.puzzles.size())});
}

std::optional<std::string> PuzzleDialogue::proceed() {
  if (game_ || !set_.add_next(setter_, control_)) return std::nullopt;
  game_ = set_.puzzles.back().game;
  entry_.abandon();
  return fmt::format("\n{}\n\n{}\n", say_.styled(say_(set_.task(set_.puzzles.size() - 1)), "1"),
                     game_text(*game_, say_));
}

std::optional<std::string> PuzzleDialogue::question() const {
  if (!game_) return std::nullopt;
  return say_(entry_.prompt(*game_));
}

std::string PuzzleDialogue::answer(const std::string& line) {
  const Game& game = game_.value();
  const std::optional<Move> move = entry_.read(game, line);
  if (!move) return say_.line(entry_.call_for_victims());
  return set_.request.placing ? judge_placement(*move) : judge_slide(*move);
}

std::string PuzzleDialogue::judge_placement(Move move) {
  const Puzzle& puzzle = set_.puzzles.back();
  const auto line = std::ranges::find(puzzle.lines, move, &Variation::move);
  if (line == puzzle.lines.end()) throw bad_input("in a puzzle, every capture is called");
  const Message verdict = verdict_on(puzzle, move);
  if (line->proven != Value::kWin) return paragraph(say_(verdict));
  return announcement(puzzle.game, move, say_) + count_as_solved(verdict);
}

std::string PuzzleDialogue::count_as_solved(const Message& why) {
  ++solved_;
  game_.reset();
  return say_.line(sentences({say_.styled(phrase("Solved!"), "1;32"), why}));
}

std::string PuzzleDialogue::judge_slide(Move move) {
  const Game& game = game_.value();
  Game tried = game;
  tried.play(move);
  const std::optional<Variation> defence = setter_.forced_line(tried, plies_left() - 1);
  const bool wins = tried.result() ? tried.result()->winner == game.position().side
                                   : defence && defence->proven == Value::kLoss;
  if (!wins) return say_.line(phrase("{move} does not win in time. Try again.", move_text(move)));

  std::string text = announcement(game, move, say_);
  if (defence) {
    text += announcement(tried, defence->move(), say_);
    tried.play(defence->move());
    text += "\n" + game_text(tried, say_) + "\n";
  }
  game_ = tried;
  const std::optional<Result> result = tried.result();
  return result ? text + count_as_solved(sentence(result_words(*result))) : text;
}

std::vector<std::pair<std::string, Message>> PuzzleDialogue::examples() const {
  return {{set_.request.placing ? "d6" : "a1-a4", phrase("make a move")}};
}

std::vector<Order> PuzzleDialogue::orders() {
  using Text = const std::string&;
  return {{term("order", "hint"), phrase("say where to look"), [this](Text) { return hint(); }},
          {term("order", "answer"), phrase("show the solution, and go on"),
           [this](Text) { return give_up(); }}};
}

int PuzzleDialogue::plies_left() const {
  return 2 * set_.puzzles.back().depth - 1 - static_cast<int>(game_.value().moves().size());
}

std::string PuzzleDialogue::hint() {
  const Game& game = game_.value();
  return say_.line(hint_for(game, set_.request.placing
                                      ? set_.puzzles.back().solution.front()
                                      : setter_.forced_line(game, plies_left()).value().move()));
}

std::string PuzzleDialogue::give_up() {
  game_.reset();
  const Puzzle& puzzle = set_.puzzles.back();
  if (set_.request.placing) return paragraph(say_(solution_words(puzzle)));
  return say_.line(phrase("From the start: {moves}", moves_text(puzzle.solution)));
}

}  // namespace kiansom::cli
