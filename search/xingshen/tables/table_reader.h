// Reads one truth table in the variable order of another, 256 entries at a time. This is what a
// move does to all the colourings of a shape at once, and where a build spends its time.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/common/bits.h"
#include "search/xingshen/tables/truth_table.h"

namespace kiansom::xingshen {

// How the entries of a source table line up with some of the entries of a target table.
struct Renaming {
  static constexpr std::uint8_t kZero = 24;
  static constexpr std::uint8_t kOne = 25;

  int source_variables = 0;
  int target_variables = 0;
  // For each source variable, the target variable that it equals, or kZero or kOne.
  std::array<std::uint8_t, 24> source_is{};
  // The target variables that no source variable equals, and the values that they must have.
  std::uint32_t fixed = 0;
  std::uint32_t fixed_values = 0;
};

class TableReader {
 public:
  explicit TableReader(int max_variables) : work_(2 * chunks_for(max_variables)) {}

  // Calls visit(target chunk number, source entries, which of those entries are meant).
  template <typename Visit>
  void read(const Chunk* source, const Renaming& renaming, Visit visit) {
    const std::uint32_t absent = 0xFF & ~0U << renaming.target_variables;
    const std::uint32_t inner_fixed = (renaming.fixed | absent) & 0xFF;
    Chunk meant = uniform_chunk(true);
    Labels wanted{0, 1, 2, 3, 4, 5, 6, 7};
    for (std::uint32_t rest = inner_fixed; rest != 0; rest &= rest - 1) {
      const int slot = std::countr_zero(rest);
      const bool value = (renaming.fixed_values >> slot & 1) != 0;
      wanted[slot] = value ? Renaming::kOne : Renaming::kZero;
      meant &= variable_chunk(slot, 0) ^ uniform_chunk(!value);
    }
    load(source, renaming);
    arrange(wanted, inner_fixed);

    // Counting through the outer variables flips a run of low bits each time; what that does to
    // the two addresses is worked out beforehand.
    int outer_count = 0;
    for (std::uint32_t rest = outer_labels_, in_work = 0, in_target = 0; rest != 0;
         rest &= rest - 1) {
      const int label = std::countr_zero(rest);
      work_flips_[outer_count] = in_work ^= address_of_[label];
      target_flips_[outer_count++] = in_target ^= 1U << (label - kChunkVariables);
    }
    const Chunk* work = work_.data();
    std::uint32_t from = base_;
    std::uint32_t to = renaming.fixed_values >> kChunkVariables;
    for (std::uint32_t counter = 1; counter <= 1U << outer_count; ++counter) {
      visit(to, work[from], meant);
      from ^= work_flips_[std::countr_zero(counter)];
      to ^= target_flips_[std::countr_zero(counter)];
    }
  }

 private:
  // What an inner variable of the work table stands for: a target variable, a constant whose other
  // half is to be ignored, or kAny when both halves are the same.
  using Labels = std::array<std::uint8_t, kChunkVariables>;
  static constexpr std::uint8_t kAny = 26;

  // Copies the part of the source that is needed, which leaves out its constant outer variables.
  void load(const Chunk* source, const Renaming& renaming) {
    for (int slot = 0; slot < kChunkVariables; ++slot) {
      inner_[slot] = slot < renaming.source_variables ? renaming.source_is[slot] : Renaming::kZero;
    }
    base_ = addresses_ = outer_labels_ = 0;
    std::uint32_t source_addresses = 0;
    for (int variable = kChunkVariables; variable < renaming.source_variables; ++variable) {
      const std::uint32_t address = 1U << (variable - kChunkVariables);
      const std::uint8_t label = renaming.source_is[variable];
      if (label < Renaming::kZero) {
        source_addresses |= address;
        make_outer(label, addresses_ + 1);
      } else if (label == Renaming::kOne) {
        source += address;
      }
    }
    Chunk* next = work_.data();
    for_each_subset(source_addresses, [&](std::uint32_t at) { *next++ = source[at]; });
  }

  // Brings the wanted labels into the inner slots. Doing first those that wait outside keeps the
  // work table at most twice the size of the source or the target.
  void arrange(const Labels& wanted, std::uint32_t inner_fixed) {
    std::uint32_t wrong = 0;
    for (int slot = 0; slot < kChunkVariables; ++slot) {
      wrong |= inner_[slot] != wanted[slot] ? 1U << slot : 0;
    }
    while (wrong != 0) {
      const std::uint32_t waiting = wrong & outer_labels_;
      const std::uint32_t settling = waiting != 0 ? waiting : wrong & inner_fixed;
      const int slot = std::countr_zero(settling != 0 ? settling : wrong);
      int incoming = waiting != 0 ? slot : kAny;
      // When only cycles among inner slots are left, any outer variable can break one.
      if (settling == 0 && outer_labels_ != 0) incoming = std::countr_zero(outer_labels_);
      bring_in(slot, incoming);
      wrong &= ~(settling & -settling);
    }
  }

  void bring_in(int slot, int incoming) {
    const bool duplicating = incoming == kAny;
    const std::uint32_t address =
        duplicating ? ~addresses_ & (addresses_ + 1) : address_of_[incoming];
    addresses_ &= ~address;
    outer_labels_ &= ~(1U << incoming);
    const std::uint32_t partner = duplicating ? 0 : address;
    switch (slot) {
      case 0: exchange<0>(partner, address); break;
      case 1: exchange<1>(partner, address); break;
      case 2: exchange<2>(partner, address); break;
      case 3: exchange<3>(partner, address); break;
      case 4: exchange<4>(partner, address); break;
      case 5: exchange<5>(partner, address); break;
      case 6: exchange<6>(partner, address); break;
      default: exchange<7>(partner, address); break;
    }
    const int outgoing = std::exchange(inner_[slot], static_cast<std::uint8_t>(incoming));
    if (outgoing < Renaming::kZero) make_outer(outgoing, address);
    if (outgoing == Renaming::kOne) base_ ^= address;
  }

  template <int slot>
  void exchange(std::uint32_t read_partner, std::uint32_t write_partner) {
    for_each_subset(addresses_, [=, work = work_.data(), base = base_](std::uint32_t offset) {
      const std::uint32_t at = base ^ offset;
      Chunk zero = work[at];
      Chunk one = work[at ^ read_partner];
      exchange_variables<slot>(zero, one);
      work[at] = zero;
      work[at ^ write_partner] = one;
    });
  }

  void make_outer(int label, std::uint32_t address) {
    address_of_[label] = address;
    addresses_ |= address;
    outer_labels_ |= 1U << label;
  }

  std::vector<Chunk> work_;
  Labels inner_{};
  // The chunk for given values of the outer labels is at base_ ^ the addresses of the true ones.
  std::uint32_t base_ = 0;
  std::array<std::uint32_t, 24> address_of_{};
  std::uint32_t addresses_ = 0;
  std::uint32_t outer_labels_ = 0;
  std::array<std::uint32_t, 17> work_flips_{};
  std::array<std::uint32_t, 17> target_flips_{};
};

}  // namespace kiansom::xingshen
