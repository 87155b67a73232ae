// A verdict of fairness, and its fate under other readings, in the same words for every game.
#pragma once

#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "search/common/verdict.h"

namespace kiansom::cli {

// In English it is data as well.
Message verdict_name(GapVerdict verdict);
// All that the interval shows: the verdict, or else "not fair" or "unclear".
Message gap_verdict_name(const Estimate& gap);
// "2.31 points" for 0.0231.
Message points_words(double share);
// The same with its interval.
Message points_words(const Estimate& share, int decimals);

// "It is fair by symmetry alone: ... It is fair under every reading (6 tried)." Empty if there is
// nothing to tell.
Message robustness_words(const Robustness& robustness);
// The same for a table: "fair under every reading", or "unfair with zero-to-369".
Message robustness_summary(const Robustness& robustness);
// `by_symmetry`, `survives` (null while open), `overturned_by` and `unsettled` (names of readings,
// the weightiest first), and `summary` (prose).
Json robustness_json(const Robustness& robustness, const Voice& say);
// `verdict`, `gap` and `gap_interval`.
Json gap_json(const Estimate& gap);
// The same for one reading, and whether the game's verdict `survives`.
Json reading_verdict_json(const Robustness& robustness, const ReadingGap& reading);

}  // namespace kiansom::cli
