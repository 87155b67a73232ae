#include "search/xingshen/learning/self_play.h"

#include "search/xingshen/learning/teacher.h"

namespace kiansom::xingshen {
namespace {

float chance_of(Value value) { return (static_cast<float>(value) + 1) / 2; }

template <Isa isa>
class SelfPlay {
 public:
  SelfPlay(const Rules& rules, const Network& network, const Tablebase* tables, Random random,
           int depth)
      : rules_(rules), random_(random), depth_(depth), teacher_(rules, network, tables) {}

  void play_game() {
    // Games from the empty board seldom reach the smaller endings, so some start there.
    if (depth_ == 0) return play_out(random_.below(8) == 0 ? scattered_stones() : Position());
    if (random_.below(2) == 0) play_out(scattered_stones());
    place({});
  }

  std::vector<Example> examples;

 private:
  // A search spends its time where the result is in doubt, so both sides keep the game close.
  Move close_move(const ScoredMoves& all) {
    constexpr double kClose = 40;
    constexpr double kLeastWeight = 0.01;
    Move chosen = all.front().move;
    double total = 0;
    for (const auto& [move, score] : all) {
      const double distance = std::abs(score) / kClose;
      const double weight = 1 / (1 + distance * distance * distance) + kLeastWeight;
      total += weight;
      if (random_.uniform() * total < weight) chosen = move;
    }
    return chosen;
  }

  // The game forks as the board fills: there are more late positions to know than early ones.
  void place(const Position& position) {
    constexpr std::uint32_t kForks = 1 << 16 | 1 << 13 | 1 << 10 | 1 << 5;  // by the empty points
    constexpr int kEndsForEachSlidingGame = 8;
    constexpr int kFewestEmptyInOpening = 19;  // where the same few positions keep coming up
    if (final_value(rules_, position)) return;
    if (position.phase == Phase::kSlide) {
      if (random_.below(kEndsForEachSlidingGame) == 0) return play_out(position);
      if (const std::optional<Value> known = teacher_.known_value(position))
        examples.push_back({position, chance_of(*known)});
      return;
    }
    const int empty = position.placements_left();
    ScoredMoves moves = teacher_.ranked(position);
    if (empty < kFewestEmptyInOpening || random_.below(4) == 0)
      examples.push_back({position, teacher_.chance(position, moves, depth_)});
    for (std::uint32_t forks = (kForks >> empty & 1) + 1; forks > 0 && !moves.empty(); --forks) {
      const Move move = close_move(moves);
      moves.erase(std::ranges::find(moves, move, &ScoredMove::move));
      place(play(rules_, position, move));
    }
  }

  struct Turn {
    Example example;
    bool learns_from_next;  // the best move was played, and its value is a guess
  };

  // Both sides mostly try to win, and each position learns from how the game goes on.
  void play_out(Position position) {
    constexpr int kMostSlides = 30;
    constexpr float kHopeless = 0.005F;
    std::vector<Turn> turns;
    for (int slides = 0; slides < kMostSlides && !final_value(rules_, position);) {
      const auto [best, score] = teacher_.best_at_a_glance(position);
      const std::optional<Value> known = teacher_.known_value(position);
      const float chance = known ? chance_of(*known) : xingshen::chance_of(score);
      const Move move = strays(position, chance) ? any_move(position) : best;
      turns.push_back({{position, chance}, move == best && !known && !is_decisive(score)});
      // A game that is all but decided has little left to teach.
      if (chance < kHopeless && random_.below(4) == 0) break;
      slides += position.phase == Phase::kSlide ? 1 : 0;
      position = play(rules_, position, move);
    }
    carry_values_back(turns);
    for (const Turn& turn : turns) examples.push_back(turn.example);
  }

  Move any_move(const Position& position) {
    MoveList moves;
    MoveGenerator(rules_, position).add_all(moves);
    return moves[random_.below(moves.size())];
  }

  Position scattered_stones() {
    Position position{.phase = Phase::kSlide};
    const auto scatter = [&](Bitboard& stones, int wanted) {
      while (count(stones) < std::max(wanted, kFewestStones))
        stones |= bit(random_.below(kPoints)) & position.empty();
    };
    const int stones = kFewestStones + random_.below(8);
    scatter(position.own, stones);
    scatter(position.enemy, stones + random_.below(3) - 1);
    return position;
  }

  // A search meets far more blunders than a game does. It is mostly the leader that makes them
  // here, which keeps the game close.
  bool strays(const Position& position, float chance) {
    constexpr int kFewestEmptyAtRandom = 21;
    if (position.placements_left() >= kFewestEmptyAtRandom) return true;
    return random_.uniform() < (chance > 0.97F ? 0.6 : chance > 0.8F ? 0.3 : 0.08);
  }

  // Temporal differences: a turn's value leans on those of the turns after it.
  static void carry_values_back(std::vector<Turn>& turns) {
    constexpr float kLean = 0.85F;
    for (auto i = std::ssize(turns) - 2; i >= 0; --i) {
      if (!turns[i].learns_from_next) continue;
      Example& now = turns[i].example;
      const Example& next = turns[i + 1].example;
      const bool same_side = next.position.side == now.position.side;
      now.chance = std::lerp(now.chance, same_side ? next.chance : 1 - next.chance, kLean);
    }
  }

  const Rules& rules_;
  Random random_;
  int depth_;
  Teacher<isa> teacher_;
};

}  // namespace

std::vector<Example> self_play(const Rules& rules, const Network& network, const Tablebase* tables,
                               std::size_t wanted, Random random) {
  return self_play(rules, network, tables, wanted, random, 0);
}

std::vector<Example> self_play(const Rules& rules, const Network& network, const Tablebase* tables,
                               std::size_t wanted, Random random, int depth) {
  return with_best_isa([&](auto isa) {
    SelfPlay<isa.value> games(rules, network, tables, random, depth);
    while (games.examples.size() < wanted) games.play_game();
    return std::move(games.examples);
  });
}

}  // namespace kiansom::xingshen
