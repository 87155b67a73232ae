#include "engine/xingshen/record.h"

#include <algorithm>
#include <array>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::xingshen {
namespace {

// Records come from strangers, and their text is shown in terminals.
std::string without_controls(std::string_view text, std::string_view kept = "") {
  std::string clean;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    const bool ends_c1_control = clean.ends_with('\xC2') && code >= 0x80 && code < 0xA0;
    if (ends_c1_control) clean.pop_back();
    const bool is_control = code < ' ' || code == 0x7F || ends_c1_control;
    clean += is_control && kept.find(byte) == std::string_view::npos ? ' ' : byte;
  }
  return std::string(trim(clean));
}

}  // namespace

std::string_view outcome_name(Outcome outcome) {
  constexpr std::array kNames = {"unfinished", "black", "white", "draw"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::optional<Outcome> parse_outcome(std::string_view text) {
  const std::string word(trim(folded_text(text)));
  if (word == "unfinished" || word == "*") return Outcome::kUnfinished;
  if (word == "black" || word == "1-0") return Outcome::kBlack;
  if (word == "white" || word == "0-1") return Outcome::kWhite;
  if (word == "draw" || word == "1/2-1/2" || word == "½-½") return Outcome::kDraw;
  return std::nullopt;
}

void Record::play(Move move) {
  game_.play(move);
  annotations_.emplace_back();
  declared_ = Outcome::kUnfinished;
  termination_.clear();
}

void Record::undo() {
  game_.undo();
  annotations_.pop_back();
  declared_ = Outcome::kUnfinished;
  termination_.clear();
}

std::optional<std::string> Record::tag(std::string_view name) const {
  const auto found = std::ranges::find(tags_, folded_text(name),
                                       [](const Tag& it) { return folded_text(it.name); });
  return found == tags_.end() ? std::nullopt : std::optional(found->value);
}

void Record::set_tag(const std::string& name, std::string_view value) {
  constexpr std::size_t kMaxNameBytes = 200;
  if (name.size() > kMaxNameBytes) {
    throw bad_input("the tag name {name} is longer than {limit} bytes", excerpt(name),
                    kMaxNameBytes);
  }
  const std::string key = folded_text(name);
  if (name.empty() || name != without_controls(name) ||
      key.find_first_of(" []{}\"") != std::string::npos) {
    throw bad_input("a tag's name is one word, and {name} is not", excerpt(name));
  }
  for (const char* own :
       {"format", "rules", "rule", "position", "quietplies", "result", "termination"}) {
    if (key == own) throw bad_input("the {name} tag follows from the game", name);
  }
  auto found = std::ranges::find(tags_, key, [](const Tag& it) { return folded_text(it.name); });
  if (found == tags_.end()) {
    if (tags_.size() == kMaxTags) throw bad_input("a game may have {limit} tags at most", kMaxTags);
    found = tags_.insert(found, {name});
  }
  found->value = without_controls(value);
}

void Record::set_mark(std::size_t plies, std::string_view mark) {
  if (mark.size() > 2 || mark.find_first_not_of("!?") != std::string_view::npos) {
    throw bad_input("a mark is one of ! !! ? ?? !? ?!, not {mark}", excerpt(mark));
  }
  if (plies == 0 && !mark.empty()) throw bad_input("a mark must follow a move");
  annotations_.at(plies).mark = mark;
}

void Record::set_comment(std::size_t plies, std::string_view comment) {
  annotations_.at(plies).comment = without_controls(comment, "\n\t");
}

void Record::add_comment(std::size_t plies, std::string_view comment) {
  std::string& whole = annotations_.at(plies).comment;
  const std::string more = without_controls(comment, "\n\t");
  if (!whole.empty() && !more.empty()) whole += ' ';
  whole += more;
}

void Record::declare(Outcome outcome, std::string_view termination) {
  if (game_.result()) {
    if (outcome == this->outcome() || outcome == Outcome::kUnfinished) return;
    throw bad_input("the result is given as {result}, but the moves say otherwise ({outcome})",
                    outcome_name(outcome), outcome_words(*this));
  }
  declared_ = outcome;
  termination_ = outcome == Outcome::kUnfinished ? "" : without_controls(termination);
}

Outcome Record::outcome() const {
  const std::optional<Result> result = game_.result();
  if (!result) return declared_;
  return result->winner ? win_for(*result->winner) : Outcome::kDraw;
}

std::string Record::outcome_text() const { return outcome_words(*this).english(); }

Message outcome_words(const Record& record) {
  if (const std::optional<Result> result = record.game().result()) return result_words(*result);
  if (!record.over()) return phrase("Unfinished");
  const Side winner = record.outcome() == Outcome::kBlack ? Side::kBlack : Side::kWhite;
  Message verdict = record.outcome() == Outcome::kDraw
                        ? term("xingshen", "Drawn")
                        : term("xingshen", "{side} wins", side_words(winner));
  if (record.termination().empty()) return verdict;
  return phrase("{result} by {cause}", verdict,
                words_for(record.termination(),
                          {term("termination", "resignation"), term("termination", "agreement"),
                           term("termination", "length"), term("termination", "forfeit (crash)"),
                           term("termination", "forfeit (silence)"),
                           term("termination", "forfeit (illegal move)")}));
}

std::vector<std::string> move_numbers(const Game& game) {
  std::vector<std::string> numbers;
  int number = 0;
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    const bool is_black = game.position_after(ply).side == Side::kBlack;
    const bool answers = !is_black && ply > 0 && game.position_after(ply - 1).side == Side::kBlack;
    if (!answers) ++number;
    numbers.push_back(fmt::format("{}{}", number, is_black ? "." : "..."));
  }
  return numbers;
}

bool is_builtin(const Rules& rules) {
  return std::ranges::any_of(builtin_rules(), [&](const Rules& builtin) {
    return builtin.name() == rules.name() && builtin.choices() == rules.choices();
  });
}

}  // namespace kiansom::xingshen
