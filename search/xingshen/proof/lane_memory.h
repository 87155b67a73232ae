// One thread's exact memory of the last plies, read and written a vector at a time.
#pragma once

#include "search/xingshen/proof/lane_boards.h"

namespace kiansom::xingshen {

// An entry is 32 bits, yet holds the whole position: the hash is one to one, and the bits that the
// entry leaves out are its place in the table. Twins are met close together, so a small table
// finds nearly all of them.
template <typename Lanes>
class LaneMemory {
 public:
  using Words = typename Lanes::Words;

  // What is known of a position's mover.
  enum Note : std::uint32_t { kNothing, kFails, kSucceeds };

  struct Place {
    Words slot, name;
  };

  LaneMemory() { memory_.prefer_huge_pages(); }

  // The last move has no effect on `line`, so all the children of a position share a cache line.
  [[gnu::always_inline]] static Place place_of(const LaneBoards<Lanes>& boards) {
    const Words line = (boards.enemy | boards.empty) * 0x9E3779U & kAllPoints;
    const Words word = (boards.own | boards.empty) * 0x85EBCBU & kAllPoints;
    return {line >> 9 << 4 | word >> 20, word << 12 | (line & 0x1FF) << 2};
  }
  [[gnu::always_inline]] [[nodiscard]] Words read(const Place& place, unsigned lanes) const {
    const Words note = Lanes::gather(memory_.as<std::uint32_t>(), place.slot, lanes) ^ place.name;
    return note <= std::uint32_t{kSucceeds} ? note : Words{};
  }
  [[gnu::always_inline]] void write(const Place& place, Note note, unsigned lanes) {
    Lanes::scatter(memory_.as<std::uint32_t>(), place.slot, place.name | std::uint32_t{note},
                   lanes);
  }

  [[gnu::always_inline]] static unsigned lanes_with(Note note, Words notes) {
    return ~Lanes::nonzero(notes ^ std::uint32_t{note});
  }

 private:
  LargeMemory memory_{sizeof(std::uint32_t) << 19};
};

}  // namespace kiansom::xingshen
