// A game's rules in words, made from what the engine runs, so that the two cannot disagree.
#pragma once

#include <string>
#include <vector>

#include "cli/app/common/provenance.h"
#include "cli/app/common/voice.h"
#include "engine/sanliujiu/rules.h"

namespace kiansom::cli::sanliujiu {

using namespace kiansom::sanliujiu;

// "出出展 (chuchuzhan)", with any options.
Message game_title(const Rules& rules);
// "seat 1".
Message seat_name(int seat);
// "1 west (1-4-7)".
Message seat_label(const Rules& rules, int seat);
// A cell is called what a position calls it, or what a board shows: its label, or else "step 5".
enum class CellNames { kAsTyped, kAsShown };
// The cell's name, or "stone 2" for a step that lays one.
Message step_name(const Rules& rules, int seat, int step, CellNames names = CellNames::kAsTyped);

// The cells that share a rule other than the usual one.
struct Zone {
  CellRule rule;
  std::vector<CellId> cells;
};

std::vector<Zone> zones_of(const Rules& rules);
// What is particular about a zone: "a piece that lands here misses its next 3 moves".
Message zone_words(const Rules& rules, const CellRule& rule);

enum class ZoneSentences { kIncluded, kLeftOut };

std::vector<Message> rule_sentences(const Rules& rules,
                                    ZoneSentences zone_sentences = ZoneSentences::kIncluded);
// Numbered as positions number them: "0 home, 1 gate, ...".
Message route_words(const Rules& rules, int seat);

std::vector<std::string> each_said(const std::vector<Message>& messages, const Voice& say);
// The list that goes with all odds; empty for a game without any.
std::string assumptions_text(const Rules& rules, const Voice& say);
// Each assumption that has other readings, with them.
std::string readings_text(const Rules& rules, const Voice& say);

// The game's source, and how the result was got.
Message citation_words(const Rules& rules, const Provenance& provenance);
std::string citation_text(const Rules& rules, const Provenance& provenance, const Voice& say);

}  // namespace kiansom::cli::sanliujiu
