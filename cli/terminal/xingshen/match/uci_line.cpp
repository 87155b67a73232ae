#include "cli/terminal/xingshen/match/uci_line.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;
using Words = std::span<const std::string>;

// The words before `keyword`, and those after it.
std::pair<std::string, Words> cut_at(Words words, std::string_view keyword) {
  const auto found = std::ranges::find(words, keyword, folded_text);
  return {fmt::format("{}", fmt::join(words.begin(), found, " ")),
          Words(found == words.end() ? found : found + 1, words.end())};
}

// Other mill programs send a som's victim as a word of its own.
void play_uci_moves(Game& game, Words words) {
  for (std::size_t i = 0; i < words.size();) {
    std::string turn = folded_text(words[i++]);
    const auto is_short_of_victims = [&](Move move) {
      return move_text(move).starts_with(turn.substr(0, turn.find('x')) + "x") &&
             count(move.victims()) > std::ranges::count(turn, 'x');
    };
    while (i < words.size() && folded_text(words[i]).starts_with('x') &&
           std::ranges::any_of(game.legal_moves(), is_short_of_victims)) {
      turn += folded_text(words[i++]);
    }
    game.play(game.parse_move(turn));
  }
}

}  // namespace

InputError unknown_uci_word(std::string_view problem, std::string_view word,
                            const std::vector<std::string>& known) {
  return InputError(
      with_suggestion(verbatim(fmt::format("{} {}", problem, excerpt(word))), word, known));
}

UciLine split_uci_line(const std::string& line) {
  std::vector<std::string> words = split(line);
  // An option's value may be a path, which must keep its odd spaces and full-width characters.
  if (words.empty() || folded_text(words[0]) != "setoption") words = split(plain_text(line));
  if (words.empty()) return {};
  return {folded_text(words[0]), {words.begin() + 1, words.end()}};
}

Game uci_position(const Rules& rules, Words words) {
  const auto [start, moves] = cut_at(words, "moves");
  const std::string folded = folded_text(start);
  if (folded != "startpos" && !folded.starts_with("fen "))
    throw InputError("position takes startpos, or fen and a position");
  Game game(rules, folded == "startpos" ? Position{} : parse_position(rules, folded.substr(4)));
  play_uci_moves(game, moves);
  return game;
}

Limits uci_limits(Words words, Side mover) {
  constexpr std::int64_t kHuge = 1'000'000'000'000;
  Limits limits;
  std::optional<double> clock;
  double increment = 0;
  double moves_to_go = 25;
  const std::string own = mover == Side::kBlack ? "b" : "w";
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string key = folded_text(words[i]);
    if (key == "infinite") return {};
    const auto value = [&](std::int64_t min, std::int64_t max) {
      return parse_integer(++i < words.size() ? words[i] : "", key, min, max);
    };
    const auto seconds = [&] {
      return std::max(0.0, static_cast<double>(value(-kHuge, kHuge)) / 1000);
    };
    if (key == "movetime") {
      limits.seconds = seconds();
    } else if (key == "depth") {
      limits.depth = static_cast<int>(std::min<std::int64_t>(value(1, kHuge), kMaxDepth));
    } else if (key == "nodes") {
      limits.nodes = value(1, kHuge * 1000);
    } else if (key == "movestogo") {
      moves_to_go = static_cast<double>(value(1, kHuge));
    } else if (key == "btime" || key == "wtime") {
      if (const double left = seconds(); key.starts_with(own)) clock = left;
    } else if (key == "binc" || key == "winc") {
      if (const double gain = seconds(); key.starts_with(own)) increment = gain;
    } else {
      const std::vector<std::string> keys = {"movetime", "depth", "nodes", "movestogo", "btime",
                                             "wtime",    "binc",  "winc",  "infinite"};
      throw unknown_uci_word("go has no", key, keys);
    }
  }
  if (clock && !limits.seconds)
    limits.seconds = std::min(*clock / moves_to_go + 0.8 * increment, *clock / 2);
  return limits;
}

UciOption uci_option(Words words) {
  const auto [name, value] = cut_at(cut_at(words, "name").second, "value");
  return {name, fmt::format("{}", fmt::join(value, " "))};
}

}  // namespace kiansom::cli
