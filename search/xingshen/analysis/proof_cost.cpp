#include "search/xingshen/analysis/proof_cost.h"

#include <cmath>

namespace kiansom::xingshen {

ProofCost usual_proof_cost(const Position& position, bool every_move, int threads) {
  constexpr double kNodesAtPlyEight = 18e6;
  constexpr double kGrowthByPly = 2.5;
  constexpr double kNodesPerSecond = 30e6;
  const double nodes = kNodesAtPlyEight * std::pow(kGrowthByPly, position.placements_left() - 16) /
                       (every_move ? 1 : 4);
  return {static_cast<std::uint64_t>(nodes), nodes / kNodesPerSecond / threads};
}

TableCost usual_table_cost(const Rules& rules, int threads) {
  constexpr double kSecondsOfOneThread = 600;
  constexpr std::uint64_t kTableBytes = 3'000'000'000;
  constexpr std::uint64_t kMapBytes = 1'200'000'000;
  const int times = rules.symmetries() == SymmetryGroup::kFull ? 1 : 2;
  return {kTableBytes * times + kMapBytes, kSecondsOfOneThread * times / threads};
}

}  // namespace kiansom::xingshen
