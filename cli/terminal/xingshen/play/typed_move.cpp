#include "cli/terminal/xingshen/play/typed_move.h"

#include <algorithm>
#include <set>

#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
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
  const auto is_dash = [](char byte) { return byte == '-'; };
  std::erase_if(text, is_dash);
  std::vector<Move> moves = game.legal_moves();
  std::erase_if(moves, [&](Move move) {
    std::string whole = move_text(move);
    std::erase_if(whole, is_dash);
    return move.to() == kNoPoint || !whole.starts_with(text + "x");
  });
  return moves;
}

std::optional<Move> ask_for_victims(const Game& game, const std::string& text,
                                    const std::vector<Move>& choices, LineEditor& editor) {
  Bitboard victims = 0;
  for (const Move move : choices) victims |= move.victims();
  const int due = count(choices.front().victims());
  print_line("A som! Take {} of {}.", due == 1 ? "one" : std::to_string(due), points_text(victims));
  const std::optional<std::string> answer = editor.read("take> ");
  if (!answer || answer->empty()) return std::nullopt;
  std::string whole = text;
  for (const std::string& victim : split(folded_text(*answer), " ,.x")) whole += "x" + victim;
  return game.parse_move(whole);
}

}  // namespace

std::optional<Move> read_typed_move(const Game& game, const std::string& text, bool must_call,
                                    LineEditor& editor) {
  constexpr std::string_view kDigits = "0123456789";
  std::set<CallKind> called;
  std::string written;
  for (std::string word : split(folded_text(text), " \t,;.!?")) {
    // Chinese is typed without spaces, so a call may follow its move at once.
    const std::size_t letters_at = word.find_last_of(kDigits) + 1;
    if (const std::optional<CallKind> kind = call_named(word.substr(letters_at))) {
      called.insert(*kind);
      word.resize(letters_at);
    }
    const bool is_move_number = written.empty() && word.find_first_not_of(kDigits) == word.npos;
    if (!is_move_number) written += word;
  }
  if (written.empty()) written = text;  // for the error message
  if (game.position().phase == Phase::kRemove && !written.starts_with('x')) written = "x" + written;
  const std::vector<Move> choices = moves_lacking_a_victim(game, written);
  const Move move = choices.empty() ? game.parse_move(written) : choices.front();
  const auto is_called = [&](const Call& call) {
    return call.taken == 0 || called.contains(call.kind);
  };
  if (must_call && !std::ranges::all_of(calls_of(game.rules(), game.position(), move), is_called)) {
    return move.uncalled();
  }
  return choices.size() > 1 ? ask_for_victims(game, written, choices, editor) : move;
}

std::string announcement(const Game& game, Move move) {
  std::string shout;
  for (const Call& call : calls_of(game.rules(), game.position(), move)) {
    shout += fmt::format("{} {}! ", call_name(call.kind), call_character(call.kind));
  }
  return fmt::format("{}{}.", shout.empty() ? "" : styled(shout, "1;31"),
                     narrate(game.rules(), game.position(), move));
}

}  // namespace kiansom::cli
