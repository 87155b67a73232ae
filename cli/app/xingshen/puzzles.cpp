#include "cli/app/xingshen/puzzles.h"

#include <algorithm>

#include "cli/app/common/prose.h"
#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/board_text.h"
#include "cli/app/xingshen/requests.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "engine/xingshen/stone_lists.h"
#include "search/xingshen/analysis/advice.h"
#include "search/xingshen/coach/only_move.h"
#include "search/xingshen/coach/placing_puzzle.h"

namespace kiansom::cli {

using namespace xingshen;

namespace {

Message difficulty_words(int depth) {
  const std::array<Message, kMaxPuzzleDepth> names = {
      term("puzzle", "first steps"), term("puzzle", "easy"),      term("puzzle", "medium"),
      term("puzzle", "hard"),        term("puzzle", "very hard"), term("puzzle", "expert")};
  return names.at(depth - 1);
}

// The index of the choice that is given by its name, or by its words in any language.
std::optional<std::size_t> named_choice(const Fields& fields, const std::string& field,
                                        const NamedChoices& choices) {
  const std::string key = name_key(fields.text(field).value_or(""));
  std::vector<std::string> names;
  for (const auto& [name, words] : choices) {
    for (const auto language :
         {Language::kEnglish, Language::kTraditional, Language::kSimplified}) {
      if (name_key(Voice{language}(words)) == key) return names.size();
    }
    names.push_back(name);
  }
  return fields.choice(field, names);
}

std::optional<int> depth_request(const Fields& fields) {
  if (!fields.has("difficulty")) return fields.integer("depth", 1, kMaxPuzzleDepth);
  if (fields.has("depth")) {
    throw bad_input("give {one} or {other}, not both", fields.label("depth"),
                    fields.label("difficulty"));
  }
  const std::string text = fields.required_text("difficulty");
  if (name_key(text).find_first_not_of("0123456789") == std::string::npos)
    return static_cast<int>(parse_integer(text, fields.label("difficulty"), 1, kMaxPuzzleDepth));
  return static_cast<int>(named_choice(fields, "difficulty", difficulty_choices()).value()) + 1;
}

std::vector<IdeaKind> themes_in(const Puzzle& puzzle) {
  if (puzzle.lines.empty()) return {};
  return themes_of(puzzle.game.rules(), puzzle.game.position(), puzzle.solution.front());
}

Message named_themes(const std::vector<IdeaKind>& themes) {
  if (themes.empty()) return {};
  std::vector<Message> words(themes.size());
  std::ranges::transform(themes, words.begin(), idea_words);
  return counted(words.size(), "Theme: {themes}.", "Themes: {themes}.", listed(words));
}

Message challenge_of(const Puzzle& puzzle) {
  const Message side = side_words(puzzle.game.position().side);
  const Message difficulty = difficulty_words(puzzle.depth);
  if (!puzzle.lines.empty())
    return phrase("{side} to place and win ({difficulty})", side, difficulty);
  return counted(puzzle.depth, "{side} wins in {moves} move ({difficulty})",
                 "{side} wins in {moves} moves ({difficulty})", side, puzzle.depth, difficulty);
}

Json tries_json(const Puzzle& puzzle, const Voice& say) {
  Json tries = Json::array();
  for (const Move move : puzzle.game.legal_moves()) {
    const auto line = std::ranges::find(puzzle.lines, move, &Variation::move);
    std::optional<Value> proven = line != puzzle.lines.end() ? line->proven : std::nullopt;
    if (move == puzzle.solution.front()) proven = Value::kWin;
    tries.push_back({{"move", move_text(move)},
                     {"proven", value_json(proven)},
                     {"why", say(verdict_on(puzzle, move))}});
  }
  return tries;
}

}  // namespace

NamedChoices difficulty_choices() {
  NamedChoices choices;
  for (int depth = 1; depth <= kMaxPuzzleDepth; ++depth)
    choices.emplace_back(difficulty_words(depth).english(), difficulty_words(depth));
  return choices;
}

NamedChoices theme_choices() {
  NamedChoices choices;
  for (const IdeaKind theme : puzzle_themes())
    choices.emplace_back(idea_name(theme), idea_words(theme));
  return choices;
}

std::vector<std::string> puzzle_fields() {
  return {"rules", "rules_toml", "phase", "theme", "difficulty", "depth", "count", "seed"};
}

PuzzleRequest puzzle_request(const Fields& fields) {
  PuzzleRequest request{.rules = rules_request(fields).value_or(builtin_rules().front()),
                        .depth = depth_request(fields),
                        .count = fields.integer("count", 1, 100).value_or(6),
                        .seed = fields.seed()};
  if (const std::optional<std::size_t> theme = named_choice(fields, "theme", theme_choices()))
    request.theme = puzzle_themes().at(*theme);
  const Phase phase = parse_phase(fields.text("phase").value_or(request.theme ? "place" : "slide"));
  if (phase == Phase::kRemove)
    throw InputError(not_among(fields.label("phase"), "remove", {"place", "slide"}));
  request.placing = phase == Phase::kPlace;
  if (request.theme && !request.placing)
    throw bad_input("only placing puzzles have themes; drop {field}", fields.label("theme"));
  return request;
}

bool PuzzleSet::add_next(PuzzleSetter& setter, const Control& control) {
  const auto index = static_cast<int>(puzzles.size());
  if (index == request.count || ran_out) return false;
  Random random(request.seed, index);
  const int depth = request.depth.value_or(1 + 3 * index / request.count);
  // Where placing puzzles are scarce, whatever difficulty comes will do.
  const bool scarce = request.placing && (request.theme || puzzle_book(request.rules) == nullptr);
  std::optional<Puzzle> puzzle =
      request.placing
          ? find_placing_puzzle(request.rules, {scarce ? request.depth : depth, request.theme},
                                puzzles, random, control)
          : setter.find(request.rules, depth, random, control);
  if (control.stopped()) return false;
  if (puzzle) {
    puzzles.push_back(*std::move(puzzle));
    return true;
  }
  if (!request.placing)
    throw bad_input("found no win in {moves} under these rules; try another depth", depth);
  if (puzzles.empty()) {
    throw bad_input(
        "found no such placing puzzle under these rules; try another difficulty or theme, or the "
        "standard rules, which have the most");
  }
  ran_out = true;
  return false;
}

Message PuzzleSet::instruction() const {
  return request.placing
             ? phrase(
                   "In each puzzle just one move wins with best play; its mirror image counts too.")
             : phrase("In each puzzle just one first move wins in time.");
}

Message PuzzleSet::task(std::size_t index) const {
  return phrase("{number}. {task}", index + 1, challenge_of(puzzles[index]));
}

Message PuzzleSet::shortfall() const {
  if (!ran_out) return {};
  return counted(puzzles.size(), "Only {count} such puzzle was found.",
                 "Only {count} such puzzles were found.", puzzles.size());
}

PuzzleSet whole_puzzle_set(PuzzleRequest request, const AnalyserOptions& options,
                           const Control& control) {
  PuzzleSet set{std::move(request)};
  for (PuzzleSetter setter(options); set.add_next(setter, control);) {
  }
  set.ran_out = std::ssize(set.puzzles) < set.request.count;  // of time, too
  return set;
}

Message hint_for(const Game& game, Move best) {
  if (game.position().phase != Phase::kPlace) {
    return phrase("Look at {point}.",
                  best.from() == kNoPoint ? move_text(best) : points_text(bit(best.from())));
  }
  return sentences({named_themes(themes_of(game.rules(), game.position(), best)),
                    phrase("The point is on {ring}.", ring_words(best.to() / 8))});
}

Message verdict_on(const Puzzle& puzzle, Move move) {
  const auto line = std::ranges::find(puzzle.lines, move, &Variation::move);
  if (line == puzzle.lines.end()) {
    return move == puzzle.solution.front()
               ? verbatim(moves_text(puzzle.solution))
               : phrase("{move} does not win in time. Try again.", move_text(move));
  }
  const Message reasons = reasons_words(puzzle.game, *line);
  if (line->proven == Value::kWin) return sentence(within(move_text(move), reasons));
  const Message verdict = line->proven == Value::kDraw
                              ? phrase("{move} only draws with best play", move_text(move))
                              : phrase("{move} loses with best play", move_text(move));
  return sentences(
      {sentence(reasons.empty() ? verdict : within(verdict, reasons)), phrase("Try again.")});
}

Message solution_words(const Puzzle& puzzle) {
  Message verdict = verdict_on(puzzle, puzzle.solution.front());
  if (puzzle.lines.empty() || puzzle.lines.front().twins.empty()) return verdict;
  return sentences(
      {verdict, phrase("The same by symmetry: {moves}.", moves_text(puzzle.lines.front().twins))});
}

Message themes_words(const Puzzle& puzzle) { return named_themes(themes_in(puzzle)); }

std::string puzzles_text(const PuzzleSet& set, const Voice& say) {
  std::string text;
  std::string answers = say.line(phrase("Answers"));
  for (std::size_t i = 0; i < set.puzzles.size(); ++i) {
    const Puzzle& puzzle = set.puzzles[i];
    text += say.line(set.task(i)) + "\n" + game_text(puzzle.game, say) +
            position_line(puzzle.game, say) + "\n";
    answers += paragraph(say(sentences({solution_words(puzzle), themes_words(puzzle)})),
                         fmt::format("{}. ", i + 1));
  }
  return text + answers;
}

Json puzzles_json(const PuzzleSet& set, const Voice& say) {
  Json json = {{"seed", set.request.seed},
               {"puzzles", Json::array()},
               {"notes", set.ran_out ? notes_json({set.shortfall()}, say) : Json::array()}};
  for (const Puzzle& puzzle : set.puzzles) {
    Json& entry = json["puzzles"].emplace_back(game_json(puzzle.game));
    entry["depth"] = puzzle.depth;
    entry["difficulty"] = difficulty_words(puzzle.depth).english();
    entry["best"] = move_text(puzzle.solution.front());
    entry["proven"] = "win";
    entry["solution"] = move_list_json(puzzle.solution);
    entry["only_win"] = puzzle.only_win;
    entry["phase"] = phase_name(puzzle.game.position().phase);
    entry["themes"] = Json::array();
    for (const IdeaKind theme : themes_in(puzzle)) entry["themes"].push_back(idea_name(theme));
    entry["title"] = say(challenge_of(puzzle));
    entry["hint"] = say(hint_for(puzzle.game, puzzle.solution.front()));
    entry["why"] = say(solution_words(puzzle));
    entry["tries"] = tries_json(puzzle, say);
  }
  return json;
}

}  // namespace kiansom::cli
