// A game's rules in words, made from what the engine runs, so that the two cannot disagree.
#pragma once

#include <string>
#include <vector>

#include "engine/sanliujiu/rules.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

// "出出展 (chuchuzhan)", with any options.
std::string game_title(const Rules& rules);
// "1-4-7"; empty where nobody owns totals.
std::string group_text(const Seat& seat);
// "1 west (1-4-7)".
std::string seat_label(const Rules& rules, int seat);
// The cell's name, or "stone 2" for a step that lays one.
std::string step_name(const Rules& rules, int seat, int step);
// "1 throw", "3 throws".
std::string counted(int count, std::string_view noun);

// The cells that share a rule other than the usual one.
struct Zone {
  CellRule rule;
  std::vector<CellId> cells;
};

std::vector<Zone> zones_of(const Rules& rules);
// What is particular about a zone: "a piece that lands here sits out 3 throws".
std::string zone_text(const Rules& rules, const CellRule& rule);

enum class ZoneSentences { kIncluded, kLeftOut };

std::vector<std::string> rule_sentences(const Rules& rules,
                                        ZoneSentences zone_sentences = ZoneSentences::kIncluded);
// Numbered as positions number them: "0 home, 1 gate, ...".
std::string route_text(const Rules& rules, int seat);

// The list that goes with all odds; empty for a game without any.
std::string assumptions_text(const Rules& rules);

}  // namespace kiansom::cli::sanliujiu
