// 双陆 for other programs, in kiansom::shuanglu. Link Kiansom::search.
#pragma once

#include "engine/common/error.h"         // InputError, Message
#include "engine/shuanglu/notation.h"    // positions and throws as text
#include "engine/shuanglu/play_text.h"   // plays as text
#include "engine/shuanglu/plays.h"       // PlayGenerator
#include "engine/shuanglu/record.h"      // GameRecord, MatchRecord
#include "engine/shuanglu/rules_file.h"  // builtin_games, load_rules
#include "search/shuanglu/contest.h"     // run_contest: simulated games and matches
#include "search/shuanglu/hint.h"        // advise: every play of a throw, ranked
#include "search/shuanglu/review.h"      // read_transcript, review_transcript
#include "search/shuanglu/strategies.h"  // make_judge, make_strategy
