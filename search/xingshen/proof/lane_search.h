// An AND/OR search that goes down one ply at a time for a whole list of positions.
//
// Nearly all of a proof answers blunders, so the outcome is seldom in doubt. Each list is searched
// on that assumption: a mover that should fail tries all its moves, and one that should succeed
// tries its best. The few positions that upset the assumption are searched again the other way.
#pragma once

#include "search/xingshen/proof/lane_chooser.h"
#include "search/xingshen/proof/lane_endings.h"

namespace kiansom::xingshen {

template <typename Lanes>
class LaneSearch final : public WideSearch {
 public:
  explicit LaneSearch(const Setting& setting)
      : hero_(setting.hero),
        on_choice_(setting.on_choice),
        moves_(setting.tables.rules().choices()),
        chooser_(setting.tables.rules().choices(), setting.weights),
        endings_(setting.tables) {}

  bool mover_succeeds(const Position& position, bool hopeful) override {
    root_.clear();
    root_.append(position.own, position.enemy, position.empty(), 0);
    if (hopeful) {
      Owners failed;
      try_best(position.placements_left(), root_, failed);
      return !failed.has(0);
    }
    return !try_all(position.placements_left(), root_).empty();
  }

  void rate(std::span<const Position> positions, std::span<std::int32_t> promises) override {
    root_.clear();
    for (const Position& it : positions) root_.append(it.own, it.enemy, it.empty(), 0);
    for (std::size_t first = 0; first < positions.size(); first += Lanes::kWidth) {
      const auto some = chooser_.rate(root_.boards(first), positions[0].placements_left() + 1);
      for (const int lane : PointsOf(List::lanes_before(first, positions.size())))
        promises[first + lane] = some[lane];
    }
  }

 private:
  using Words = typename Lanes::Words;
  using Ints = typename Lanes::Ints;
  using Boards = LaneBoards<Lanes>;
  using List = BoardList<Lanes>;
  using Memory = LaneMemory<Lanes>;
  using Tags = std::vector<std::uint32_t>;

  // So many positions try all their moves together. Each owns the positions after its moves.
  static constexpr std::size_t kAtOnce = 256;
  class Owners {
   public:
    void add(std::uint32_t owner) { words_[owner / 32] |= 1U << owner % 32; }
    [[nodiscard]] bool has(std::uint32_t owner) const {
      return (words_[owner / 32] >> owner % 32 & 1) != 0;
    }
    [[nodiscard]] bool any() const { return words_ != decltype(words_){}; }
    template <typename Visit>
    void for_each(Visit visit) const {
      for (std::size_t word = 0; word < words_.size(); ++word) {
        for (const int place : PointsOf(words_[word])) visit(32 * word + place);
      }
    }

   private:
    std::array<std::uint32_t, kAtOnce / 32> words_{};
  };

  // These were tuned on close positions of our own making. They change the speed and nothing else.
  static constexpr int kLeastEmptyToRemember = 2;
  static constexpr int kLeastEmptyToSuspect = 3;
  static constexpr int kLeastEmptyToLookAhead = 4;
  static constexpr int kMostEmptyToBeQuick = 6;
  static constexpr std::int32_t kHopeless = -60;
  static constexpr std::int32_t plainly_safe(int empties) { return 70 + 40 * empties; }
  static constexpr std::int32_t safe_enough(int empties) { return 30 + 20 * empties; }
  static constexpr int rounds_of_single_suspects(int empties) { return std::max(2, empties - 2); }

  struct Suspect {
    std::int32_t promise;
    std::uint32_t index;  // in the ply's `risky`
  };

  // What a ply holds while those below it work.
  struct Ply {
    List fresh, children;  // of try_all
    Tags succeeded;
    List close, safe, risky, tried, retried;  // of try_best
    std::vector<Suspect> suspects;
  };

  // The many short-lived entries of the last plies are kept away from the dearer ones.
  [[nodiscard]] Memory* memory_for(int empties) {
    if (empties < kLeastEmptyToRemember) return nullptr;
    return &memories_[empties < 5 ? 0 : 1];
  }
  // The memory in which a mover looks up its children, where that pays.
  [[nodiscard]] const Memory* memory_ahead(int empties) {
    return empties >= kLeastEmptyToLookAhead ? memory_for(empties - 1) : nullptr;
  }
  [[nodiscard]] Value least_for(Side side) const {
    return side == hero_ ? Value::kWin : Value::kDraw;
  }
  [[gnu::always_inline]] static Words numbers_from(std::size_t first) {
    return Lanes::kIndices + static_cast<std::uint32_t>(first);
  }

  // For movers that should fail. Returns the tags of those that succeed, until the next call.
  [[gnu::noinline, gnu::flatten]] const Tags& try_all(int empties, const List& boards) {
    Ply& ply = plies_[empties];
    ply.succeeded.clear();
    if (empties == 0) {
      look_ups += endings_.judge(boards, Side::kWhite, least_for(Side::kWhite), ply.succeeded);
      return ply.succeeded;
    }
    Memory* const memory = memory_for(empties);
    for (std::size_t begin = 0, end = 0; begin < boards.size(); begin = end) {
      Owners succeeded;
      if (memory == nullptr) {
        end = std::min(begin + kAtOnce, boards.size());
        try_every_move(empties, boards, begin, end, succeeded);
        succeeded.for_each([&](std::size_t i) { ply.succeeded.push_back(boards.tag(begin + i)); });
      } else {
        end = gather_fresh(*memory, boards, begin, ply);
        try_every_move(empties, ply.fresh, 0, ply.fresh.size(), succeeded);
        succeeded.for_each([&](std::size_t i) { retract(*memory, i, boards, begin, end, ply); });
      }
    }
    return ply.succeeded;
  }

  // Takes boards from `first` on until it has a batch of unknown ones, and says where it stopped.
  // They are noted as failing at once, which keeps their twins out of the batch.
  [[gnu::noinline, gnu::flatten]] std::size_t gather_fresh(Memory& memory, const List& boards,
                                                           std::size_t first, Ply& ply) {
    ply.fresh.clear();
    ply.fresh.make_room(kAtOnce);
    for (; first < boards.size() && ply.fresh.size() + Lanes::kWidth <= kAtOnce;
         first += Lanes::kWidth) {
      const Boards some = boards.boards(first);
      const unsigned lanes = List::lanes_before(first, boards.size());
      const auto place = memory.place_of(some);
      const Words notes = memory.read(place, lanes);
      const unsigned succeeding = lanes & Memory::lanes_with(Memory::kSucceeds, notes);
      for (const int lane : PointsOf(succeeding)) ply.succeeded.push_back(boards.tag(first + lane));
      const unsigned fresh = lanes & ~succeeding & ~Memory::lanes_with(Memory::kFails, notes);
      memory.write(place, Memory::kFails, fresh);
      ply.fresh.append(some, fresh);
    }
    return std::min(first, boards.size());
  }

  // One of the fresh boards succeeded after all, and so do its twins among `boards`.
  static void retract(Memory& memory, std::size_t index, const List& boards, std::size_t begin,
                      std::size_t end, Ply& ply) {
    memory.write(memory.place_of(ply.fresh.boards(index)), Memory::kSucceeds, 1);
    for (std::size_t first = begin; first < end; first += Lanes::kWidth) {
      const Boards some = boards.boards(first);
      const unsigned differ =
          Lanes::nonzero((some.own ^ ply.fresh.own(index)) | (some.enemy ^ ply.fresh.enemy(index)) |
                         (some.empty ^ ply.fresh.empty(index)));
      for (const int lane : PointsOf(List::lanes_before(first, end) & ~differ))
        ply.succeeded.push_back(boards.tag(first + lane));
    }
  }

  struct AllMatter {
    unsigned operator()(const Boards& /*boards*/, unsigned lanes) const { return lanes; }
  };
  struct UnlessWonAnyway {
    const LaneEndings<Lanes>& endings;
    unsigned operator()(const Boards& boards, unsigned lanes) const {
      return endings.in_doubt(Side::kBlack, boards.own, boards.enemy, lanes, true);
    }
  };

  [[gnu::noinline, gnu::flatten]] void try_every_move(int empties, const List& boards,
                                                      std::size_t begin, std::size_t end,
                                                      Owners& succeeded) {
    if (begin == end) return;
    List& children = plies_[empties].children;
    children.clear();
    for (std::size_t first = begin; first < end; first += Lanes::kWidth) {
      Boards some = boards.boards(first);
      some.tag = numbers_from(first - begin);
      moves_.add_placements(some, List::lanes_before(first, end), empties, children);
    }
    if (empties == 1) {
      moves_.add_victims(children, UnlessWonAnyway{endings_});
      Tags& upsets = plies_[0].succeeded;
      upsets.clear();
      look_ups += endings_.judge(children, Side::kBlack, least_for(Side::kBlack), upsets);
      for (const std::uint32_t owner : upsets) succeeded.add(owner);
    } else {
      moves_.add_victims(children, AllMatter{});
      try_best(empties - 1, children, succeeded);
    }
    nodes += children.size();
  }

  // For movers that should succeed. Their tags are owners, and one failure settles an owner.
  [[gnu::noinline, gnu::flatten]] void try_best(int empties, const List& boards, Owners& failed) {
    Ply& ply = plies_[empties];
    for (std::size_t i = 0; on_choice_ && i < boards.size(); ++i) on_choice_(boards.position(i));
    for (List* list : {&ply.safe, &ply.risky, &ply.close}) {
      list->clear();
      list->make_room(boards.size());
    }
    if (empties == 1) {
      choose_quickly<0>(empties, boards, failed);
    } else {
      choose_quickly<kQuickPromiseFeatures>(empties, boards, failed);
    }
    choose_with_care(empties);
    if (!ply.suspects.empty()) try_suspects(empties, boards, failed);

    const List* safe = &ply.safe;
    if (failed.any()) {
      ply.tried.clear();
      for (std::size_t i = 0; i < ply.safe.size(); ++i) {
        if (!failed.has(boards.tag(ply.safe.tag(i))))
          ply.tried.append(ply.safe, i, ply.safe.tag(i));
      }
      safe = &ply.tried;
    }
    ply.retried.clear();
    try_chosen(empties, boards, *safe, failed);
  }

  // Finds the moves that are plainly safe, and lists the other boards as close. From here on, a tag
  // is a place in `boards`.
  template <int features>
  [[gnu::noinline, gnu::flatten]] void choose_quickly(int empties, const List& boards,
                                                      Owners& failed) {
    Ply& ply = plies_[empties];
    for (std::size_t first = 0; first < boards.size(); first += Lanes::kWidth) {
      Boards some = boards.boards(first);
      some.tag = numbers_from(first);
      const unsigned listed = List::lanes_before(first, boards.size());
      const unsigned lanes = listed & still_playing(some, empties);
      for (const int lane : PointsOf(listed ^ lanes)) failed.add(boards.tag(first + lane));
      if (empties > kMostEmptyToBeQuick) {
        ply.close.append(some, lanes);
        continue;
      }
      const auto [child, promise] =
          chooser_.template choose<features>(some, lanes, empties, memory_ahead(empties));
      const unsigned close =
          features == 0 ? 0 : lanes & lanes_where<Lanes>(promise < plainly_safe(empties));
      ply.safe.append(child, lanes ^ close);
      ply.close.append(some, close);
    }
  }

  [[gnu::noinline, gnu::flatten]] void choose_with_care(int empties) {
    Ply& ply = plies_[empties];
    ply.suspects.clear();
    for (std::size_t first = 0; first < ply.close.size(); first += Lanes::kWidth) {
      const unsigned lanes = List::lanes_before(first, ply.close.size());
      const auto [child, promise] = chooser_.template choose<kPromiseFeatures>(
          ply.close.boards(first), lanes, empties, memory_ahead(empties));
      const unsigned risky = empties < kLeastEmptyToSuspect
                                 ? 0
                                 : lanes & lanes_where<Lanes>(promise < safe_enough(empties));
      ply.safe.append(child, lanes ^ risky);
      ply.risky.append(child, risky);
      for (const int lane : PointsOf(risky))
        ply.suspects.push_back({promise[lane], static_cast<std::uint32_t>(ply.suspects.size())});
    }
  }

  // Each owner's likeliest failure goes first and alone, because it may spare all the others.
  [[gnu::noinline]] void try_suspects(int empties, const List& boards, Owners& failed) {
    Ply& ply = plies_[empties];
    std::ranges::sort(ply.suspects, {}, &Suspect::promise);
    for (int round = 0; !ply.suspects.empty(); ++round) {
      ply.tried.clear();
      ply.retried.clear();
      Owners served;
      std::size_t waiting = 0;
      for (const Suspect suspect : ply.suspects) {
        const std::uint32_t parent = ply.risky.tag(suspect.index);
        const std::uint32_t owner = boards.tag(parent);
        if (failed.has(owner)) continue;
        if (served.has(owner) && round < rounds_of_single_suspects(empties)) {
          ply.suspects[waiting++] = suspect;
        } else if (suspect.promise >= kHopeless) {
          ply.tried.append(ply.risky, suspect.index, parent);
        } else {
          ply.retried.append(boards, parent, parent);
        }
        served.add(owner);
      }
      ply.suspects.resize(waiting);
      try_chosen(empties, boards, ply.tried, failed);
    }
  }

  // A mover whose chosen move fails joins those that are to try all their moves.
  [[gnu::noinline]] void try_chosen(int empties, const List& boards, const List& chosen,
                                    Owners& failed) {
    List& retried = plies_[empties].retried;
    nodes += chosen.size();
    for (const std::uint32_t parent : try_all(empties - 1, chosen)) {
      if (!failed.has(boards.tag(parent))) retried.append(boards, parent, parent);
    }
    if (retried.size() == 0) return;
    Tags& succeeded = plies_[empties].succeeded;
    try_all(empties, retried);
    std::ranges::sort(succeeded);
    for (std::size_t i = 0; i < retried.size(); ++i) {
      if (!std::ranges::binary_search(succeeded, retried.tag(i)))
        failed.add(boards.tag(retried.tag(i)));
    }
  }

  Side hero_;
  std::function<void(const Position&)> on_choice_;
  LaneMoves<Lanes> moves_;
  LaneChooser<Lanes> chooser_;
  LaneEndings<Lanes> endings_;
  List root_;
  std::array<Ply, kMostEmpty + 1> plies_;
  std::array<Memory, 2> memories_;
};

}  // namespace kiansom::xingshen
