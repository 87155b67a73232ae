// An equilibrium of one throw in which the seats may use only the plans of a given profile.
#pragma once

#include <vector>

#include "search/common/control.h"
#include "search/sanliujiu/replies.h"

namespace kiansom::sanliujiu {

// The worths of a throw's outcomes to each seat.
using Stakes = std::vector<Worths>;

// Moves the weights of `profile`, starting from those it has, until no seat gains by shifting its
// own. That is a complementarity problem, solved as Fischer-Burmeister equations by the method of
// Levenberg and Marquardt. It converges only locally: false means that another start is needed.
bool settle_weights(const PlanBook& book, const Phase& phase, const Stakes& stakes,
                    Profile& profile);

// Slower and surer: follows a path of equilibria from even weights, whatever weights `profile` has.
// Seats that are alike come out alike. When stopped, it gives the point that it has reached.
void trace_weights(const PlanBook& book, const Phase& phase, const Stakes& stakes, Profile& profile,
                   const Control& control = {});

}  // namespace kiansom::sanliujiu
