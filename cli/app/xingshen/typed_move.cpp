#include "cli/app/xingshen/typed_move.h"

#include <algorithm>
#include <set>

#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

std::optional<CallKind> call_named(const std::string& word) {
  const std::string key = name_key(word);
  if (key == "som" || key == "sam" || key == "參" || key == "参") return CallKind::kSom;
  if (key == "tan" || key == "tann" || key == "擔" || key == "担") return CallKind::kTan;
  if (key == "thoa" || key == "thua" || key == "拖") return CallKind::kThoa;
  if (key == "kong" || key == "摃" || key == "扛") return CallKind::kKong;
  return std::nullopt;
}

// The legal moves that `text` would name once a victim is added to it.
std::vector<Move> moves_lacking_a_victim(const Game& game, std::string text) {
  std::erase(text, '-');
  std::vector<Move> moves = game.legal_moves();
  std::erase_if(moves, [&](Move move) {
    std::string whole = move_text(move);
    std::erase(whole, '-');
    return move.to() == kNoPoint || !whole.starts_with(text + "x");
  });
  return moves;
}

}  // namespace

std::optional<Move> MoveEntry::read(const Game& game, const std::string& line) {
  if (abandon()) {
    for (const std::string& victim : split(folded_text(line), " ,.x")) step_ += "x" + victim;
    return game.parse_move(step_);
  }
  constexpr std::string_view kDigits = "0123456789";
  std::set<CallKind> called;
  std::string written;
  for (std::string word : split(folded_text(line), " \t,;.!?")) {
    // Chinese is typed without spaces, so a call may follow its move at once.
    const std::size_t letters_at = word.find_last_of(kDigits) + 1;
    if (const std::optional<CallKind> kind = call_named(word.substr(letters_at))) {
      called.insert(*kind);
      word.resize(letters_at);
    }
    const bool is_move_number = written.empty() && word.find_first_not_of(kDigits) == word.npos;
    if (!is_move_number) written += word;
  }
  if (written.empty()) written = line;  // for the error message
  if (game.position().phase == Phase::kRemove && !written.starts_with('x')) written = "x" + written;
  const std::vector<Move> choices = moves_lacking_a_victim(game, written);
  const Move move = choices.empty() ? game.parse_move(written) : choices.front();
  const auto is_called = [&](const Call& call) {
    return call.taken == 0 || called.contains(call.kind);
  };
  if (must_call_ &&
      !std::ranges::all_of(calls_of(game.rules(), game.position(), move), is_called)) {
    return move.uncalled();
  }
  if (choices.size() < 2) return move;
  step_ = written;
  choices_ = choices;
  return std::nullopt;
}

bool MoveEntry::abandon() { return !std::exchange(choices_, {}).empty(); }

Message MoveEntry::prompt(const Game& game) const {
  return choices_.empty() ? side_words(game.position().side) : term("prompt", "take");
}

Message MoveEntry::call_for_victims() const {
  Bitboard victims = 0;
  for (const Move move : choices_) victims |= move.victims();
  const int due = count(choices_.front().victims());
  if (due == 1) return phrase("A som! Take one of {points}.", points_words(victims));
  return phrase("A som! Take {number} of {points}.", due, points_words(victims));
}

std::string announcement(const Game& game, Move move, const Voice& say) {
  std::string shout;
  for (const Call& call : calls_of(game.rules(), game.position(), move)) {
    shout += say("{sound} {character}! ", call_name(call.kind), prose(call_character(call.kind)));
  }
  return (shout.empty() ? "" : say.styled(shout, "1;31")) +
         say.line(sentence(narration(game.rules(), game.position(), move)));
}

}  // namespace kiansom::cli
