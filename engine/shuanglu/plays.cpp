#include "engine/shuanglu/plays.h"

#include <cstring>

#include "engine/shuanglu/outcome.h"

namespace kiansom::shuanglu {
namespace {

constexpr int kRankPerDie = 32;  // more than any throw's total
constexpr std::size_t kFirstTableSize = 256;

// A position's key is the sum of its horses' place keys, relative to the position before the play.
// It only picks a slot: positions are compared in full.
constexpr auto kPlaceKeys = [] {
  std::array<std::uint64_t, kPlaces> keys{};
  std::uint64_t state = 1;
  for (std::uint64_t& key : keys) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    key = state ^ (state >> 29);
  }
  return keys;
}();

std::uint64_t step_key(int from, int to) { return kPlaceKeys[to] - kPlaceKeys[from]; }

}  // namespace

PlayGenerator::PlayGenerator(const Rules& rules)
    : rules_(&rules),
      // In these games it matters which step brings the last horse home.
      steps_commute_(rules.bear_off != BearOff::kAny && !rules.stakes.by_the_step()) {}

std::span<const Play> PlayGenerator::generate(const Position& position, const Throw& thrown) {
  notes_.clear();
  table_.assign(kFirstTableSize, 0);
  best_rank_ = best_goal_rank_ = 0;
  uneven_ = false;
  const Turn turn(*rules_, position, thrown);
  extend(turn, numbers_of(*rules_, thrown), {}, 0, 0);
  if (rules_->bear_off == BearOff::kSum && turn.bearing_off()) add_sum_bear_offs(turn, thrown);
  if (uneven_) drop_outranked();
  return {plays_.data(), notes_.size()};
}

// Tries each of the `numbers` left from each source. Two steps that are both legal now lead to one
// position in either order, so only one order is followed: `tried` holds, for each number, the
// sources that an earlier branch has covered.
void PlayGenerator::extend(const Turn& turn, const Numbers& numbers, const PlacesByDie& tried,
                           int rank, std::uint64_t key) {
  PlacesByDie sources{};
  Places any = 0;
  int count = 0;
  for (; count < kMaxSteps && numbers[count] != 0; ++count) {
    const bool repeated = count > 0 && numbers[count] == numbers[count - 1];
    sources[count] = repeated ? sources[count - 1] : turn.sources(numbers[count]);
    any |= sources[count];
  }
  if (any == 0) {
    record(turn, rank, key);
    return;
  }
  for (int index = 0; index < count; ++index) {
    const int die = numbers[index];
    if (index > 0 && die == numbers[index - 1]) continue;
    const int next_rank = rank + kRankPerDie + (rules_->larger_first ? die : 0);
    Numbers rest{};
    for (int kept = 0; kept + 1 < count; ++kept) rest[kept] = numbers[kept + (kept >= index)];
    for (Places left = sources[index] & ~tried[index]; left != 0; left ^= std::bit_floor(left)) {
      const int from = highest(left);
      const int to = turn.destination(from, die);
      Turn next = turn;
      next.move(from, to);
      if (count == 1) {
        record(next, next_rank, key + step_key(from, to));
        continue;
      }
      PlacesByDie covered{};
      for (int kept = 0; steps_commute_ && kept + 1 < count; ++kept) {
        const int first_covered = rest[kept] > die ? from : from + 1;
        covered[kept] = sources[kept + (kept >= index)] & ~(only(first_covered) - 1);
      }
      extend(next, rest, covered, next_rank, key + step_key(from, to));
    }
  }
}

void PlayGenerator::add_sum_bear_offs(const Turn& turn, const Throw& thrown) {
  const int total = thrown.total();
  for (int high = std::min(kHomePoints, total - 1); 2 * high >= total; --high) {
    const int low = total - high;
    const auto& horses = turn.position().mover.horses;
    if (horses[high] == 0 || horses[low] < (low == high ? 2 : 1)) continue;
    Turn next = turn;
    next.move(high, kOff);
    next.move(low, kOff);
    record(next, 2 * kRankPerDie + (rules_->larger_first ? total : 0),
           step_key(high, kOff) + step_key(low, kOff));
  }
}

void PlayGenerator::record(const Turn& turn, int rank, std::uint64_t key) {
  const bool reaches_goal = reached_goal(*rules_, turn.position().mover);
  if (rank < best_rank_ && !reaches_goal) return;
  const std::size_t count = notes_.size();
  uneven_ |= count > 0 && rank != best_rank_;
  best_rank_ = std::max(best_rank_, rank);
  if (reaches_goal) best_goal_rank_ = std::max(best_goal_rank_, rank);

  if (count == plays_.size()) plays_.emplace_back();
  turn.finish(plays_[count]);
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = key & mask;
  for (; table_[slot] != 0; slot = (slot + 1) & mask) {
    const std::size_t index = table_[slot] - 1;
    if (notes_[index].key != key ||
        std::memcmp(&plays_[index].after, &plays_[count].after, sizeof(Position)) != 0) {
      continue;
    }
    if (rank > notes_[index].rank) {
      notes_[index].rank = rank;
      plays_[index] = plays_[count];
    }
    return;
  }
  notes_.push_back({key, rank, reaches_goal});
  table_[slot] = static_cast<std::uint16_t>(notes_.size());
  if (4 * notes_.size() > table_.size()) resize_table(4 * table_.size());
}

void PlayGenerator::resize_table(std::size_t slots) {
  table_.assign(slots, 0);
  for (std::size_t index = 0; index < notes_.size(); ++index) {
    std::size_t slot = notes_[index].key & (slots - 1);
    while (table_[slot] != 0) slot = (slot + 1) & (slots - 1);
    table_[slot] = static_cast<std::uint16_t>(index + 1);
  }
}

// A play that reaches the goal competes only with others that do: nobody must spoil a finish in
// order to use up the dice.
void PlayGenerator::drop_outranked() {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < notes_.size(); ++index) {
    const Note note = notes_[index];
    if (note.rank < (note.reaches_goal ? best_goal_rank_ : best_rank_)) continue;
    plays_[kept] = plays_[index];
    notes_[kept++] = note;
  }
  notes_.resize(kept);
}

}  // namespace kiansom::shuanglu
