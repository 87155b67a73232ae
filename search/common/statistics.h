// Estimates and their errors. Every interval in the program is a 95% interval.
#pragma once

#include <cstdint>

namespace kiansom {

inline constexpr double kZ95 = 1.959963984540054;

struct Estimate {
  double value = 0;
  double standard_error = 0;
  double low = 0;  // the ends of the interval
  double high = 0;

  static Estimate exact(double value) { return {value, 0, value, value}; }
  static Estimate normal(double value, double standard_error) {
    return {value, standard_error, value - kZ95 * standard_error, value + kZ95 * standard_error};
  }
  // These two hold from one trial up, and when the trials all agree. A proportion has Wilson's
  // interval with the continuity correction, and `bounded` is the same for any mean that must lie
  // from `least` to `most`. `variance` is that of the values themselves.
  static Estimate proportion(double successes, std::uint64_t trials);
  static Estimate bounded(double mean, double variance, std::uint64_t count, double least,
                          double most);

  // Half the width of the interval, whose middle need not be `value`.
  [[nodiscard]] double margin() const { return (high - low) / 2; }
};

// The mean and spread of a stream of numbers, in constant memory.
class MeanTally {
 public:
  void add(double value) {
    if (count_++ == 0) origin_ = value;
    sum_ += value - origin_;
    sum_of_squares_ += (value - origin_) * (value - origin_);
  }
  void merge(const MeanTally& other);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] double mean() const;
  [[nodiscard]] double standard_deviation() const;
  // For many values only: a few may show too little spread, and one shows none.
  [[nodiscard]] Estimate estimate() const;
  // For any number of them.
  [[nodiscard]] Estimate estimate_within(double least, double most) const;

 private:
  std::uint64_t count_ = 0;
  double origin_ = 0;  // sums are taken from the first value, so that the variance keeps its digits
  double sum_ = 0;
  double sum_of_squares_ = 0;
};

}  // namespace kiansom
