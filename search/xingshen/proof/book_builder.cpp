#include "search/xingshen/proof/book_builder.h"

#include <algorithm>
#include <set>

#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/common/random.h"
#include "search/xingshen/proof/known_proofs.h"

namespace kiansom::xingshen {

std::vector<Position> positions_after(const Rules& rules, const Position& start, int plies,
                                      const Control& control) {
  std::vector<Position> positions = {start};
  for (int ply = 0; ply < plies; ++ply) {
    std::set<PositionKey> seen;
    for (const Position& position : std::exchange(positions, {})) {
      if (control.stopped()) return {};
      for (const Move move : legal_moves(rules, position)) {
        const Position next = play(rules, position, move);
        if (next.phase != Phase::kPlace || final_value(rules, next)) continue;
        if (seen.insert(canonical_key(next, rules.symmetries())).second) positions.push_back(next);
      }
    }
  }
  return positions;
}

int prove_opening(Solver& solver, const Rules& rules, const Position& start, int plies,
                  const Limits& limits, const Control& control) {
  for (int ply = 0; ply <= plies; ++ply) {
    const std::vector<Position> positions = positions_after(rules, start, ply, control);
    if (control.stopped()) return ply - 1;
    Control labelled = control;
    labelled.on_progress = [&](const Progress& progress) {
      control.report(phrase("ply {ply}, {task}", ply, progress.words), progress.done,
                     progress.total);
    };
    const std::vector<std::optional<Value>> values = solver.values(positions, limits, labelled);
    if (std::ranges::any_of(values, [](const auto& value) { return !value; })) return ply - 1;
  }
  return plies;
}

Book select_book(const Rules& rules, const Book& proofs, std::size_t most) {
  std::vector<ProofEntry> entries = proofs.entries();
  std::ranges::stable_sort(entries, std::greater(), [](ProofEntry entry) {
    return std::pair(position_of(entry.key()).placements_left(), entry.effort());
  });
  entries.resize(std::min(most, entries.size()));
  return Book(rules, std::move(entries));
}

BookCheck check_against_children(const Rules& rules, const Book& book, const Control& control) {
  BookCheck check;
  for (const ProofEntry entry : book.entries()) {
    if (control.stopped()) break;
    ++check.entries;
    const Position position = position_of(entry.key());
    bool follows = true;
    for (const Side hero : {Side::kBlack, Side::kWhite}) {
      const std::optional<bool> claim = entry.proof().wins(position.side == hero);
      if (!claim) continue;
      const std::optional<bool> derived =
          children_say(rules, position, hero, [&](const Position& it) { return book.find(it); });
      if (derived && derived != claim) {
        throw TableError(
            phrase("the entry for '{position}' in {book} contradicts the entries after it",
                   position_text(position), book.name()));
      }
      follows = follows && derived;
    }
    if (follows) {
      ++check.follow_from_children;
    } else {
      check.edge.push_back(entry);
    }
  }
  return check;
}

int reprove_sample(Solver& solver, const Rules& rules, std::vector<ProofEntry> entries, int samples,
                   std::uint64_t seed, const Limits& limits, const Control& control) {
  Random random(seed);
  samples = std::min(samples, static_cast<int>(entries.size()));
  const Control quiet = control.part();
  for (int done = 0; done < samples; ++done) {
    control.report(phrase("proving samples again"), done, samples);
    std::swap(entries[done], entries[done + random.below(static_cast<int>(entries.size()) - done)]);
    const Symmetry symmetry = random.below(kSymmetries);
    const Position position =
        transformed(position_of(entries[done].key()),
                    in_group(symmetry, rules.symmetries()) ? symmetry : symmetry ^ 4);
    for (const Side hero : {Side::kBlack, Side::kWhite}) {
      const Proof proof = entries[done].proof();
      const std::optional<bool> claim = proof.wins(position.side == hero);
      // That one side wins is the whole claim; that the other does not follows.
      if (!claim || proof.wins(position.side != hero) == true) continue;
      const std::optional<bool> found = solver.wins(position, hero, limits, quiet);
      if (!found) return done;
      if (found != claim) {
        throw TableError(phrase("the entry for '{position}' in the book contradicts a new proof",
                                position_text(position)));
      }
    }
  }
  return samples;
}

}  // namespace kiansom::xingshen
