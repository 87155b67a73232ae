#include "search/xingshen/match/elo.h"

#include <algorithm>
#include <cmath>

namespace kiansom {
namespace {

struct Moments {
  double pairs = 0;
  double mean = 0;
  double variance = 0;
};

// `prior` is added to each count.
Moments moments_of(const PairCounts& counts, double prior) {
  double pairs = 0;
  double sum = 0;
  double sum_of_squares = 0;
  for (std::size_t halves = 0; halves < counts.size(); ++halves) {
    const double weight = static_cast<double>(counts[halves]) + prior;
    const double score = static_cast<double>(halves) / 4;
    pairs += weight;
    sum += weight * score;
    sum_of_squares += weight * score * score;
  }
  if (pairs == 0) return {};
  const double mean = sum / pairs;
  return {pairs, mean, std::max(0.0, sum_of_squares / pairs - mean * mean)};
}

double score_at(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

}  // namespace

Estimate score_of(const PairCounts& pairs) {
  const Moments seen = moments_of(pairs, 0);
  if (seen.pairs == 0) return {0.5, 0, 0, 1};
  // Pairs that all end alike show no spread; Wilson's interval assumes the widest possible.
  if (seen.variance == 0) {
    return Estimate::proportion(seen.mean * seen.pairs, static_cast<std::uint64_t>(seen.pairs));
  }
  Estimate score = Estimate::normal(seen.mean, std::sqrt(seen.variance / (seen.pairs - 1)));
  score.low = std::max(0.0, score.low);
  score.high = std::min(1.0, score.high);
  return score;
}

std::optional<double> elo_of(double score) {
  constexpr double kRounding = 1e-9;
  if (score < kRounding || score > 1 - kRounding) return std::nullopt;
  return 400 * std::log10(score / (1 - score));
}

double SequentialTest::log_likelihood_ratio(const PairCounts& pairs) const {
  // The normal approximation. The prior keeps a few equal pairs from looking like certainty.
  const Moments seen = moments_of(pairs, 0.25);
  const double score0 = score_at(elo0);
  const double score1 = score_at(elo1);
  return seen.pairs * (score1 - score0) * (2 * seen.mean - score0 - score1) / (2 * seen.variance);
}

SequentialTest::Verdict SequentialTest::verdict(const PairCounts& pairs) const {
  const double ratio = log_likelihood_ratio(pairs);
  return ratio >= kBound ? Verdict::kElo1 : ratio <= -kBound ? Verdict::kElo0 : Verdict::kUndecided;
}

}  // namespace kiansom
