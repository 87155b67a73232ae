#include "cli/app/xingshen/puzzles.h"

#include <cmath>

#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/board_picture.h"
#include "cli/app/xingshen/board_text.h"
#include "cli/app/xingshen/requests.h"
#include "engine/common/error.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::cli {

using namespace xingshen;

namespace {

Message difficulty_of(const Puzzle& puzzle) {
  const std::array<Message, kMaxPuzzleDepth> names = {
      term("puzzle", "first steps"), term("puzzle", "easy"),      term("puzzle", "medium"),
      term("puzzle", "hard"),        term("puzzle", "very hard"), term("puzzle", "expert")};
  return names.at(puzzle.depth - 1);
}

}  // namespace

PuzzleRequest puzzle_request(const Fields& fields) {
  return {rules_request(fields).value_or(builtin_rules().front()),
          fields.integer("depth", 1, kMaxPuzzleDepth), fields.integer("count", 1, 100).value_or(6),
          fields.seed()};
}

bool PuzzleSet::add_next(PuzzleSetter& setter, const Control& control) {
  const auto index = static_cast<int>(puzzles.size());
  if (index == request.count) return false;
  Random random(request.seed, index);
  const int depth = request.depth.value_or(1 + 3 * index / request.count);
  std::optional<Puzzle> puzzle = setter.find(request.rules, depth, random, control);
  if (control.stopped()) return false;
  if (!puzzle)
    throw bad_input("found no win in {moves} under these rules; try another depth", depth);
  puzzles.push_back(*std::move(puzzle));
  return true;
}

Message PuzzleSet::task(std::size_t index) const {
  const Puzzle& puzzle = puzzles[index];
  return counted(puzzle.depth, "{number}. {side} wins in {moves} move ({difficulty})",
                 "{number}. {side} wins in {moves} moves ({difficulty})", index + 1,
                 side_words(puzzle.game.position().side), puzzle.depth, difficulty_of(puzzle));
}

std::string puzzles_text(const PuzzleSet& set, const Voice& say) {
  std::string text;
  std::string answers = say.line(phrase("Answers"));
  for (std::size_t i = 0; i < set.puzzles.size(); ++i) {
    const Puzzle& puzzle = set.puzzles[i];
    text += say.line(set.task(i)) + "\n" + game_text(puzzle.game, say) +
            position_line(puzzle.game, say) + "\n";
    answers += fmt::format("{}. {}\n", i + 1, moves_text(puzzle.solution));
  }
  return text + answers;
}

Json puzzles_json(const PuzzleSet& set) {
  Json json = {{"seed", set.request.seed}, {"puzzles", Json::array()}};
  for (const Puzzle& puzzle : set.puzzles) {
    Json& entry = json["puzzles"].emplace_back(game_json(puzzle.game));
    entry["depth"] = puzzle.depth;
    entry["difficulty"] = difficulty_of(puzzle).english();
    entry["best"] = move_text(puzzle.solution.front());
    entry["proven"] = "win";
    entry["solution"] = move_list_json(puzzle.solution);
    entry["only_win"] = puzzle.only_win;
  }
  return json;
}

// Six fill a page of A4, with the answers in small print at its foot.
std::string puzzles_svg(const PuzzleSet& set, const Voice& say) {
  constexpr Xy kCell = {360, 310};
  constexpr double kMargin = 37;
  constexpr double kTop = 70;
  constexpr double kAnswerLine = 14;
  const auto number = static_cast<double>(set.puzzles.size());
  const double foot = kTop + kCell.y * std::ceil(number / 2);
  const std::string title = say("行參 puzzles, {rules} rules", rules_words(set.request.rules));
  Svg svg(2 * (kMargin + kCell.x), foot + kAnswerLine * number + kMargin, title);
  svg.text({kMargin, kTop / 2}, title, {.size = 20, .bold = true});
  for (std::size_t i = 0; i < set.puzzles.size(); ++i) {
    const Puzzle& puzzle = set.puzzles[i];
    const auto index = static_cast<double>(i);
    const Xy corner = {kMargin + kCell.x * std::fmod(index, 2),
                       kTop + kCell.y * std::floor(index / 2)};
    svg.text(corner, say(set.task(i)));
    draw_board(svg, {corner.x, corner.y + 12}, kCell.y - 34, puzzle.game.position(), say);
    svg.text({kMargin, foot + kAnswerLine * index},
             say("Answer {number}: {moves}", i + 1, moves_text(puzzle.solution)),
             {.size = 10, .colour = palette::kMuted});
  }
  return svg.document();
}

}  // namespace kiansom::cli
