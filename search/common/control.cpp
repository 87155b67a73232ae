#include "search/common/control.h"

#include <algorithm>

namespace kiansom {

Control Control::for_at_most(double seconds) const {
  using Clock = std::chrono::steady_clock;
  const auto end =
      Clock::now() + std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
  Control limited = *this;
  limited.deadline = std::min(end, deadline.value_or(end));
  return limited;
}

}  // namespace kiansom
