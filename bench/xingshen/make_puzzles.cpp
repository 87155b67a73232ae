// Makes the book of built-in placing puzzles from the positions of so many seeded games.
//
//   make_puzzles BOOK TABLES GAMES
//
// The book holds each puzzle, the position after each of its moves, and a refutation of each move
// that loses. `kiansom book verify` checks it like any other.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/common/file.h"
#include "engine/xingshen/moves.h"
#include "search/common/random.h"
#include "search/xingshen/coach/only_move.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/proof/solver.h"

namespace kiansom::xingshen {
namespace {

constexpr int kFirstPly = 10;  // earlier proofs take seconds
constexpr int kLastPly = 19;   // later, a guess is right too often
constexpr int kEnoughOfAKind = 25;
constexpr int kRareThemeGames = 80;  // so many times as many are searched for rare themes alone

// Only a close game has a single winning move, so each side aims for a level score.
Move close_game_move(const Rules& rules, const Position& position, Random& random) {
  const int noise = random.below(8) == 0 ? 400 : 40;  // now and then, a plain oversight
  const Network& network = network_for(rules, nullptr);
  std::map<int, Move> by_closeness;
  for (const Move move : legal_moves(rules, position)) {
    const int score = network.evaluate(rules, play(rules, position, move));
    by_closeness.emplace(std::abs(score) + random.below(noise), move);
  }
  return by_closeness.begin()->second;
}

class PuzzleMaker {
 public:
  explicit PuzzleMaker(const Tablebase& tables) : rules_(tables.rules()), solver_(tables, {}) {}

  void consider(const Position& position) {
    std::vector<ProofEntry> proofs;
    const KnownMoves known(rules_, [&](const Position& it) {
      const Value value = solver_.value(it, {}, {}).value();
      proofs.emplace_back(canonical_key(it, rules_.symmetries()), Proof::of(value), 0);
      return value;
    });
    const std::optional<Move> move = only_winning_move(known, position);
    if (!move) return;
    std::vector<std::string_view> themes;
    for (const IdeaKind theme : themes_of(rules_, position, *move))
      themes.push_back(idea_name(theme));
    if (themes.empty()) themes.emplace_back("none");
    const int difficulty = difficulty_of(rules_, position, *move);
    const auto is_wanted = [&](auto it) { return kept_[it][difficulty - 1] < kEnoughOfAKind; };
    if (std::ranges::none_of(themes, is_wanted)) return;
    themes.emplace_back("all");
    for (const std::string_view theme : themes) ++kept_[theme][difficulty - 1];
    lines_of_puzzle(known, position);
    entries_.insert(entries_.end(), proofs.begin(), proofs.end());
  }

  // Whether some move shows a theme of which there are still few puzzles.
  bool may_have_a_rare_theme(const Position& position) {
    return std::ranges::any_of(legal_moves(rules_, position), [&](Move move) {
      return std::ranges::any_of(themes_of(rules_, position, move), [&](IdeaKind theme) {
        const auto& kept = kept_[idea_name(theme)];
        return std::reduce(kept.begin(), kept.end()) < 2 * kEnoughOfAKind;
      });
    });
  }

  void save(const std::string& path) const {
    write_file(path, Book(rules_, entries_).file_bytes(true));
    for (const auto& [theme, by_difficulty] : kept_) {
      fmt::print("{:26}", theme);
      for (const int puzzles : by_difficulty) fmt::print("{:5}", puzzles);
      fmt::print("\n");
    }
  }

 private:
  const Rules& rules_;
  Solver solver_;
  std::map<std::string_view, std::array<int, 6>> kept_;
  std::vector<ProofEntry> entries_;
};

void make_book(const Tablebase& tables, const std::string& path, int games) {
  const Rules& rules = tables.rules();
  PuzzleMaker maker(tables);
  for (int game = 0; game < kRareThemeGames * games; ++game) {
    Random random(1, game);
    // Each ply earlier makes a proof several times as costly.
    const int first_ply = kFirstPly + (game % 5 == 0 ? 0 : 3);
    Position position;
    for (int ply = 0; ply <= kLastPly && !final_value(rules, position); ++ply) {
      if (game < games ? ply >= first_ply
                       : ply >= kFirstPly + 5 && maker.may_have_a_rare_theme(position)) {
        maker.consider(position);
      }
      position = play(rules, position, close_game_move(rules, position, random));
    }
  }
  maker.save(path);
}

}  // namespace
}  // namespace kiansom::xingshen

int main(int count, char** arguments) try {
  using namespace kiansom::xingshen;
  if (count != 4) throw std::invalid_argument("usage: make_puzzles BOOK TABLES GAMES");
  make_book(Tablebase(Rules(), arguments[2]), arguments[1], std::stoi(arguments[3]));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
