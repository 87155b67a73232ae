#include "cli/terminal/sanliujiu/play.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/line_editor.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/sanliujiu/narration.h"
#include "cli/terminal/sanliujiu/rule_words.h"
#include "cli/terminal/sanliujiu/show.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/simulator.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr std::string_view kPlayHelp =
    "Answer with a number, or with: board, odds, rules, undo, auto (the program takes over), quit.";

// A request that ends the throw in hand.
struct Interruption {
  enum Kind { kUndo, kAuto, kQuit } kind;
};

void print_last_throw(const Rules& rules, const Match& match) {
  print_line("{:>4}. {}", match.throws().size(), throw_text(rules, match.throws().back()));
}

void print_how_to_resume(const Rules& rules, const Match& match) {
  print_line("\nTo go on from here, add: --position \"{}\"",
             position_text(rules, match.position()));
}

class TerminalPerson : public Person {
 public:
  TerminalPerson(const Rules& rules, const Match& match, const Situation& situation)
      : rules_(rules), match_(match), holds_(situation.holds) {}

  int hide(int most) override {
    if (rules_.throw_kind == ThrowKind::kOddOneOut)
      return ask("Back of the hand (0) or palm (1)", 0, 1);
    return most == 0 ? 0 : ask(fmt::format("Hide how many (0 to {})", most), 0, most);
  }

  int guess(std::span<const int> called) override {
    if (!called.empty()) print_line("Called so far: {}", fmt::join(called, ", "));
    while (true) {
      const int total = ask(fmt::format("Guess the total (0 to {})", rules_.highest_total()), 0,
                            rules_.highest_total());
      if (std::ranges::count(called, total) == 0) return total;
      print_line("{} has been called already.", total);
    }
  }

  int choose(const Choice& choice) override {
    std::vector<std::string> answers;
    answers.reserve(choice.count);
    for (int i = 0; i < choice.count; ++i) {
      answers.push_back(
          fmt::format("{} ({})", step_name(rules_, choice.seat, choice.steps[i]), i + 1));
    }
    const char* lead = choice.kind == Choice::Kind::kPiece ? "Move the piece on" : "Go to";
    return ask(fmt::format("{} {}", lead, fmt::join(answers, " or ")), 1, choice.count) - 1;
  }

 private:
  int ask(const std::string& question, int min, int max) {
    while (true) {
      const std::string answer(trim(folded_text(editor_.read(question + "? ").value_or("quit"))));
      if (answer == "quit" || answer == "q" || answer == "exit")
        throw Interruption{Interruption::kQuit};
      if (answer == "undo" || answer == "u") throw Interruption{Interruption::kUndo};
      if (answer == "auto") throw Interruption{Interruption::kAuto};
      try {
        if (!inform(answer)) return static_cast<int>(parse_integer(answer, "the answer", min, max));
      } catch (const InputError& error) {
        print_line("Sorry: {}. Type help for the commands.", error.what());
      }
    }
  }

  [[nodiscard]] bool inform(const std::string& answer) const {
    if (answer == "help" || answer == "?") {
      print_line("{}", kPlayHelp);
    } else if (answer == "rules") {
      print(show_text(rules_));
    } else if (answer == "board") {
      print(progress_text(rules_, match_.position()));
    } else if (answer == "odds") {
      const Odds odds =
          simulate_odds(rules_, match_.position(), habit_law(rules_, parse_habits(rules_, holds_)),
                        {.games = 100'000}, {.threads = hardware_threads()});
      for (int seat = 0; seat < rules_.seat_count(); ++seat) {
        print_line("  seat {} wins {}", seat + 1, format_percent(odds.seats[seat].win(), 1));
      }
      print_line("  (if all hide {})", holds_.empty() ? "at random" : "by the given habits");
    } else {
      const std::vector<std::string> names = {"board", "odds", "rules", "undo",
                                              "auto",  "help", "quit"};
      if (const std::string nearest = did_you_mean(answer, names); !nearest.empty()) {
        print_line("Sorry: {} is not a command{}", excerpt(answer), nearest);
        return true;
      }
      return answer.empty();
    }
    return true;
  }

  const Rules& rules_;
  const Match& match_;
  std::vector<std::string> holds_;
  LineEditor editor_;
};

}  // namespace

Match new_match(const Rules& rules, const Situation& situation, std::uint64_t seed) {
  std::optional<Habits> habits;
  if (!situation.holds.empty()) habits = situation.habits(rules);
  return {rules, situation.start(rules), habits, seed};
}

void watch_match(const Rules& rules, Match& match, std::uint64_t seed, double pause_seconds) {
  const std::atomic<bool>& interrupted = catch_interrupt();
  while (!match.over() && !interrupted) {
    match.play_throw();
    print_last_throw(rules, match);
    std::this_thread::sleep_for(std::chrono::duration<double>(pause_seconds));
  }
  print('\n' + progress_text(rules, match.position()));
  if (!match.over()) return print_how_to_resume(rules, match);
  print(result_text(rules, match.position(), seed));
}

void play_match(const Rules& rules, Match& match, const Situation& situation, int seat,
                std::uint64_t seed) {
  for (const std::string& sentence : rule_sentences(rules)) print(paragraph(sentence, "  - "));
  print_line("You are seat {}.\n{}", seat_label(rules, seat), kPlayHelp);
  TerminalPerson person(rules, match, situation);
  // Once the person has finished, the others play on by themselves.
  while (!match.over() && match.position().places[seat] == 0) {
    print('\n' + progress_text(rules, match.position()));
    try {
      match.play_throw(&person, seat);
      print_last_throw(rules, match);
    } catch (const Interruption& interruption) {
      if (interruption.kind == Interruption::kQuit) return print_how_to_resume(rules, match);
      if (interruption.kind == Interruption::kAuto) break;
      print_line("{}",
                 match.undo() ? "The last throw is taken back." : "There is nothing to undo.");
    }
  }
  watch_match(rules, match, seed, 0);
}

}  // namespace kiansom::cli::sanliujiu
