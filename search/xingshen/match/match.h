// Two players, each opening played from both sides, and our own rules as the referee.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "search/xingshen/match/elo.h"
#include "search/xingshen/match/player.h"

namespace kiansom::xingshen {

// How games begin: with random moves that a short search finds about level, with the list of
// fair_openings in its order, or by the swap rule, with each player opening once in a pair.
enum class MatchOpenings : std::uint8_t { kRandom, kLevel, kSwap };

struct MatchPlan {
  Game start;
  std::array<PlayerSpec, 2> players;
  std::uint64_t pairs = 50;
  int opening_plies = 4;  // from `start`
  std::uint64_t seed = 1;
  std::optional<SequentialTest> test;  // ends the match when it decides
  bool keep_records = false;
  MatchOpenings openings = MatchOpenings::kRandom;
};

struct Fault {
  std::uint64_t game = 0;  // from 1
  int player = 0;
  FaultKind kind = FaultKind::kCrash;
  std::string detail;  // `detail_words`, in English
  Message detail_words;
};

// For the first player.
struct MatchTally {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  PairCounts pairs{};
  std::vector<Fault> faults;        // each lost its game
  std::array<double, 2> seconds{};  // each player's thinking
  std::array<std::uint64_t, 2> moves{};
  std::string records;
  std::array<std::uint64_t, 2> swaps{};  // by each player
  std::size_t level_openings = 0;        // how many there were to take in turn

  [[nodiscard]] std::uint64_t games() const { return wins + draws + losses; }
  void merge(const MatchTally& other);
};

// `control.threads` pairs are played at once. When stopped, it counts only whole pairs.
// A deadline is looked at between moves.
MatchTally play_match(const MatchPlan& plan, const Control& control,
                      const std::function<void(const MatchTally&)>& on_pair);

}  // namespace kiansom::xingshen
