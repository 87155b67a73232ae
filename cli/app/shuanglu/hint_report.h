// The plays of a throw, best first.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cli/app/shuanglu/position_reports.h"
#include "search/shuanglu/hint.h"

namespace kiansom::cli::shuanglu {

struct HintRequest : ThrowRequest {
  HintPlan plan;
  bool exact = false;  // solve the race, and ignore the plan
};
// A throw, and `depth`, `games`, `seed` and `exact`.
HintRequest hint_request(const Fields& fields, FileAccess files);
inline int usual_hint_depth(const Rules& rules) { return max_depth(rules) / 2; }
// `depth`, or the usual one.
int search_depth(const Fields& fields, const Rules& rules);

struct HintReport {
  HintRequest request;
  Message method;             // empty when the game is over
  std::vector<Advice> plays;  // none when the throw cannot be used
  bool interrupted = false;
};
HintReport hint_report(const HintRequest& request, const Control& control);

// The best `lines` plays, numbered by rank or else by their places among `listed_plays`.
std::string hint_text(const HintReport& report, std::size_t lines, const Voice& say,
                      std::span<const Play> listed_plays = {});
Json hint_json(const HintReport& report, const Voice& say);
// The board, with the best play.
std::string hint_svg(const HintReport& report, const Voice& say);

Message race_method_words(RaceMethod method);
Message search_words(const Judge& judge, const HintPlan& plan);
// A sentence on what equity means, and how it was found.
Message equity_words(bool in_match, const Message& method);

}  // namespace kiansom::cli::shuanglu
