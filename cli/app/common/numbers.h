// Numbers for people.
#pragma once

#include <cstdint>
#include <string>

#include "engine/common/message.h"
#include "search/common/statistics.h"

namespace kiansom::cli {

std::string format_count(std::uint64_t count);              // 1,234,567
std::string format_fixed(double number, int decimals = 2);  // 3.14
std::string format_bytes(std::uint64_t bytes);              // 4.2 GB
// What follows an estimate's value, in units of 1/`scale`: " ± 0.09", or " [65.55, 100.00]" if the
// value is not the middle of its interval. Nothing if it is exact.
std::string format_interval(const Estimate& estimate, int decimals = 2, double scale = 1);
// "33.41%", and for an estimate its interval.
std::string format_percent(double share, int decimals = 2);
std::string format_percent(const Estimate& share, int decimals = 2);

Message duration_words(double seconds);  // 0.25 s, 3 min 20 s, 2 h 5 min

}  // namespace kiansom::cli
