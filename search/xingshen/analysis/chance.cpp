#include "search/xingshen/analysis/chance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <sstream>

#include "engine/common/builtin_data.h"

namespace kiansom::xingshen {
namespace {

using ChanceTerms = std::array<double, 6>;

struct ChanceFit {
  ChanceTerms win;
  ChanceTerms loss;
};

const ChanceFit& fit_of(Engine engine) {
  static const auto fits = [] {
    std::istringstream numbers{std::string(builtin_file("xingshen/chance.txt").value())};
    numbers.exceptions(std::ios::failbit);
    std::array<ChanceFit, 2> read{};
    for (ChanceFit& fit : read) {
      for (double& weight : fit.win) numbers >> weight;
      for (double& weight : fit.loss) numbers >> weight;
    }
    return read;
  }();
  return fits.at(static_cast<std::size_t>(engine));
}

}  // namespace

Chances chances_of(const Rules& rules, const Position& position, Score estimate, Engine engine) {
  static const std::uint32_t fitted_rules = Rules().signature();
  // The earlier the ply, the more a hundredth of a stone means. Level estimates hide a lean to
  // Black, which is known only for the rules that were fitted.
  const double early = static_cast<double>(position.placements_left()) / kPoints;
  const double lean = rules.signature() != fitted_rules ? 0
                      : position.side == Side::kBlack   ? 1
                                                        : -1;
  const double stones = estimate / 100.0;
  const ChanceTerms terms = {1,      early,          lean * early,
                             stones, stones * early, stones * early * early};
  const auto chance = [&](const ChanceTerms& weights) {
    constexpr double kSurestLogit = 30;  // short of what would round to a proof's 1
    const double logit = std::inner_product(terms.begin(), terms.end(), weights.begin(), 0.0);
    return 1 / (1 + std::exp(-std::clamp(logit, -kSurestLogit, kSurestLogit)));
  };
  return {.win = chance(fit_of(engine).win), .loss = chance(fit_of(engine).loss)};
}

}  // namespace kiansom::xingshen
