#include <map>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/record.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::xingshen {
namespace {

enum class TokenKind : std::uint8_t { kTag, kComment, kWord };

struct Token {
  TokenKind kind;
  std::string name;  // of a tag
  std::string text;
};

// Punctuation may be full-width, but what stands in a comment or a tag's value is kept as it is.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] int line() const { return line_; }

  std::optional<Token> next() {
    skip_any(" \t\r\n,;.)");
    if (rest_.empty()) return std::nullopt;
    switch (peek()) {
      case '[': return tag();
      case '{': return Token{TokenKind::kComment, "", enclosed('}')};
      case '(': return Token{TokenKind::kComment, "", variation()};
      case '#': take(); return Token{TokenKind::kComment, "", until_any("\n")};
      default: return Token{TokenKind::kWord, "", until_any(" \t\r\n,;.()[{#")};
    }
  }

 private:
  [[nodiscard]] std::string_view character() const {
    std::size_t size = 1;
    while (size < rest_.size() && (rest_[size] & 0xC0) == 0x80) ++size;
    return rest_.substr(0, size);
  }
  // The first byte of the next character's ASCII twin; a space for one that is invisible.
  [[nodiscard]] char peek() const {
    if (rest_.empty()) return '\0';
    if ((rest_[0] & 0x80) == 0) return rest_[0];
    const std::string plain = plain_text(character());
    return plain.empty() ? ' ' : plain[0];
  }
  [[nodiscard]] bool at_any(std::string_view bytes) const {
    return bytes.find(peek()) != std::string_view::npos;
  }
  std::string_view take() {
    const std::string_view taken = character();
    rest_.remove_prefix(taken.size());
    if (taken == "\n") ++line_;
    return taken;
  }
  void skip_any(std::string_view bytes) {
    while (at_any(bytes)) take();
  }
  std::string until_any(std::string_view bytes) {
    std::string text;
    while (!rest_.empty() && !at_any(bytes)) text += take();
    return text;
  }

  // After an ASCII opener only the ASCII closer ends the text, so that it may hold the others.
  std::string enclosed(char closer) {
    const int opened_at = line_;
    const bool strict = take().size() == 1;
    std::string text;
    while (!rest_.empty() && (closer != '"' || rest_[0] != '\n')) {
      if ((strict ? rest_[0] : peek()) == closer) {
        take();
        return text;
      }
      if (rest_.size() > 1 && rest_[0] == '\\' && (rest_[1] == closer || rest_[1] == '\\')) take();
      text += take();
    }
    line_ = opened_at;
    throw InputError(closer == '"' ? phrase("a tag's value has no closing {mark}", closer)
                                   : phrase("a comment has no closing {mark}", closer));
  }

  std::string variation() {
    const int opened_at = line_;
    std::string text;
    for (int depth = 0; !rest_.empty();) {
      depth += peek() == '(' ? 1 : peek() == ')' ? -1 : 0;
      text += take();
      if (depth == 0) return text;
    }
    line_ = opened_at;
    throw bad_input("a variation has no closing )");
  }

  Token tag() {
    take();
    skip_any(" \t");
    Token token{TokenKind::kTag, plain_text(until_any(" \t\n\"]"))};
    skip_any(" \t");
    token.text = peek() == '"' ? enclosed('"') : std::string(trim(until_any("]\n")));
    skip_any(" \t");
    if (token.name.empty() || peek() != ']') {
      throw bad_input("a tag is written like {example}, on one line", R"([Black "A-bêng"])");
    }
    take();
    return token;
  }

  std::string_view rest_;
  int line_ = 1;
};

// Builds one record from its tokens. The tags come first, and say which game the moves are in.
class RecordBuilder {
 public:
  void add(const Token& token) {
    if (token.kind == TokenKind::kTag) return add_tag(token);
    if (token.kind == TokenKind::kWord) return add_word(token.text);
    if (record_) return record_->add_comment(record_->game().moves().size(), token.text);
    preface_ += (preface_.empty() ? "" : " ") + token.text;
  }

  Record finish() {
    const std::string stated = own_tag("result").value_or("*");
    const std::optional<Outcome> tagged = parse_outcome(stated);
    if (!tagged) {
      throw bad_input("the Result is black, white, draw or unfinished, not {text}",
                      excerpt(stated));
    }
    if (tagged != Outcome::kUnfinished && closing_ && closing_ != tagged) {
      throw bad_input("the Result tag says {tag}, but the moves end with {ending}",
                      outcome_name(*tagged), outcome_name(*closing_));
    }
    record().declare(closing_.value_or(*tagged), own_tag("termination").value_or(""));
    return std::move(record());
  }

 private:
  void add_tag(const Token& token) {
    const std::string key = folded_text(token.name);
    if (key == "rule") {
      house_rules_ += token.text + "\n";
      if (house_rules_.size() > kMaxTextFileBytes) {
        throw bad_input("the Rule tags are longer than the limit of {limit} bytes",
                        kMaxTextFileBytes);
      }
      return;
    }
    if (!values_.emplace(key, token.text).second) {
      throw bad_input("the tag {name} is given twice", excerpt(token.name));
    }
    if (key == "format") {
      if (parse_integer(token.text, phrase("the Format"), 1, 1'000'000) > kRecordFormat) {
        throw bad_input("this record needs a newer release of Kiansom");
      }
    } else if (key != "rules" && key != "position" && key != "result" && key != "termination") {
      if (tags_.size() == kMaxTags)
        throw bad_input("a game may have {limit} tags at most", kMaxTags);
      tags_.push_back({token.name, token.text});
    }
  }

  void add_word(const std::string& typed) {
    const std::string word = folded_text(typed);
    if (word.find_first_not_of("0123456789") == std::string::npos) return;  // a move's number
    if (closing_) throw bad_input("{word} comes after the result", excerpt(typed));
    closing_ = parse_outcome(word);
    if (closing_) return;
    const std::size_t mark_at = word.find_last_not_of("!?") + 1;
    if (mark_at > 0) record().play(record().game().parse_move(word.substr(0, mark_at)));
    record().set_mark(record().game().moves().size(), word.substr(mark_at));
  }

  [[nodiscard]] std::optional<std::string> own_tag(const std::string& key) const {
    return values_.contains(key) ? std::optional(values_.at(key)) : std::nullopt;
  }

  // An origin is plain text, so this one is put into words afterwards.
  [[nodiscard]] Rules house_rules() const {
    try {
      return parse_rules(house_rules_, "Rule tags");
    } catch (const InputError& error) {
      const Message* line = error.message().argument("line");
      const Message* cause = error.message().argument("cause");
      if (line == nullptr || cause == nullptr) throw;
      throw bad_input("Rule tags, line {line}: {cause}", *line, *cause);
    }
  }

  [[nodiscard]] Rules rules() const {
    if (house_rules_.empty()) return builtin_rules(own_tag("rules").value_or("standard"));
    const Rules parsed = house_rules();
    RuleNames names = parsed.names();
    names.name = own_tag("rules").value_or("house");
    std::erase_if(names.name, [](char byte) { return static_cast<unsigned char>(byte) < ' '; });
    return Rules(parsed.choices(), names);
  }

  Record& record() {
    if (record_) return *record_;
    const Rules chosen = rules();
    const std::optional<std::string> start = own_tag("position");
    record_.emplace(Game(chosen, start ? parse_position(chosen, *start) : Position{}));
    for (const auto& [name, value] : tags_) record_->set_tag(name, value);
    record_->set_comment(0, preface_);
    return *record_;
  }

  std::map<std::string, std::string> values_;  // of every tag, by its name in lower case
  std::vector<Tag> tags_;
  std::string house_rules_;
  std::string preface_;
  std::optional<Outcome> closing_;  // a result after the moves, as PGN has it
  std::optional<Record> record_;
};

// A game begins at a tag that follows moves, or at a second Format tag.
class GameCounter {
 public:
  int number_of(const Token& token) {
    const bool is_tag = token.kind == TokenKind::kTag;
    const bool is_format = is_tag && folded_text(token.name) == "format";
    if ((is_tag && has_moves_) || (is_format && has_format_)) {
      ++games_;
      has_moves_ = has_format_ = false;
    }
    has_moves_ |= token.kind == TokenKind::kWord;
    has_format_ |= is_format;
    return games_;
  }

 private:
  int games_ = 1;
  bool has_moves_ = false;
  bool has_format_ = false;
};

}  // namespace

Record parse_record(std::string_view text, std::optional<int> number) {
  Scanner scanner(text);
  GameCounter counter;
  RecordBuilder builder;
  int games = 0;
  try {
    while (const std::optional<Token> token = scanner.next()) {
      games = counter.number_of(*token);
      if (games == number.value_or(1)) builder.add(*token);
    }
  } catch (const InputError& error) {
    throw InputError(at_line(scanner.line(), error.message()));
  }
  if (games == 0) throw bad_input("there is no game in it");
  if (games > 1 && !number) {
    throw InputError(
        clauses({phrase("it holds {games} games", games), Message(NextStep::kChooseGame)}));
  }
  if (number > games)
    throw bad_input("there is no game {number}: it holds {games}", *number, games);
  return builder.finish();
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
