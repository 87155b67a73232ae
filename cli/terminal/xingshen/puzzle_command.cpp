// Puzzles at the prompt, and the sheets for a class.
#include <filesystem>
#include <map>

#include "cli/app/common/prose.h"
#include "cli/app/xingshen/puzzle_dialogue.h"
#include "cli/app/xingshen/sheets.h"
#include "cli/terminal/common/conversation.h"
#include "cli/terminal/common/output_file.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/commands.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// The files that --svg, --html and --answers name.
class SheetFiles {
 public:
  explicit SheetFiles(const Arguments& arguments)
      : svg_(arguments, "svg"),
        html_(arguments, "html"),
        answers_(arguments, "answers"),
        answers_path_(arguments.text("answers")) {
    std::map<std::filesystem::path, const char*> options;
    for (const char* option : {"svg", "html", "answers"}) {
      const std::optional<std::string> path = arguments.text(option);
      if (!path) continue;
      const auto [first, is_new] =
          options.emplace(weakly_canonical(std::filesystem::absolute(*path)), option);
      if (!is_new)
        throw bad_input("--{one} and --{other} name the same file", first->second, option);
    }
  }

  static bool any_in(const Arguments& arguments) {
    return arguments.has("svg") || arguments.has("html") || arguments.has("answers");
  }

  void save(const Sheets& sheets) {
    const std::vector<Svg> pages = answers_path_ ? sheets.pages : sheets.all();
    svg_.save([&] { return pages_svg(pages); });
    html_.save([&] { return pages_html(pages, file_voice()); });
    answers_.save([&] {
      return folded_text(answers_path_.value_or("")).ends_with(".svg")
                 ? pages_svg(sheets.answers)
                 : pages_html(sheets.answers, file_voice());
    });
  }

 private:
  OutputFile svg_;
  OutputFile html_;
  OutputFile answers_;
  std::optional<std::string> answers_path_;
};

PuzzleSet puzzle_set_from(const Arguments& arguments) {
  PuzzleSet set = whole_puzzle_set(puzzle_request(arguments), analyser_options_from(arguments),
                                   arguments.control());
  if (set.puzzles.empty()) throw Failure(phrase("stopped before any puzzle was found"));
  if (set.ran_out) warn(say(set.shortfall()));
  return set;
}

void print_puzzles(const Arguments& arguments) {
  SheetFiles files(arguments);
  const PuzzleSet set = puzzle_set_from(arguments);
  if (SheetFiles::any_in(arguments)) files.save(puzzle_sheets(set, file_voice()));
  arguments.json() ? print_json(puzzles_json(set, json_voice()))
                   : print(puzzles_text(set, voice()));
}

void run_puzzle(const Arguments& arguments) {
  if (arguments.has("print") || SheetFiles::any_in(arguments) || arguments.json())
    return print_puzzles(arguments);
  PuzzleRequest request = puzzle_request(arguments);
  request.seed = arguments.seed_for_a_person();
  PuzzleDialogue dialogue(std::move(request), analyser_options_from(arguments), arguments.control(),
                          voice());
  LineEditor editor;
  print(paragraph(
      say(sentences({dialogue.instruction(), phrase("Type it, or hint, answer or quit.")}))));
  converse(dialogue, editor);
  print_line("\n" + say(dialogue.score()));
}

std::vector<Option> sheet_options() {
  return {{"html", "FILE", say("save A4 pages, to print from a browser")},
          {"svg", "FILE", say("save the same pages as one SVG")}};
}

std::vector<Option> puzzle_options() {
  return joined(
      {{rules_option(),
        {"phase", "PHASE", say("place or slide (default: slide, or place with --theme)")},
        {"theme", "NAME", say("placing puzzles whose answer shows this idea")},
        {"difficulty", "NAME", say("a name or number (default: rising from 1 to 3)")},
        {"depth", "MOVES", say("the same: 1 to {depth}", kMaxPuzzleDepth)},
        {"count", "N", say("how many puzzles (default: 6)")},
        {"seed", "N", say("which puzzles (default: 1 when printing, else new ones)")}},
       sheet_options(),
       {{"answers", "FILE", say("put the answers' pages here instead: HTML, or else FILE.svg")},
        no_tables_option(),
        tables_option()}});
}

std::string puzzle_choices_help() {
  const auto names_of = [](const NamedChoices& choices) {
    std::vector<std::string> names;
    for (const auto& choice : choices) {
      names.push_back(voice().language == Language::kEnglish ? choice.first : say(choice.second));
    }
    return listed(names);
  };
  return say("Difficulties, from 1: {names}.", names_of(difficulty_choices())) + "\n" +
         say("Themes: {themes}.", names_of(theme_choices()));
}

using SheetMaker = std::function<Sheets(const Voice&)>;

// `prepare` does the work that no language changes.
void save_sheets(const Arguments& arguments, const std::function<SheetMaker()>& prepare) {
  if (!SheetFiles::any_in(arguments) && !arguments.json())
    throw bad_input("say where to save it, with --html FILE or --svg FILE");
  SheetFiles files(arguments);
  const SheetMaker draw = prepare();
  files.save(draw(file_voice()));
  if (arguments.json()) return print_json(draw(json_voice()).json());
  warn(say("Saved. Open it in a browser, and print it on A4 at 100%."));
}

void run_puzzle_sheets(const Arguments& arguments) {
  save_sheets(arguments,
              [&] { return std::bind_front(puzzle_sheets, puzzle_set_from(arguments)); });
}

void run_rules_sheet(const Arguments& arguments) {
  save_sheets(arguments, [&] { return std::bind_front(rules_sheet, rules_from(arguments)); });
}

void run_board_sheet(const Arguments& arguments) {
  save_sheets(arguments, [] { return board_sheet; });
}

}  // namespace

Command puzzle_command() {
  return {
      .name = "puzzle",
      .aliases = {"puzzles"},
      .summary = say("Solve or print positions with one proven winning move."),
      .details = say("A sliding puzzle's difficulty is the number of moves that the winner "
                     "needs. A placing puzzle's says how far ahead one must count stones to "
                     "see the answer.") +
                 "\n" + puzzle_choices_help(),
      .options = joined({puzzle_options(),
                         {{"print", "", say("print them with their answers, instead of asking")},
                          json_option()}}),
      .examples = {"kiansom puzzle --phase place", "kiansom puzzle --theme double-threat",
                   "kiansom puzzle --depth 2"},
      .run = run_puzzle};
}

Command sheet_command() {
  return {.name = "sheet",
          .aliases = {"sheets"},
          .summary = say("Make A4 sheets for a class: puzzles, the rules and a board."),
          .examples = {"kiansom sheet rules --html rules.html"},
          .subcommands = {
              {.name = "puzzles",
               .summary = say("Six puzzles to a page, with the answers on pages of their own."),
               .details = puzzle_choices_help(),
               .options = joined({puzzle_options(), {json_option()}}),
               .examples = {"kiansom sheet puzzles --phase place --html puzzles.html"},
               .run = run_puzzle_sheets},
              {.name = "rules",
               .summary = say("The rules on one page, with the four captures drawn."),
               .options = joined({{rules_option()}, sheet_options(), {json_option()}}),
               .examples = {"kiansom sheet rules --rules advanced --html rules.html"},
               .run = run_rules_sheet},
              {.name = "board",
               .summary = say("A board to play on, with stones or coins."),
               .options = joined({sheet_options(), {json_option()}}),
               .examples = {"kiansom sheet board --svg board.svg"},
               .run = run_board_sheet}}};
}

}  // namespace kiansom::cli
