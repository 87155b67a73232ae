#include "search/xingshen/coach/placing_puzzle.h"

#include <algorithm>
#include <map>

#include "engine/common/builtin_data.h"
#include "engine/xingshen/moves.h"
#include "search/xingshen/coach/only_move.h"

namespace kiansom::xingshen {
namespace {

class PuzzleHunt {
 public:
  PuzzleHunt(const Rules& rules, const PuzzleWish& wish, std::span<const Puzzle> earlier,
             Random& random, const Control& control)
      : rules_(rules), wish_(wish), earlier_(earlier), random_(random), control_(control) {}

  // The opening book has every move of these plies.
  std::optional<Puzzle> in_the_opening() {
    return first_of(1500, {rules_, Book::builtin(rules_)},
                    [&] { return random_placing(4 + random_.below(2), Habit::kCareless); });
  }

  std::optional<Puzzle> among(const Book& book) {
    std::vector<ProofEntry> untried = book.entries();
    return first_of(untried.size(), {rules_, book}, [&] {
      std::swap(untried[random_.below(static_cast<int>(untried.size()))], untried.back());
      const Position position = position_of(untried.back().key());
      untried.pop_back();
      const Symmetry symmetry = random_.below(kSymmetries);
      return transformed(position, in_group(symmetry, rules_.symmetries()) ? symmetry : 0);
    });
  }

  std::optional<Puzzle> by_search() {
    Analyser analyser({.hash_bytes = std::size_t{1} << 20, .use_book = false});
    // A proof must not come and go with what the search remembers.
    std::map<PositionKey, std::optional<Value>> known;
    const ValueOf value_of = [&](const Position& position) {
      const auto [entry, is_new] = known.try_emplace(canonical_key(position, rules_.symmetries()));
      if (is_new) {
        const AnalysisRequest request{.limits = {.nodes = 10'000}, .control = control_.part(1)};
        entry->second = analyser.analyse(Game(rules_, position), request).proven;
      }
      return entry->second;
    };
    return first_of(2000, {rules_, value_of}, [&] { return near_the_end(); });
  }

 private:
  enum class Habit : std::uint8_t { kCareless, kCaptures, kBlocks };

  Position random_placing(int plies, Habit habit) {
    Position position;
    for (int ply = 0; ply < plies && !final_value(rules_, position); ++ply) {
      MoveList moves;
      const MoveGenerator generator(rules_, position);
      if (habit == Habit::kCaptures) generator.add_captures(moves);
      if (habit == Habit::kBlocks) {
        generator.for_each_quiet_step(
            capture_targets(rules_, position.enemy, position.own).by_placing(),
            [&](Move block) { moves.push_back(block); });
      }
      if (moves.empty()) generator.add_all(moves);
      position = play(rules_, position, moves[random_.below(moves.size())]);
    }
    return position;
  }

  // A short search reaches the end of a game only if few stones are left, or else hardly any room.
  Position near_the_end() {
    constexpr int kGames = 500;
    constexpr int kFewEnough = 9;
    constexpr int kTooMany = 13;
    const auto stones = [](const Position& it) { return it.own_material() + it.enemy_material(); };
    const int plies = 20 + random_.below(2);
    Position barest;
    for (int game = 0; game < kGames && stones(barest) > kFewEnough; ++game)
      barest = std::ranges::min(barest, random_placing(plies, Habit::kCaptures), {}, stones);
    return stones(barest) < kTooMany ? barest : random_placing(plies, Habit::kBlocks);
  }

  std::optional<Puzzle> first_of(std::size_t tries, const KnownMoves& known,
                                 const std::function<Position()>& next) {
    for (std::size_t tried = 1; tried <= tries && !control_.stopped(); ++tried) {
      if (std::optional<Puzzle> puzzle = examine(next(), known)) return puzzle;
      control_.report(phrase("looking for a puzzle"), static_cast<double>(tried), 0);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Puzzle> examine(const Position& position,
                                              const KnownMoves& known) const {
    const std::optional<Move> move = only_winning_move(known, position);
    const auto is_twin = [&](const Puzzle& puzzle) {
      return canonical_key(puzzle.game.position(), rules_.symmetries()) ==
             canonical_key(position, rules_.symmetries());
    };
    if (!move || std::ranges::any_of(earlier_, is_twin)) return std::nullopt;
    if (wish_.theme && std::ranges::count(themes_of(rules_, position, *move), *wish_.theme) == 0)
      return std::nullopt;
    const int difficulty = difficulty_of(rules_, position, *move,
                                         wish_.difficulty.value_or(kMaxPuzzleDepth), control_);
    if (control_.stopped() || difficulty != wish_.difficulty.value_or(difficulty))
      return std::nullopt;
    std::vector<Variation> lines = lines_of_puzzle(known, position);
    return Puzzle{
        Game(rules_, position), difficulty, {lines.front().move()}, true, std::move(lines)};
  }

  const Rules& rules_;
  const PuzzleWish& wish_;
  std::span<const Puzzle> earlier_;
  Random& random_;
  const Control& control_;
};

}  // namespace

const Book* puzzle_book(const Rules& rules) {
  if (rules.signature() != Rules().signature()) return nullptr;
  constexpr std::string_view kPath = "xingshen/puzzles/standard.book";
  static const Book book = Book::parse(rules, builtin_file(kPath).value(), kPath);
  return &book;
}

std::optional<Puzzle> find_placing_puzzle(const Rules& rules, const PuzzleWish& wish,
                                          std::span<const Puzzle> earlier, Random& random,
                                          const Control& control) {
  PuzzleHunt hunt(rules, wish, earlier, random, control);
  const Book* later = puzzle_book(rules);
  if (later == nullptr) return hunt.by_search();
  const bool opening_first = random.below(4) == 0;
  std::optional<Puzzle> puzzle = opening_first ? hunt.in_the_opening() : hunt.among(*later);
  if (!puzzle) puzzle = opening_first ? hunt.among(*later) : hunt.in_the_opening();
  return puzzle;
}

}  // namespace kiansom::xingshen
