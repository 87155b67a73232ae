// 行參 for other programs, in kiansom::xingshen. Link Kiansom::search.
#pragma once

#include "engine/common/error.h"                // InputError, Message
#include "engine/xingshen/game.h"               // Game
#include "engine/xingshen/notation.h"           // moves and positions as text
#include "engine/xingshen/record.h"             // Record, parse_record, record_text
#include "engine/xingshen/rule_file.h"          // builtin_rules, load_rules
#include "search/xingshen/analysis/advice.h"    // why a move is good or bad
#include "search/xingshen/analysis/analyser.h"  // Analyser: book, tables, solver and search
#include "search/xingshen/coach/levels.h"       // opponents of each strength
#include "search/xingshen/coach/review.h"       // the mistakes of a game
