#include "cli/app/common/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kiansom::cli {

std::string format_count(std::uint64_t count) {
  return fmt::format("{}", fmt::group_digits(count));
}

std::string format_fixed(double number, int decimals) {
  return fmt::format("{:.{}f}", number, decimals);
}

std::string format_bytes(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) return format_fixed(size / 1e9, 1) + " GB";
  if (size >= 1e6) return format_fixed(size / 1e6, 1) + " MB";
  return format_fixed(size / 1e3, 1) + " kB";
}

std::string format_percent(double share, int decimals) {
  return format_fixed(100 * share, decimals) + "%";
}

std::string format_interval(const Estimate& estimate, int decimals, double scale) {
  if (estimate.margin() == 0) return "";
  const auto figure = [&](double number) { return format_fixed(scale * number, decimals); };
  const double off_centre = std::abs(estimate.low + estimate.margin() - estimate.value);
  const double last_digit = std::pow(10, -decimals) / scale;
  // "± 0.00" would pass for an exact figure.
  if (off_centre < last_digit / 2) return " ± " + figure(std::max(estimate.margin(), last_digit));
  return " [" + figure(estimate.low) + ", " + figure(estimate.high) + "]";
}

std::string format_percent(const Estimate& share, int decimals) {
  return format_percent(share.value, decimals) + format_interval(share, decimals, 100);
}

Message duration_words(double seconds) {
  if (seconds < 60) return phrase("{seconds} s", format_fixed(seconds, seconds < 10 ? 2 : 0));
  const auto whole = std::llround(seconds);
  if (whole < 3600) return phrase("{minutes} min {seconds} s", whole / 60, whole % 60);
  return phrase("{hours} h {minutes} min", whole / 3600, whole / 60 % 60);
}

}  // namespace kiansom::cli
