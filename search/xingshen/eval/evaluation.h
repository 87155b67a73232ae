#pragma once

#include "search/xingshen/eval/network.h"

namespace kiansom::xingshen {

// The static evaluation by the built-in weights. A loop should hold on to its Network instead.
inline Score evaluate(const Rules& rules, const Position& position) {
  return Network::builtin(rules).evaluate(rules, position);
}

// The same by the weights of the standard rules.
inline Score evaluate(const Position& position, const Outlook& outlook) {
  static const Network& standard = Network::builtin(Rules());
  return standard.evaluate(position, outlook);
}

}  // namespace kiansom::xingshen
