#include "cli/app/sanliujiu/play_dialogue.h"

#include "cli/app/common/numbers.h"
#include "cli/app/common/prose.h"
#include "cli/app/sanliujiu/narration.h"
#include "cli/app/sanliujiu/rule_words.h"
#include "cli/app/sanliujiu/show.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/notation.h"
#include "search/sanliujiu/simulator.h"

namespace kiansom::cli::sanliujiu {
namespace {

Message question_words(const Rules& rules, const Question& question) {
  if (question.kind == Action::Kind::kHide) {
    return rules.throw_kind == ThrowKind::kOddOneOut
               ? phrase("Back of the hand (0) or palm (1)")
               : phrase("Hide how many (0 to {most})", question.most);
  }
  if (question.kind == Action::Kind::kGuess)
    return phrase("Guess the total (0 to {most})", question.most);
  const Choice& choice = question.choice;
  std::vector<Message> cells;
  cells.reserve(choice.count);
  for (int i = 0; i < choice.count; ++i) {
    cells.push_back(
        term("choice", "{cell} ({number})", step_name(rules, choice.seat, choice.steps[i]), i + 1));
  }
  return choice.kind == Choice::Kind::kPiece
             ? phrase("Move the piece on {cells}", listed_with_or(cells))
             : phrase("Go to {cells}", listed_with_or(cells));
}

}  // namespace

std::string PlayDialogue::opening() const {
  const Rules& rules = session_.rules();
  std::string text =
      voice_(phrase("{game}, seed {seed}", game_title(rules), session_.seed())) + '\n';
  const std::optional<int> seat = session_.request().seat;
  if (!seat) {
    return text + paragraph(voice_(
                      provenance_words(provenance_of(session_.request(), session_.seed(), 1))));
  }
  for (const Message& rule : rule_sentences(rules)) text += paragraph(voice_(rule), "  - ");
  text += voice_(phrase("You are seat {seat}.", seat_label(rules, *seat))) + '\n' +
          paragraph(voice_(phrase("Answer with a number, or with: board, odds, rules, undo, auto "
                                  "(the program takes over), quit.")));
  return session_.state().question ? text + '\n' + board() : text;
}

std::string PlayDialogue::parting() const {
  const SessionState state = session_.state();
  const Message how = phrase("To go on from here, add: --position \"{position}\"",
                             position_text(session_.rules(), state.position));
  return (state.question ? "" : board()) + '\n' + (state.over ? "" : voice_(how) + '\n');
}

std::optional<std::string> PlayDialogue::proceed() {
  const SessionState state = session_.state();
  if (state.question || result_told_) return std::nullopt;
  if (!state.over) {
    session_.act({Action::Kind::kProgramThrow});
    return last_throw();
  }
  result_told_ = true;
  return '\n' + board() + paragraph(voice_(result_words(session_)));
}

std::optional<std::string> PlayDialogue::question() const {
  const std::optional<Question> question = session_.state().question;
  return question ? std::optional(voice_(question_words(session_.rules(), *question)))
                  : std::nullopt;
}

std::string PlayDialogue::answer(const std::string& line) {
  const SessionState before = session_.state();
  const Question& asked = before.question.value();
  const auto number = parse_integer(line, phrase("the answer"), asked.least, asked.most);
  const SessionState after = session_.act({asked.kind, static_cast<int>(number)});
  if (after.throws.size() > before.throws.size())
    return last_throw() + (after.question ? '\n' + board() : "");
  const Message called = listed(after.question->called);
  return called.empty() ? "" : voice_(phrase("Called so far: {totals}", called)) + '\n';
}

std::vector<std::pair<std::string, Message>> PlayDialogue::examples() const {
  return {{"2", phrase("answer the question with a number")}};
}

std::vector<Order> PlayDialogue::orders() {
  return {{term("order", "board"), phrase("show where each seat stands"),
           [this](const std::string&) { return board(); }},
          {term("order", "odds"), phrase("estimate each seat's chance of winning"),
           [this](const std::string&) { return odds(); }},
          {term("order", "rules"), phrase("tell the rules and the routes"),
           [this](const std::string&) { return show_text(session_.rules(), voice_); }},
          {term("order", "undo"), phrase("take back the last throw"),
           [this](const std::string&) { return undo(); }},
          {term("order", "auto"), phrase("let the program play your seat to the end"),
           [this](const std::string&) {
             session_.act({Action::Kind::kLeaveSeat});
             return std::string();
           }}};
}

std::string PlayDialogue::board() const {
  return progress_text(session_.rules(), session_.state().position, voice_);
}

std::string PlayDialogue::last_throw() const {
  const std::span<const PlayedThrow> throws = session_.state().throws;
  return fmt::format("{:>4}. {}\n", throws.size(),
                     voice_(throw_words(session_.rules(), throws.back())));
}

std::string PlayDialogue::odds() const {
  const Rules& rules = session_.rules();
  const std::optional<Habits>& habits = session_.request().habits;
  const Sample sample{.games = 100'000};
  const Odds odds =
      simulate_odds(rules, session_.state().position,
                    habit_law(rules, habits.value_or(parse_habits(rules))), sample, control_);
  Provenance provenance = provenance_of(session_.request(), sample.seed, odds.games);
  std::erase_if(provenance.conditions, [](const auto& each) { return each.name == "position"; });
  provenance.conditions.push_back({"position", position_text(rules, session_.state().position)});
  std::string text;
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    const std::string share = format_percent(odds.seats[seat].win(), 1);
    text += paragraph(voice_(phrase("seat {seat} wins {share}", seat + 1, share)), "  ");
  }
  return text +
         paragraph(voice_(habits ? phrase("(if all hide by the given habits)")
                                 : phrase("(if all hide at random)")),
                   "  ") +
         paragraph(voice_(provenance_words(provenance)), "  ");
}

std::string PlayDialogue::undo() {
  const Message news = session_.state().throws.empty() ? phrase("There is nothing to undo.")
                                                       : phrase("The last throw is taken back.");
  session_.act({Action::Kind::kUndo});
  return voice_(news) + "\n\n" + board();
}

}  // namespace kiansom::cli::sanliujiu
