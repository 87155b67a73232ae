#include "search/xingshen/tables/sparse_pass.h"

#include "engine/xingshen/moves.h"

namespace kiansom::xingshen {
namespace {

// table_bit, for a table that other threads are writing.
bool shared_table_bit(const Chunk* table, std::uint32_t index) {
  const TableWord* word = reinterpret_cast<const TableWord*>(table) + index / 64;
  return (__atomic_load_n(word, __ATOMIC_RELAXED) >> index % 64 & 1) != 0;
}

template <Isa isa>
class Retractor {
 public:
  Retractor(const Rules& rules, const LayerPlanes& planes, HeroIs role, int distance)
      : rules_(rules), planes_(planes), index_(planes.index()), role_(role), distance_(distance) {}

  // Queues the positions one quiet move before `entry`, and starts fetching their tables.
  void retract(Entry entry) {
    const Bitboard shape = index_.points(entry.shape);
    const Bitboard hero = deposit_bits(entry.colouring, shape);
    const Bitboard mover = role_ == HeroIs::kMoving ? hero : shape ^ hero;
    const Bitboard waiter = shape ^ mover;
    const Bitboard empty = kAllPoints ^ shape;
    const Bitboard mobile = mover & neighbours(empty);
    // A stone that stands where it would have captured did not just arrive quietly.
    for (const Point to : PointsOf(mobile & ~capture_targets(rules_, mover, waiter).by_placing())) {
      for (const Point from : PointsOf(neighbours(bit(to)) & empty)) {
        enqueue(mover ^ bit(to) ^ bit(from), waiter);
      }
    }
    if (mobile == 0 && rules_.choices().blocked == Blocked::kPasses) enqueue(mover, waiter);
  }

  [[nodiscard]] std::size_t queued() const { return queue_.size(); }

  void settle_queue() {
    for (const auto& [position, entry] : queue_) {
      if (shared_table_bit(planes_.won(role_, entry.shape), entry.colouring)) continue;
      if (role_ == HeroIs::kMoving || has_no_escape(position, entry)) mark(entry);
    }
    queue_.clear();
  }

  [[nodiscard]] const std::vector<Entry>& found() const { return found_; }

 private:
  void enqueue(Bitboard mover, Bitboard waiter) {
    const bool hero_moves = role_ == HeroIs::kMoving;
    const Entry entry = index_.entry<isa>(hero_moves ? mover : waiter, hero_moves ? waiter : mover);
    const std::uint32_t chunk = entry.colouring >> kChunkVariables;
    __builtin_prefetch(planes_.won(role_, entry.shape) + chunk);
    if (!hero_moves) __builtin_prefetch(planes_.escapes(entry.shape) + chunk);
    queue_.emplace_back(Position{.own = mover, .enemy = waiter, .phase = Phase::kSlide}, entry);
  }

  [[nodiscard]] bool has_no_escape(const Position& position, Entry entry) const {
    if (table_bit(planes_.escapes(entry.shape), entry.colouring)) return false;
    MoveList moves;
    MoveGenerator(rules_, position).add_quiet_moves(moves);
    // Testing only every few moves lets their cache misses overlap.
    bool all_lose = true;
    for (int i = 0; i < moves.size() && (all_lose || i % 4 != 0); ++i) {
      const Position next = play(rules_, position, moves[i]);
      const Entry after = index_.entry<isa>(next.own, next.enemy);
      all_lose &= table_bit(planes_.won(HeroIs::kMoving, after.shape), after.colouring);
    }
    return all_lose;
  }

  // A symmetric shape holds the same position under several colourings.
  void mark(Entry entry) {
    const Bitboard shape = index_.points(entry.shape);
    const Bitboard hero = deposit_bits(entry.colouring, shape);
    for (const Symmetry symmetry : PointsOf(index_.own_symmetries(entry.shape))) {
      const Colouring twin = extract_bits<isa>(transformed(hero, symmetry), shape);
      if (!set_table_bit(planes_.won(role_, entry.shape), twin)) continue;
      if (twin == entry.colouring) found_.push_back(entry);
      const Colouring by_mover = role_ == HeroIs::kMoving ? twin : index_.opposite(twin);
      planes_.for_each_digit(distance_, entry.shape,
                             [&](Chunk* digit) { set_table_bit(digit, by_mover); });
    }
  }

  const Rules& rules_;
  const LayerPlanes& planes_;
  const LayerIndex& index_;
  HeroIs role_;
  int distance_;
  std::vector<std::pair<Position, Entry>> queue_;
  std::vector<Entry> found_;
};

}  // namespace

std::vector<Entry> sparse_pass(const Rules& rules, const LayerPlanes& planes, HeroIs role,
                               int distance, const std::vector<Entry>& fresh,
                               const BetweenBatches& between) {
  constexpr std::size_t kEntriesPerBatch = 1 << 14;
  constexpr std::size_t kFetchesInFlight = 32;
  Frontier frontier;
  for_each_range(fresh.size(), kEntriesPerBatch, between,
                 [&](auto isa, std::size_t begin, std::size_t end) {
                   Retractor<isa.value> retractor(rules, planes, role, distance);
                   for (std::size_t i = begin; i < end; ++i) {
                     retractor.retract(fresh[i]);
                     if (retractor.queued() >= kFetchesInFlight) retractor.settle_queue();
                   }
                   retractor.settle_queue();
                   frontier.add(retractor.found());
                 });
  return frontier.take();
}

}  // namespace kiansom::xingshen
