#include <algorithm>

#include "cli/app/common/sampling.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/analysis_json.h"
#include "cli/terminal/xingshen/board_picture.h"
#include "cli/terminal/xingshen/board_text.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/play/commands.h"
#include "cli/terminal/xingshen/play/typed_move.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/coach/puzzle.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

std::string_view difficulty_of(const Puzzle& puzzle) {
  constexpr std::array<std::string_view, kMaxPuzzleDepth> kNames = {
      "first steps", "easy", "medium", "hard", "very hard", "expert"};
  return kNames.at(puzzle.depth - 1);
}

std::string task_text(const Puzzle& puzzle, std::size_t number) {
  return fmt::format("{}. {} wins in {} move{} ({})", number,
                     side_name(puzzle.game.position().side), puzzle.depth,
                     puzzle.depth > 1 ? "s" : "", difficulty_of(puzzle));
}

Json puzzle_json(const Puzzle& puzzle) {
  Json json = game_json(puzzle.game);
  json["depth"] = puzzle.depth;
  json["difficulty"] = difficulty_of(puzzle);
  json["best"] = move_text(puzzle.solution.front());
  json["proven"] = "win";
  json["solution"] = move_list_json(puzzle.solution);
  json["only_win"] = puzzle.only_win;
  return json;
}

std::string sheet_text(const std::vector<Puzzle>& puzzles) {
  std::string text;
  std::string answers = "Answers\n";
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    text += fmt::format("{}\n\n{}Position: {}\n\n", task_text(puzzles[i], i + 1),
                        game_text(puzzles[i].game), position_text(puzzles[i].game.position()));
    answers += fmt::format("{}. {}\n", i + 1, moves_text(puzzles[i].solution));
  }
  return text + answers;
}

// Six fill a page of A4, with the answers in small print at its foot.
std::string sheet_picture(const std::vector<Puzzle>& puzzles) {
  constexpr Xy kCell = {360, 310};
  constexpr double kMargin = 37;
  constexpr double kTop = 70;
  constexpr double kAnswerLine = 14;
  const auto number = static_cast<double>(puzzles.size());
  const double foot = kTop + kCell.y * std::ceil(number / 2);
  const std::string title = fmt::format("行參 puzzles, {} rules", puzzles[0].game.rules().name());
  Svg svg(2 * (kMargin + kCell.x), foot + kAnswerLine * number + kMargin, title);
  svg.text({kMargin, kTop / 2}, title, {.size = 20, .bold = true});
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    const auto index = static_cast<double>(i);
    const Xy corner = {kMargin + kCell.x * std::fmod(index, 2),
                       kTop + kCell.y * std::floor(index / 2)};
    svg.text(corner, task_text(puzzles[i], i + 1));
    draw_board(svg, {corner.x, corner.y + 12}, kCell.y - 34, puzzles[i].game.position());
    svg.text({kMargin, foot + kAnswerLine * index},
             fmt::format("Answer {}: {}", i + 1, moves_text(puzzles[i].solution)),
             {.size = 10, .colour = palette::kMuted});
  }
  return svg.document();
}

enum class Attempt : std::uint8_t { kSolved, kShown, kQuit };

Attempt solve_puzzle(const Puzzle& puzzle, PuzzleSetter& setter, LineEditor& editor) {
  Game game = puzzle.game;
  const auto plies_left = [&] {
    return 2 * puzzle.depth - 1 - static_cast<int>(game.moves().size());
  };
  const auto answer = [&](Move move) {
    Game tried = game;
    tried.play(move);
    const std::optional<Variation> defence = setter.forced_line(tried, plies_left() - 1);
    const bool wins = tried.result() ? tried.result()->winner == game.position().side
                                     : defence && defence->proven == Value::kLoss;
    if (!wins) return print_line("{} does not win in time. Try again.", move_text(move));
    print_line("{}", announcement(game, move));
    if (defence) {
      print_line("{}", announcement(tried, defence->move()));
      tried.play(defence->move());
      print_line("\n{}", game_text(tried));
    }
    game = tried;
  };
  print_line("{}", game_text(game));
  while (!game.result()) {
    const std::optional<std::string> line =
        editor.read(fmt::format("{}> ", side_name(game.position().side)));
    const std::string word = folded_text(line.value_or("quit"));
    if (word == "quit" || word == "exit") return Attempt::kQuit;
    if (word == "answer") {
      print_line("From the start: {}", moves_text(puzzle.solution));
      return Attempt::kShown;
    }
    try {
      if (word == "hint") {
        const Move best = setter.forced_line(game, plies_left()).value().move();
        print_line("Look at {}.",
                   best.from() == kNoPoint ? move_text(best) : points_text(bit(best.from())));
      } else if (word.empty() || word == "help") {
        print_line("Type a move such as a1-a4, or hint, answer or quit.");
      } else if (const std::optional<Move> move = read_typed_move(game, word, false, editor)) {
        answer(*move);
      }
    } catch (const InputError& error) {
      print_line("{}", styled(error.what(), "33"));
    }
  }
  print_line("{} {}.", styled("Solved!", "1;32"), game.result()->text());
  return Attempt::kSolved;
}

void run_puzzle(const Arguments& arguments) {
  const bool printing = arguments.has("print") || arguments.has("svg") || arguments.json();
  const Rules rules = rules_from(arguments);
  const std::optional<int> depth = arguments.integer("depth", 1, kMaxPuzzleDepth);
  const int wanted = arguments.integer("count", 1, 100).value_or(6);
  const Control control = arguments.control();
  const std::uint64_t seed = printing ? arguments.seed() : arguments.seed_for_a_person();
  OutputFile picture(arguments, "svg");
  PuzzleSetter setter(analyser_options_from(arguments));
  std::optional<LineEditor> editor;
  if (!printing) {
    editor.emplace();
    print_line(
        "In each puzzle just one first move wins in time. Type it, or hint, answer or quit.");
  }

  std::vector<Puzzle> puzzles;
  int solved = 0;
  for (int index = 0; index < wanted; ++index) {
    Random random(seed, index);
    const int moves = depth.value_or(1 + 3 * index / wanted);
    std::optional<Puzzle> puzzle = setter.find(rules, moves, random, control);
    if (control.stopped()) break;
    if (!puzzle)
      throw InputError("found no win in {} under these rules; try another --depth", moves);
    puzzles.push_back(*std::move(puzzle));
    if (!editor) continue;
    print_line("\n{}\n", styled(task_text(puzzles.back(), puzzles.size()), "1"));
    const Attempt attempt = solve_puzzle(puzzles.back(), setter, *editor);
    if (attempt == Attempt::kQuit) break;
    solved += attempt == Attempt::kSolved ? 1 : 0;
  }
  if (editor) return print_line("\nYou solved {} of {}.", solved, puzzles.size());
  if (!puzzles.empty()) picture.save([&] { return sheet_picture(puzzles); });
  if (!arguments.json()) return print(sheet_text(puzzles));
  Json json = {{"seed", seed}, {"puzzles", Json::array()}};
  for (const Puzzle& puzzle : puzzles) json["puzzles"].push_back(puzzle_json(puzzle));
  print_json(json);
}

}  // namespace

Command puzzle_command() {
  return {.name = "puzzle",
          .aliases = {"puzzles"},
          .summary = "Solve or print positions with one proven winning move.",
          .details =
              "A puzzle's depth is the number of moves that the winner needs against the best "
              "defence.",
          .options = {rules_option(),
                      {"depth", "MOVES",
                       fmt::format("1 to {} (default: rising from 1 to 3)", kMaxPuzzleDepth)},
                      {"count", "N", "how many puzzles (default: 6)"},
                      {"print", "", "print them with their answers, instead of asking"},
                      svg_option("a sheet to print"),
                      {"seed", "N", "which puzzles (default: 1 when printing, else new ones)"},
                      {"no-tables", "", "do not use the endgame tables"},
                      tables_option(),
                      json_option()},
          .examples = {"kiansom puzzle --depth 2", "kiansom puzzle --seed 7 --svg puzzles.svg"},
          .run = run_puzzle};
}

}  // namespace kiansom::cli
