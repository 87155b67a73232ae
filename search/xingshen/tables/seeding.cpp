#include "search/xingshen/tables/seeding.h"

#include "engine/xingshen/moves.h"
#include "search/xingshen/tables/shape_moves.h"

namespace kiansom::xingshen {
namespace {

// Seeds one shape for one role. The colours around a slide's end decide what it takes, so each
// slide splits into a few cubes of colourings, and each of those into one for each victim.
template <Isa isa>
class Seeder {
 public:
  Seeder(const Rules& rules, const Tablebase& smaller, const LayerPlanes& planes,
         TableReader& reader, ShapeId id, HeroIs role)
      : rules_(rules),
        smaller_(smaller),
        reader_(reader),
        shape_(planes.index().points(id)),
        role_(role),
        good_captures_(role == HeroIs::kMoving ? planes.won(role, id) : planes.escapes(id)) {}

  void run() {
    for_each_slide(shape_, [&](Point from, Point to) {
      Bitboard partners = 0;
      for_each_filled_line(shape_, from, to, [&](Bitboard pair) { partners |= pair; });
      for_each_subset(partners, [&](Bitboard own) {
        const Captures captures = rules_.captures(own, partners ^ own, to);
        if (captures.taken == 0 && captures.soms == 0) return;
        choose_victims(Move(from, to).taking(captures.taken), own | bit(from), partners ^ own,
                       rules_.victims_due(captures.soms));
      });
    });
    if (rules_.choices().blocked == Blocked::kRemoves) seed_blocked();
  }

 private:
  // A slide fills two lines at most, so there are at most two victims; and the enemy, with three
  // stones or more, always has them to give.
  void choose_victims(Move move, Bitboard own, Bitboard enemy, int due) {
    const Bitboard candidates = shape_ & ~own & ~move.taken();
    if (due == 0) return seed(move, own, enemy, kNoPoint, kNoPoint);
    for (const Point first : PointsOf(candidates)) {
      const Bitboard seconds = due == 1 ? 1U << kNoPoint : candidates ^ bit(first);
      for (const Point second : PointsOf(seconds)) seed(move, own, enemy, first, second);
    }
  }

  void seed(Move shapes_only, Bitboard own, Bitboard enemy, Point first, Point second) {
    const Move move = shapes_only.taking(bit(first) | bit(second));
    enemy |= move.taken();
    const Cube cube{own | enemy, role_ == HeroIs::kMoving ? own : enemy};
    const Bitboard next_shape = shape_after(shape_, move);
    const bool protects = rules_.choices().som_protects && first != kNoPoint;
    const auto add = [&](std::uint32_t chunk, Chunk good) {
      if (protects) {
        const Bitboard standing = shape_ & ~shapes_only.taken();
        good &= exposed(first, standing, chunk);
        if (second != kNoPoint) good &= exposed(second, standing ^ bit(first), chunk);
      }
      good_captures_[chunk] |= good;
    };

    if (count(next_shape) < kSmallestLayer) {  // the mover keeps three, so the enemy cannot
      return for_each_colouring(cube, [&](Colouring at) { set_table_bit(good_captures_, at); });
    }
    const Layer& layer = smaller_.required_layer(count(next_shape));
    const ShapeImage next = layer.index().image(next_shape);
    // The hero wants a win; for the enemy anything else will do.
    const Chunk flip = uniform_chunk(role_ == HeroIs::kWaiting);
    reader_.read(
        layer.won(after_a_move(role_), next.id), renaming_for<isa>(shape_, cube, move, next),
        [&](std::uint32_t chunk, Chunk won, Chunk meant) { add(chunk, (won ^ flip) & meant); });
  }

  // Rules::exposed, for a chunk of colourings of the stones still `standing`.
  [[nodiscard]] Chunk exposed(Point victim, Bitboard standing, std::uint32_t chunk) const {
    const Chunk flip = uniform_chunk(role_ == HeroIs::kMoving);
    std::array<Chunk, kPoints> enemy{};
    std::array<Chunk, kPoints> sheltered{};
    for (const Point point : PointsOf(standing)) {
      enemy[point] = variable_chunk(variable_of(shape_, point), chunk) ^ flip;
    }
    for (const Line& line : kLines) {
      const Chunk som = enemy[line[0]] & enemy[line[1]] & enemy[line[2]];
      for (const Point point : line) sheltered[point] |= som;
    }
    Chunk any_outside{};
    for (const Point point : PointsOf(standing)) any_outside |= enemy[point] & ~sheltered[point];
    return ~sheltered[victim] | ~any_outside;
  }

  // Blocked positions are rare enough to take one at a time.
  void seed_blocked() {
    const Bitboard walled_in = shape_ & ~mobile_stones(shape_);
    for_each_subset(walled_in, [&](Bitboard own) {
      const Position position{.own = own, .enemy = shape_ ^ own, .phase = Phase::kSlide};
      if (!is_playable(count(position.own), count(position.enemy))) return;
      const Value enough = role_ == HeroIs::kMoving ? Value::kWin : Value::kDraw;
      for (const Move move : legal_moves(rules_, position)) {
        if (-smaller_.required_value(play(rules_, position, move)) < enough) continue;
        const Bitboard hero = role_ == HeroIs::kMoving ? position.own : position.enemy;
        set_table_bit(good_captures_, extract_bits<isa>(hero, shape_));
      }
    });
  }

  template <typename Visit>
  void for_each_colouring(Cube cube, Visit visit) const {
    for_each_subset(shape_ & ~cube.known,
                    [&](Bitboard more) { visit(extract_bits<isa>(cube.hero | more, shape_)); });
  }

  const Rules& rules_;
  const Tablebase& smaller_;
  TableReader& reader_;
  Bitboard shape_;
  HeroIs role_;
  Chunk* good_captures_;
};

}  // namespace

void seed_captures(const Rules& rules, const Tablebase& smaller, const LayerPlanes& planes,
                   const BetweenBatches& between) {
  const LayerIndex& index = planes.index();
  const int stones = index.stones();
  for_each_range(index.shapes(), shapes_per_batch(stones) / 4, between,
                 [&](auto isa, std::size_t begin, std::size_t end) {
                   TableReader reader(stones);
                   for (auto shape = static_cast<ShapeId>(begin); shape < end; ++shape) {
                     for (const HeroIs role : {HeroIs::kMoving, HeroIs::kWaiting}) {
                       Seeder<isa.value>(rules, smaller, planes, reader, shape, role).run();
                     }
                     for (std::uint32_t chunk = 0; chunk < index.chunks(); ++chunk) {
                       planes.won(HeroIs::kMoving, shape)[chunk] &= index.playable(chunk);
                       // Finished games are marked too, for the captures of larger layers that end
                       // in them.
                       for (int left = 0; left < kFewestStones; ++left) {
                         planes.won(HeroIs::kWaiting, shape)[chunk] |=
                             index.with_stones(stones - left, chunk);
                       }
                     }
                   }
                 });
}

}  // namespace kiansom::xingshen
