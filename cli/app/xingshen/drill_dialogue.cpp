#include "cli/app/xingshen/drill_dialogue.h"

#include <algorithm>

#include "cli/app/common/prose.h"
#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/board_text.h"
#include "cli/app/xingshen/game_state.h"
#include "cli/app/xingshen/repertoire_report.h"
#include "engine/common/error.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {

using namespace xingshen;

namespace {

Message answer_words(const DrillVerdict& verdict) {
  const Variation& given = verdict.given;
  const std::string move = move_text(given.move());
  if (!given.proven) return phrase("{move} is not proven either way.", move);
  if (given.proven == Value::kWin) return phrase("{move} is proven to win too.", move);
  if (given.proven == Value::kDraw) {
    return verdict.kind == AnswerKind::kAsGood ? phrase("{move} is proven to draw too.", move)
                                               : phrase("{move} is proven only to draw.", move);
  }
  if (verdict.due.proven != Value::kLoss) {
    return given.proven_plies > 1
               ? phrase("{move} is proven to lose, to {reply}.", move, move_text(given.pv[1]))
               : phrase("{move} is proven to lose.", move);
  }
  if (!given.winning_replies || !verdict.due.winning_replies)
    return phrase("{move} loses too, and is not proven to be as tough a try.", move);
  return verdict.kind == AnswerKind::kAsGood
             ? phrase("{move} is as tough a try.", move)
             : phrase("{move} is easier to meet: {winning} replies win, against {fewest}.", move,
                      *given.winning_replies, *verdict.due.winning_replies);
}

Message due_words(const LineDrill& drill) {
  return phrase("The line goes on with {move}; play that.", move_text(drill.due_moves().at(0)));
}

Message correction_words(const LineDrill& drill, const DrillVerdict& verdict) {
  return sentences({answer_words(verdict), due_words(drill)});
}

}  // namespace

DrillDialogue::DrillDialogue(const Repertoire& repertoire, Analyser& analyser, std::uint64_t seed,
                             Control control, const Voice& say)
    : repertoire_(repertoire),
      analyser_(analyser),
      random_(seed),
      control_(std::move(control)),
      say_(say) {
  for (std::size_t line = 0; line < repertoire.lines.size(); ++line) {
    waiting_.push_back(line);
    std::swap(waiting_.back(), waiting_[random_.below(static_cast<int>(waiting_.size()))]);
  }
}

std::string DrillDialogue::score() const {
  std::vector<std::string> missed;
  missed.reserve(missed_.size());
  for (const std::size_t line : missed_)
    missed.push_back(fmt::format("{}: {}", line + 1, moves_text(repertoire_.lines[line].moves)));
  const std::size_t lines = repertoire_.lines.size();
  return say_.line(phrase("Lines played without a slip: {learned} of {lines}.",
                          lines - waiting_.size(), lines)) +
         headed_list(say_(phrase("Lines that you missed:")), missed);
}

std::optional<std::string> DrillDialogue::proceed() {
  if (!drill_) {
    if (waiting_.empty()) return std::nullopt;
    drill_.emplace(repertoire_.game_of(repertoire_.lines[waiting_.front()]), repertoire_.start);
    has_slipped_ = false;
    board_is_stale_ = true;
    const Message heading = missed_.contains(waiting_.front())
                                ? phrase("A line that you missed ({count} to go)", waiting_.size())
                                : phrase("A new line ({count} to go)", waiting_.size());
    return "\n" + say_.styled(say_(heading), "1") + "\n";
  }
  if (drill_->done()) return finish_line();
  if (drill_->game().position().side != repertoire_.side)
    return play(drill_->any_due_move(random_));
  if (!std::exchange(board_is_stale_, false)) return std::nullopt;
  return "\n" + game_text(drill_->game(), say_) + "\n";
}

std::optional<std::string> DrillDialogue::question() const {
  if (!drill_) return std::nullopt;
  return say_(entry_.prompt(drill_->game()));
}

std::string DrillDialogue::answer(const std::string& line) {
  const LineDrill& drill = drill_.value();
  const std::optional<Move> move = entry_.read(drill.game(), line);
  if (!move) return say_.line(entry_.call_for_victims());
  const DrillVerdict verdict = drill.judge(*move, analyser_, control_);
  if (verdict.kind == AnswerKind::kRight) return play(*move);
  if (verdict.is_slip()) note_slip();
  return say_.line(correction_words(drill, verdict));
}

std::vector<std::pair<std::string, Message>> DrillDialogue::examples() const {
  return {{"d6", phrase("place a stone")}};
}

std::vector<Order> DrillDialogue::orders() {
  const auto tell = [this](const std::string&) {
    entry_.abandon();
    note_slip();
    return say_.line(due_words(drill_.value()));
  };
  return {{term("order", "hint"), phrase("show the move; the line then comes back"), tell}};
}

std::string DrillDialogue::play(Move move) {
  std::string said = announcement(drill_.value().game(), move, say_);
  drill_.value().play(move);
  board_is_stale_ = true;
  return said;
}

void DrillDialogue::note_slip() {
  has_slipped_ = true;
  missed_.insert(waiting_.front());
}

std::string DrillDialogue::finish_line() {
  constexpr std::ptrdiff_t kLinesBetween = 2;
  const std::size_t line = waiting_.front();
  waiting_.pop_front();
  drill_.reset();
  if (!has_slipped_)
    return say_.styled(say_(phrase("Right: that was line {number}.", line + 1)), "1;32") + "\n";
  waiting_.insert(waiting_.begin() + std::min(kLinesBetween, std::ssize(waiting_)), line);
  return say_.line(phrase("That was line {number}. It will come back.", line + 1));
}

Json drill_json(const Game& played, const Fields& fields, Analyser& analyser,
                const Control& control, const Voice& say) {
  Game line(played.rules(), played.start());
  if (!fields.has("line")) throw bad_input("{field} is missing", fields.label("line"));
  for (const std::string& text : fields.texts("line")) line.play_moves(text);
  const Side learner = learner_request(played, fields);
  LineDrill drill(line, played);
  Json json = {{"verdict", nullptr}, {"slip", false}, {"summary", ""}};
  if (const std::optional<std::string> text = fields.text("answer")) {
    if (drill.done() || played.position().side != learner)
      throw bad_input("the line asks no move of {side} here", side_words(learner));
    const Move answer = played.parse_move(*text);
    const DrillVerdict verdict = drill.judge(answer, analyser, control);
    constexpr std::array kKinds = {"right", "as-good", "worse", "unproven"};
    json["verdict"] = kKinds.at(static_cast<std::size_t>(verdict.kind));
    json["slip"] = verdict.is_slip();
    if (verdict.kind == AnswerKind::kRight) {
      drill.play(answer);
    } else {
      json["summary"] = say(correction_words(drill, verdict));
    }
  }
  Random random(fields.seed(), played.moves().size());
  while (!drill.done() && drill.game().position().side != learner)
    drill.play(drill.any_due_move(random));
  json["due"] = move_list_json(drill.done() ? std::vector<Move>() : drill.due_moves());
  json["state"] = game_state_json({Record(drill.game()), drill.game().moves().size()}, say);
  return json;
}

}  // namespace kiansom::cli
