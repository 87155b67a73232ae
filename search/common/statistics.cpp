#include "search/common/statistics.h"

#include <algorithm>
#include <cmath>

namespace kiansom {
namespace {

// How far from the sample's mean the true one may lie, towards a bound that is `room` away. The
// sample may have missed values at that bound, which would move the mean and add to the variance.
// This is the shift d at which d - slack is kZ95 standard errors of the sample so mended.
double reach(double room, double variance, double count, double slack) {
  if (room <= slack) return room;
  const double pull = kZ95 * kZ95 / count;
  const double half_linear = slack + pull * (room - variance / room) / 2;
  const double constant = slack * slack - pull * variance;
  return (half_linear + std::sqrt(half_linear * half_linear - (1 + pull) * constant)) / (1 + pull);
}

}  // namespace

Estimate Estimate::proportion(double successes, std::uint64_t trials) {
  const double share = trials == 0 ? 0 : successes / static_cast<double>(trials);
  return bounded(share, std::max(0.0, share * (1 - share)), trials, 0, 1);
}

Estimate Estimate::bounded(double mean, double variance, std::uint64_t count, double least,
                           double most) {
  mean = std::clamp(mean, least, most);
  if (count == 0) return {mean, 0, least, most};
  const auto n = static_cast<double>(count);
  const double slack = (most - least) / (2 * n);  // half of what one value can move the mean
  return {mean, std::sqrt(variance / n + slack * slack),
          std::max(least, mean - reach(mean - least, variance, n, slack)),
          std::min(most, mean + reach(most - mean, variance, n, slack))};
}

void MeanTally::merge(const MeanTally& other) {
  if (count_ == 0) origin_ = other.origin_;
  const double shift = other.origin_ - origin_;
  const auto others = static_cast<double>(other.count_);
  sum_of_squares_ += other.sum_of_squares_ + shift * (2 * other.sum_ + others * shift);
  sum_ += other.sum_ + others * shift;
  count_ += other.count_;
}

double MeanTally::mean() const {
  return count_ == 0 ? 0 : origin_ + sum_ / static_cast<double>(count_);
}

double MeanTally::standard_deviation() const {
  if (count_ < 2) return 0;
  const auto n = static_cast<double>(count_);
  return std::sqrt(std::max(0.0, sum_of_squares_ - sum_ * sum_ / n) / (n - 1));
}

Estimate MeanTally::estimate() const {
  if (count_ == 0) return {};
  return Estimate::normal(mean(), standard_deviation() / std::sqrt(static_cast<double>(count_)));
}

Estimate MeanTally::estimate_within(double least, double most) const {
  const auto n = static_cast<double>(std::max<std::uint64_t>(count_, 1));
  return Estimate::bounded(mean(), std::pow(standard_deviation(), 2) * (n - 1) / n, count_, least,
                           most);
}

}  // namespace kiansom
