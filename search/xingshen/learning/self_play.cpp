#include "search/xingshen/learning/self_play.h"

#include "search/xingshen/tables/tablebase.h"
#include "search/xingshen/tree/quiescence.h"

namespace kiansom::xingshen {
namespace {

float chance_of(Value value) { return (static_cast<float>(value) + 1) / 2; }

template <Isa isa>
class SelfPlay {
 public:
  SelfPlay(const Rules& rules, const Network& network, const Tablebase* tables, Random random)
      : rules_(rules), tables_(tables), random_(random), quiescence_(rules, network) {}

  [[gnu::always_inline]] void play_game(std::vector<Example>& examples) {
    constexpr int kMostSlides = 30;
    std::vector<Turn> turns;
    Position position = start();
    for (int slides = 0; slides < kMostSlides && !final_value(rules_, position);) {
      MoveList moves;
      MoveGenerator(rules_, position).add_all(moves);
      const auto [best, score] = choose(position, moves);
      const std::optional<Value> known = known_value(position);
      if (known) add_solved_neighbours(position, moves, examples);
      const float chance = known ? chance_of(*known) : xingshen::chance_of(score);
      const Move move = strays(position, chance) ? moves[random_.below(moves.size())] : best;
      turns.push_back({{position, chance}, move == best && !known && !is_decisive(score)});
      // A game that is all but decided has little left to teach.
      if (chance < kHopeless && random_.below(4) == 0) break;
      position = play(rules_, position, move);
      slides += position.phase == Phase::kSlide ? 1 : 0;
    }
    carry_values_back(turns);
    for (const Turn& turn : turns) examples.push_back(turn.example);
  }

 private:
  static constexpr float kHopeless = 0.005F;

  struct Turn {
    Example example;
    bool learns_from_next;  // the best move was played, and its value is a guess
  };

  [[nodiscard]] std::optional<Value> known_value(const Position& position) const {
    return tables_ != nullptr ? tables_->value(position) : std::nullopt;
  }

  // Games from the empty board seldom reach the smaller endings, so some start there.
  Position start() {
    if (random_.below(8) > 0) return {};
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

  // In a fixed time, many shallow examples teach more than fewer deep ones.
  [[gnu::always_inline]] std::pair<Move, Score> choose(const Position& position,
                                                       const MoveList& moves) {
    std::pair best(Move::pass(), -kInfinity);
    for (const Move move : moves) {
      const Position next = play(rules_, position, move);
      const ChildWindow window(position, next, best.second, kInfinity);
      const std::optional<Value> final = final_value(rules_, next);
      const Score score = seen_from(
          position, next,
          final ? final_score(*final, 1) : quiescence_.search(next, window.alpha, window.beta, 1));
      if (score > best.second) best = {move, score};
    }
    return best;
  }

  // A search meets far more blunders than a game does. It is mostly the leader that makes them
  // here, which keeps the game close.
  bool strays(const Position& position, float chance) {
    constexpr int kFewestEmptyInOpening = 21;
    if (position.placements_left() >= kFewestEmptyInOpening) return true;
    return random_.uniform() < (chance > 0.97F ? 0.6 : chance > 0.8F ? 0.3 : 0.08);
  }

  // A table gives a value far more cheaply than a search does.
  void add_solved_neighbours(const Position& position, const MoveList& moves,
                             std::vector<Example>& examples) {
    constexpr int kNeighbours = 3;
    for (int i = 0; i < std::min(kNeighbours, moves.size() / 2); ++i) {
      const Position next = play(rules_, position, moves[random_.below(moves.size())]);
      const std::optional<Value> value = known_value(next);
      if (value && !final_value(rules_, next)) examples.push_back({next, chance_of(*value)});
    }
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
  const Tablebase* tables_;
  Random random_;
  Quiescence<isa> quiescence_;
};

}  // namespace

std::vector<Example> self_play(const Rules& rules, const Network& network, const Tablebase* tables,
                               std::size_t wanted, Random random) {
  return with_best_isa([&](auto isa) {
    SelfPlay<isa.value> games(rules, network, tables, random);
    std::vector<Example> examples;
    while (examples.size() < wanted)
      CompiledFor<isa.value>::call([&] { games.play_game(examples); });
    return examples;
  });
}

}  // namespace kiansom::xingshen
