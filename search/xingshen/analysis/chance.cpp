#include "search/xingshen/analysis/chance.h"

namespace kiansom::xingshen {

double win_chance(const Position& /*position*/, Score estimate, SearchEffort /*effort*/) {
  return chance_of(estimate);
}

}  // namespace kiansom::xingshen
