#include <array>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/xingshen/record.h"
#include "engine/xingshen/record_scanner.h"
#include "engine/xingshen/record_tags.h"

namespace kiansom::xingshen {
namespace {

using detail::RecordToken;

template <typename Action>
void on_line(int line, const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    throw InputError(at_line(line, error.message()));
  }
}

// PGN's glyphs $1 to $6 are the six marks.
std::string mark_of(const std::string& text) {
  constexpr std::array kMarks = {"", "!", "?", "!!", "??", "!?", "?!"};
  constexpr int kLastGlyph = 255;
  if (!text.starts_with('$')) return text;
  const auto glyph = parse_integer(text.substr(1), phrase("the number after $"), 0, kLastGlyph);
  return glyph < std::ssize(kMarks) ? kMarks.at(glyph) : text;
}

// Builds one record from its tokens. A turn is played only when the next begins, since marks and
// comments may stand between a move and its victims.
class RecordBuilder {
 public:
  explicit RecordBuilder(const Rules* unless_named) : tags_(unless_named) {}

  void add(const RecordToken& token) {
    switch (token.kind) {
      using enum RecordToken::Kind;
      case kTag: return on_line(token.line, [&] { tags_.add(token.label, token.text); });
      case kComment: return add_comment(token.text);
      case kNumber: return add_number(token);
      case kMark: return on_line(token.line, [&] { add_mark(token.text); });
      case kResult:
        require_open(token);
        closing_ = token.text;
        return;
      case kMove: return add_move(token);
    }
  }

  Record finish() {
    if (number_ && number_->label.empty()) refuse_numbered_point(*number_);
    end_turn();
    record().declare(tags_.outcome(closing_), tags_.termination());
    return std::move(record());
  }

 private:
  void add_comment(std::string_view text) {
    if (!notes_.comment.empty() && !trim(text).empty()) notes_.comment += ' ';
    notes_.comment += trim(text);
  }

  // A move has one mark. Any other is kept as a comment.
  void add_mark(const std::string& text) {
    const std::string mark = mark_of(text);
    if (mark.empty() || mark == notes_.mark) return;
    if (turn_.empty() && mark == text && !mark.starts_with('$'))
      throw bad_input("a mark must follow a move");
    if (turn_.empty() || !notes_.mark.empty() || mark.starts_with('$') || mark.size() > 2)
      return add_comment(mark);
    notes_.mark = mark;
  }

  // A move's number needs no dot, but then it stands alone before the move.
  void add_number(const RecordToken& token) {
    if (number_ && number_->label.empty()) refuse_numbered_point(*number_);
    if (number_ && token.label.empty()) refuse_numbered_point(token);
    number_ = token;
  }

  void add_move(const RecordToken& token) {
    require_open(token);
    if (!turn_.empty() && continues_turn(token.text)) {
      turn_ += token.text;
    } else {
      if (turn_.empty()) check_first_move(token);
      end_turn();
      turn_ = token.text;
      turn_line_ = token.line;
    }
    number_.reset();
  }

  void check_first_move(const RecordToken& token) {
    if (token.text.find_first_not_of("0123456789x-") == std::string::npos)
      refuse_numbered_point(token);
    if (number_ && number_->label.find("...") != std::string::npos &&
        record().game().start() == Position{}) {
      throw InputError(at_line(
          token.line, phrase("the moves begin with the second player's, so the first is missing")));
    }
  }

  // As in "a1 - a4 x d7", and "g7 xb6" unless that is a placement and then a removal.
  [[nodiscard]] bool continues_turn(const std::string& word) {
    if (word == "-" || word == "x" || word == "x-" || turn_.ends_with('x')) return true;
    if (turn_.ends_with('-')) return !turn_.ends_with("x-");
    return word.starts_with('x') && record().game().awaits_victim(turn_);
  }

  void end_turn() {
    Record& so_far = record();
    if (!turn_.empty()) on_line(turn_line_, [&] { so_far.play(so_far.game().parse_move(turn_)); });
    const Annotation notes = std::exchange(notes_, {});
    so_far.set_mark(so_far.game().moves().size(), notes.mark);
    so_far.set_comment(so_far.game().moves().size(), notes.comment);
  }

  void require_open(const RecordToken& token) const {
    if (!closing_) return;
    throw InputError(
        at_line(token.line, phrase("{word} comes after the result", excerpt(token.text))));
  }

  [[noreturn]] void refuse_numbered_point(const RecordToken& token) {
    record();  // the tags may name the game
    throw InputError(at_line(
        token.line, phrase("{word} is no move of 行參, whose points have names such as d6; points "
                           "are numbered in draughts, and in Nine Men's Morris on PlayOK",
                           excerpt(token.text))));
  }

  Record& record() { return record_ ? *record_ : record_.emplace(tags_.record()); }

  detail::RecordTags tags_;
  std::optional<Record> record_;
  std::string turn_;  // empty before the first
  int turn_line_ = 0;
  Annotation notes_;                    // of that turn
  std::optional<RecordToken> number_;   // since that turn
  std::optional<std::string> closing_;  // a result after the moves
};

Record read_one_game(std::string_view text, std::optional<int> number, const Rules* unless_named) {
  detail::RecordScanner scanner(text);
  RecordBuilder builder(unless_named);
  int games = 0;
  while (const std::optional<RecordToken> token = scanner.next()) {
    // Much that is no record, such as SGF and JSON, would pass for a comment.
    if (token->kind != RecordToken::Kind::kComment) games = token->game;
    if (token->game == number.value_or(1)) builder.add(*token);
  }
  if (games == 0) throw bad_input("there is no game in it");
  if (number > games)
    throw bad_input("there is no game {number}: it holds {games}", *number, games);
  Record record = builder.finish();
  if (games > 1 && !number) {
    throw InputError(
        clauses({phrase("it holds {games} games", games), Message(NextStep::kChooseGame)}));
  }
  return record;
}

}  // namespace

Record parse_record(std::string_view text, std::optional<int> number) {
  return read_one_game(text, number, nullptr);
}

Record parse_record(std::string_view text, std::optional<int> number, const Rules& unless_named) {
  return read_one_game(text, number, &unless_named);
}

Record read_record(const std::filesystem::path& path, std::optional<int> number) {
  const std::string text = read_text_file(path, kMaxRecordFileBytes);
  try {
    return parse_record(text, number);
  } catch (const InputError& error) {
    throw InputError(within(path.string(), error.message()));
  }
}

}  // namespace kiansom::xingshen
