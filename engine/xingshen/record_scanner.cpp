#include "engine/xingshen/record_scanner.h"

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"

namespace kiansom::xingshen::detail {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\v\f";
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kWordEnds = " \t\r\n\v\f,;.()[{#!?$*";

}  // namespace

std::optional<RecordToken> RecordScanner::next() {
  skip_gaps();
  if (rest_.empty()) return std::nullopt;
  const int line = line_;
  try {
    RecordToken found = token();
    count_games(found);
    found.line = line;
    found.game = game_;
    return found;
  } catch (const InputError& error) {
    throw InputError(at_line(line, error.message()));
  }
}

std::string_view RecordScanner::character() const {
  std::size_t size = 1;
  while (size < rest_.size() && (rest_[size] & 0xC0) == 0x80) ++size;
  return rest_.substr(0, size);
}

char RecordScanner::peek() const {
  if (rest_.empty()) return '\0';
  if ((rest_[0] & 0x80) == 0) return rest_[0];
  const std::string plain = plain_text(character());
  return plain.empty() ? ' ' : plain[0];
}

bool RecordScanner::at_any(std::string_view bytes) const {
  return bytes.find(peek()) != std::string_view::npos;
}

// In "1．d6，a7；2．b4" the semicolon is Chinese punctuation, and begins no comment.
bool RecordScanner::at_chinese_separator() const {
  if (!rest_.starts_with("；")) return false;
  RecordScanner ahead = *this;
  ahead.take();
  ahead.while_any(" \t");
  return !ahead.while_any(kDigits).empty() ? ahead.at_any(".,)")
                                           : looks_like_move(ahead.until_any(kWordEnds));
}

// PGN's comments have no escapes, so outside our own files "\}" is one only if a } is left over.
bool RecordScanner::at_escape(char closer) const {
  if (rest_.size() < 2 || rest_[0] != '\\') return false;
  if (rest_[1] != closer) return rest_[1] == '\\';
  if (closer != '}' || has_format_) return true;
  const std::size_t brace = rest_.find_first_of("{}", 2);
  return brace != std::string_view::npos && rest_[brace] == '}';
}

std::string_view RecordScanner::take() {
  const std::string_view taken = character();
  line_is_blank_ = taken == "\n" || (line_is_blank_ && at_any(kBlanks));
  if (taken == "\n") ++line_;
  rest_.remove_prefix(taken.size());
  return taken;
}

std::string RecordScanner::while_any(std::string_view bytes) {
  std::string text;
  while (at_any(bytes)) text += take();
  return text;
}

std::string RecordScanner::until_any(std::string_view bytes) {
  std::string text;
  while (!rest_.empty() && !at_any(bytes)) text += take();
  return text;
}

void RecordScanner::skip_gaps() {
  while (at_any(kBlanks) || at_any(",.") || (line_is_blank_ && peek() == '%')) {
    if (peek() == '%') until_any("\n");
    take();
  }
}

RecordToken RecordScanner::token() {
  using enum RecordToken::Kind;
  switch (peek()) {
    case '[': return tag();
    case '{': return {kComment, enclosed('}')};
    case '(': return {kComment, variation()};
    case ')': throw bad_input("a variation ends that has not begun");
    case ';':
    case '#': take(); return {kComment, until_any("\n")};
    case '*': take(); return {kResult, "*"};
    case '$': take(); return {kMark, "$" + plain_text(while_any(kDigits))};
    case '!':
    case '?': {
      RecordToken mark{kMark, plain_text(while_any("!?"))};
      if (at_chinese_separator()) take();
      return mark;
    }
    default: return word();
  }
}

RecordToken RecordScanner::word() {
  using enum RecordToken::Kind;
  std::string text = folded_text(until_any(kWordEnds));
  if (text.find_first_not_of(kDigits) == std::string::npos) {
    return {kNumber, std::move(text), std::string(trim(plain_text(while_any(" \t.)"))))};
  }
  if (at_chinese_separator()) take();
  const RecordToken::Kind kind = parse_outcome(text) ? kResult : kMove;
  return {kind, std::move(text)};
}

RecordToken RecordScanner::tag() {
  take();
  while_any(kBlanks);
  RecordToken token{.kind = RecordToken::Kind::kTag, .label = plain_text(until_any(" \t\n\"]"))};
  while_any(kBlanks);
  const bool is_quoted = peek() == '"';
  token.text = is_quoted ? enclosed('"') : std::string(trim(until_any("]\n")));
  while_any(kBlanks);
  const bool holds_moves =
      !is_quoted && (looks_like_move(token.label) || token.label.find_first_of(kDigits) == 0);
  if (token.label.empty() || holds_moves || peek() != ']') {
    throw bad_input("a tag is written like {example}, on one line", R"([Black "A-bêng"])");
  }
  take();
  return token;
}

// After an ASCII opener only the ASCII closer ends the text, so that it may hold the others.
std::string RecordScanner::enclosed(char closer) {
  const bool strict = take().size() == 1;
  std::string text;
  while (!rest_.empty() && (closer != '"' || rest_[0] != '\n')) {
    if ((strict ? rest_[0] : peek()) == closer) {
      take();
      return text;
    }
    if (at_escape(closer)) take();
    text += take();
  }
  throw InputError(closer == '"' ? phrase("a tag's value has no closing {mark}", closer)
                                 : phrase("a comment has no closing {mark}", closer));
}

std::string RecordScanner::variation() {
  const RecordScanner before = *this;
  if (!skip_variation()) {
    // People also put prose in parentheses, where a semicolon is only a semicolon.
    *this = before;
    variations_have_comments_ = false;
    if (!skip_variation()) throw bad_input("a variation has no closing )");
  }
  return std::string(before.rest_.substr(0, before.rest_.size() - rest_.size()));
}

bool RecordScanner::skip_variation() {
  for (int depth = 0; !rest_.empty();) {
    if (variations_have_comments_ && peek() == '{') {
      until_any("}");
    } else if (variations_have_comments_ &&
               (rest_[0] == ';' || (line_is_blank_ && peek() == '%'))) {
      until_any("\n");
    }
    if (peek() == '(') ++depth;
    if (peek() == ')') --depth;
    take();
    if (depth == 0) return true;
  }
  return false;
}

// A game begins at a tag that follows moves, at a second Format tag, or at move 1 after a result.
void RecordScanner::count_games(const RecordToken& token) {
  using enum RecordToken::Kind;
  const bool is_format = token.kind == kTag && folded_text(token.label) == "format";
  if ((token.kind == kTag && has_moves_) || (is_format && has_format_) ||
      (token.kind == kNumber && token.text == "1" && has_result_)) {
    ++game_;
    has_moves_ = has_result_ = has_format_ = false;
  }
  has_moves_ |= token.kind != kTag && token.kind != kComment;
  has_result_ |= token.kind == kResult;
  has_format_ |= is_format;
}

}  // namespace kiansom::xingshen::detail
