// Opponents for people. docs/playing.md has the match between each level and the next.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "search/common/random.h"
#include "search/xingshen/analysis/analyser.h"

namespace kiansom::xingshen {

struct Level {
  std::string_view name;
  std::string_view summary;  // to be shown with prose()
  Limits limits;
  double careless = 0;       // the share of its moves that are made at random
  Score misjudgement = 0;    // each move's score is off by up to this much
  bool uses_proofs = false;  // the book, the tables and the solver
};

// Weakest first; people number them from 1.
std::span<const Level> levels();
const Level& default_level();
// Its name for people.
Message level_words(const Level& level);
// By number, or by name in English or Chinese. Throws InputError.
const Level& find_level(std::string_view text);

// "Kiansom (club)", as records name the program, and the way back; null for any other name.
std::string player_name(const Level& level);
const Level* level_of_player(std::string_view name);

// `available`, less what the level may not use.
AnalyserOptions options_for(const Level& level, AnalyserOptions available);

// The game must not be over.
Move choose_move(Analyser& analyser, const Game& game, const Level& level, Random& random,
                 const Control& control);

}  // namespace kiansom::xingshen
