// The swap rule: the player who starts places the first stones for both sides, and the other then
// keeps the second colour or swaps. A record's tags hold it: SwapAfter has the number of plies,
// SwapChoice the choice, and Black and White the players who have those colours now.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/xingshen/record.h"
#include "search/xingshen/coach/fair_openings.h"

namespace kiansom::xingshen {

// A move past the opening stands for the choice to keep. A game without the rule is kPlaying.
enum class SwapStage : std::uint8_t { kOpening, kChoosing, kPlaying };

struct SwapState {
  SwapStage stage = SwapStage::kPlaying;
  std::size_t plies = 0;        // of the opening
  std::optional<bool> swapped;  // once the choice is written
  Side opener = Side::kBlack;   // the colour that this player has now
  Side to_act = Side::kBlack;   // and the same for the player whose turn it is
};

// Throws InputError for tags that make no sense.
SwapState swap_state(const Record& record);

// The choice comes `plies` moves from now. Throws InputError unless that is within the placing.
void adopt_swap_rule(Record& record, int plies);
// Throws InputError unless the choice is due.
void choose_colours(Record& record, bool swaps);
void withdraw_choice(Record& record);

// One of the first few of `openings`, which start from `game`. A player who `uses_proofs` takes a
// proven draw if there is one.
std::vector<Move> pick_opening(const Game& game, std::span<const FairOpening> openings,
                               bool uses_proofs, Random& random);
// Whether the colour that started is the better one now: by proof, or else by estimate.
bool wants_to_swap(const Game& game, Analyser& analyser, const AnalysisRequest& request,
                   bool use_book);

}  // namespace kiansom::xingshen
