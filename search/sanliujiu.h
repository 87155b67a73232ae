// 三六九 for other programs, in kiansom::sanliujiu. Link Kiansom::search.
#pragma once

#include "engine/common/error.h"           // InputError, Message
#include "engine/sanliujiu/catalogue.h"    // builtin_game, load_game
#include "engine/sanliujiu/notation.h"     // positions as text
#include "search/sanliujiu/fairness.h"     // assess: odds, exact or simulated
#include "search/sanliujiu/match.h"        // Match: one game, throw by throw
#include "search/sanliujiu/sensitivity.h"  // the odds under other readings
#include "search/sanliujiu/strategy.h"     // best replies and equilibria
