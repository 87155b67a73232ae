#include "cli/terminal/xingshen/match/uci_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/eval/score.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;
using Words = std::span<const std::string>;
using GoNumbers = std::map<std::string, std::int64_t>;

const std::vector<std::string> kUciCommands = {"uci",      "debug",      "isready",  "setoption",
                                               "register", "ucinewgame", "position", "go",
                                               "stop",     "ponderhit",  "quit"};
const std::vector<std::string> kGoWords = {"movetime",  "depth",  "nodes",    "mate",
                                           "movestogo", "btime",  "wtime",    "binc",
                                           "winc",      "ponder", "infinite", "searchmoves"};

bool is_listed(const std::vector<std::string>& names, const std::string& word) {
  return std::ranges::find(names, word) != names.end();
}

// The words before `keyword`, and those after it.
std::pair<Words, Words> cut_at(Words words, std::string_view keyword) {
  const auto found = std::ranges::find(words, keyword, folded_text);
  return {Words(words.begin(), found),
          Words(found == words.end() ? found : found + 1, words.end())};
}

std::string spaced(Words words) { return fmt::format("{}", fmt::join(words, " ")); }

// A ring, a side or a phase, even if it is mistyped.
bool is_part_of_position(const std::string& word) {
  return word.find_first_of("./,") != std::string::npos ||
         word.find_first_not_of("bwx") == std::string::npos ||
         is_listed({"black", "white", "place", "remove", "slide"}, word);
}

Position uci_start(const Rules& rules, Words words, Skipped& skipped) {
  std::string kind;
  std::string position;
  for (const std::string& word : words) {
    if (kind.empty() && (word == "startpos" || word == "fen")) {
      kind = word;
    } else if (kind == "fen" && is_part_of_position(word)) {
      position += word + " ";
    } else if (looks_like_move(word)) {
      throw InputError("moves come after the word 'moves'");
    } else {
      skipped.add_unknown("position has no", word, {"startpos", "fen", "moves"});
    }
  }
  if (kind.empty()) throw InputError("position takes startpos, or fen and a position");
  return kind == "fen" ? parse_position(rules, position) : Position{};
}

// Other mill programs send a som's victim as a word of its own.
std::string take_turn(const Game& game, Words& words) {
  std::string turn;
  do {
    turn += words.front();
    words = words.subspan(1);
  } while (!words.empty() && words.front().starts_with('x') && game.awaits_victim(turn));
  return turn == "0000" ? "pass" : turn;
}

// A som with no victim named stands for all its choices.
void take_search_move(const Game& game, Words& words, std::vector<Move>& moves) {
  const std::string turn = take_turn(game, words);
  const bool is_whole = !game.awaits_victim(turn);
  const std::string wanted = is_whole ? move_text(game.parse_move(turn)) : turn + "x";
  for (const Move move : game.legal_moves()) {
    const bool is_meant =
        is_whole ? move_text(move) == wanted : move_text(move).starts_with(wanted);
    if (is_meant && std::ranges::find(moves, move) == moves.end()) moves.push_back(move);
  }
}

// A number out of range means the nearest that is not.
std::optional<std::int64_t> go_number(const std::string& word) {
  constexpr double kMost = 1e12;
  double number = 0;
  const char* end = word.data() + word.size();
  if (std::from_chars(word.data(), end, number).ptr != end || std::isnan(number))
    return std::nullopt;
  return std::llround(std::clamp(number, 0.0, kMost));
}

std::optional<double> seconds_on_the_clock(GoNumbers numbers, Side mover) {
  constexpr std::int64_t kUsualMovesToGo = 25;
  std::string side = mover == Side::kBlack ? "b" : "w";
  if (!numbers.contains(side + "time")) side = side == "b" ? "w" : "b";
  if (!numbers.contains(side + "time")) return std::nullopt;
  const double left = static_cast<double>(numbers[side + "time"]) / 1000;
  const double increment = static_cast<double>(numbers[side + "inc"]) / 1000;
  const std::int64_t moves = numbers["movestogo"] > 0 ? numbers["movestogo"] : kUsualMovesToGo;
  return std::min(left / static_cast<double>(moves) + 0.8 * increment, left / 2);
}

// Some boards send a limit of 0 for none. Alone, it asks for the least search there is.
Limits limits_of(const GoNumbers& numbers, Side mover) {
  constexpr double kSecondsWithoutALimit = 1;
  const auto positive = [&](const std::string& key) {
    return numbers.contains(key) ? numbers.at(key) : 0;
  };
  Limits limits{.seconds = seconds_on_the_clock(numbers, mover)};
  if (const double fixed = static_cast<double>(positive("movetime")) / 1000; fixed > 0) {
    const double clock = limits.seconds.value_or(0);
    limits.seconds = clock > 0 ? std::min(clock, fixed) : fixed;
  }
  if (positive("nodes") > 0) limits.nodes = positive("nodes");
  // The loser may have one ply more than the winner, where it moves twice running.
  for (const std::int64_t plies : {positive("depth"), 2 * positive("mate")}) {
    if (plies > 0) limits.depth = std::min<std::int64_t>(plies, limits.depth.value_or(kMaxDepth));
  }
  if (limits.seconds || limits.depth || limits.nodes) return limits;
  for (const char* key : {"movetime", "depth", "nodes", "mate"}) {
    if (numbers.contains(key)) return {.depth = 1, .nodes = 1};
  }
  return {.seconds = kSecondsWithoutALimit};
}

}  // namespace

Message unknown_uci_word(std::string_view problem, std::string_view word,
                         const std::vector<std::string>& known) {
  return with_suggestion(verbatim(fmt::format("{} {}", problem, excerpt(word))), word, known);
}

void Skipped::add(const Message& note) {
  if (notes_left_-- > 0) tell_(note);
}

void Skipped::add_unknown(std::string_view problem, std::string_view word,
                          const std::vector<std::string>& known) {
  if (notes_left_ > 0) add(within("skipped", unknown_uci_word(problem, word, known)));
}

UciLine split_uci_line(const std::string& line, Skipped& skipped) {
  // An option's value may be a path, which must keep its odd spaces and full-width characters.
  const std::vector<std::string> typed = split(line);
  const bool as_typed = std::ranges::find(typed, "setoption", folded_text) != typed.end();
  const std::string text = as_typed ? line : plain_text(line);
  const std::vector<std::string> words = split(text);
  const auto is_command = [](const std::string& word) {
    return is_listed(kUciCommands, folded_text(word));
  };
  if (!words.empty() && std::ranges::none_of(words, is_command))
    throw InputError(unknown_uci_word("unknown command", words.front(), kUciCommands));
  UciLine parts;
  std::size_t end = 0;
  for (const std::string& word : words) {
    end = text.find(word, end) + word.size();
    const std::string folded = folded_text(word);
    if (parts.command == "setoption") {
      if (folded == "value") {
        parts.value = trim(std::string_view(text).substr(end));
        break;
      }
      parts.words.push_back(word);
    } else if (!parts.command.empty()) {
      parts.words.push_back(folded);
    } else if (is_command(word)) {
      parts.command = folded;
    } else {
      skipped.add_unknown("unknown command", word, kUciCommands);
    }
  }
  return parts;
}

Game uci_position(const Rules& rules, Words words, Skipped& skipped) {
  const auto [start, rest] = cut_at(words, "moves");
  Game game(rules, uci_start(rules, start, skipped));
  std::vector<std::string> moves;
  for (const std::string& word : rest) {
    if (looks_like_move(word) || word == "0000" || word == "x-") {
      moves.push_back(word);
    } else {
      skipped.add_unknown("there is no move", word, {});
    }
  }
  for (Words left = moves; !left.empty();) game.play(game.parse_move(take_turn(game, left)));
  return game;
}

UciGo uci_go(const Game& game, Words words, Skipped& skipped) {
  UciGo go;
  GoNumbers numbers;
  std::string key;  // that waits for its number or its moves
  bool is_bare = true;
  while (!words.empty()) {
    const std::string& word = words.front();
    if (key == "searchmoves" && looks_like_move(word)) {
      try {
        take_search_move(game, words, go.only_moves);
      } catch (const InputError& error) {
        skipped.add(within("error", error.message()));
      }
      continue;
    }
    words = words.subspan(1);
    is_bare &= word == "searchmoves";
    if (word == "infinite") {
      go.is_infinite = true;
    } else if (word == "ponder") {
      go.ponders = true;
    } else if (is_listed(kGoWords, word)) {
      key = word;
    } else if (const auto number = go_number(word); number && !key.empty()) {
      numbers[std::exchange(key, "")] = *number;
    } else {
      skipped.add_unknown("go has no", word, kGoWords);
    }
  }
  go.is_infinite |= is_bare;
  go.seeks_mate = numbers.contains("mate") && numbers["mate"] > 0;
  if (!go.is_infinite) go.limits = limits_of(numbers, game.position().side);
  return go;
}

std::string uci_option_name(Words words) { return spaced(cut_at(words, "name").second); }

}  // namespace kiansom::cli
