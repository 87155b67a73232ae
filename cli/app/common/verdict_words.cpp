#include "cli/app/common/verdict_words.h"

#include <array>

#include "cli/app/common/numbers.h"

namespace kiansom::cli {
namespace {

std::vector<std::string> reading_names(const Robustness& robustness, Survival survival) {
  std::vector<std::string> names;
  for (const ReadingGap& reading : robustness.readings_with(survival)) {
    names.push_back(reading.name);
  }
  return names;
}

Json survival_json(Survival survival) {
  return survival == Survival::kOpen ? Json() : Json(survival == Survival::kSurvives);
}

bool has_verdict_to_test(const Robustness& robustness) {
  return !robustness.readings.empty() && judge_gap(robustness.gap) != GapVerdict::kUnclear;
}

Message survival_words(const Robustness& robustness) {
  if (!has_verdict_to_test(robustness)) return {};
  if (robustness.survival() == Survival::kSurvives) {
    return phrase("It is {verdict} under every reading ({count} tried).",
                  gap_verdict_name(robustness.gap), robustness.readings.size());
  }
  if (robustness.survival() == Survival::kOpen) {
    return phrase(
        "No reading is known to change the verdict, but more games are needed for {names}.",
        listed(reading_names(robustness, Survival::kOpen)));
  }
  const ReadingGap most = robustness.readings_with(Survival::kOverturned).front();
  return sentences(
      {phrase("The verdict depends on the reading: with {name} the game is {verdict}, by {gap}.",
              most.name, gap_verdict_name(most.gap), points_words(most.gap, 2)),
       phrase("That reading: {about}", most.about)});
}

}  // namespace

Message verdict_name(GapVerdict verdict) {
  const std::array names = {term("fairness", "fair"), term("fairness", "slightly unfair"),
                            term("fairness", "unfair"), term("fairness", "unclear")};
  return names.at(static_cast<std::size_t>(verdict));
}

Message gap_verdict_name(const Estimate& gap) {
  const GapVerdict verdict = judge_gap(gap);
  return verdict == GapVerdict::kUnclear && gap.low > kFairGap ? term("fairness", "not fair")
                                                               : verdict_name(verdict);
}

Message points_words(double share) { return points_words(Estimate::exact(share), 2); }

Message points_words(const Estimate& share, int decimals) {
  return term("per cent", "{number} points",
              format_fixed(100 * share.value, decimals) + format_interval(share, decimals, 100));
}

Message robustness_words(const Robustness& robustness) {
  return sentences({robustness.by_symmetry
                        ? phrase("It is fair by symmetry alone: no player's lot differs from "
                                 "another's, so this is no finding about the board.")
                        : Message(),
                    survival_words(robustness)});
}

Message robustness_summary(const Robustness& robustness) {
  if (!has_verdict_to_test(robustness)) return {};
  if (robustness.survival() == Survival::kOpen) return term("readings", "not settled");
  if (robustness.survival() == Survival::kSurvives) {
    return phrase("{verdict} under every reading", gap_verdict_name(robustness.gap));
  }
  const ReadingGap most = robustness.readings_with(Survival::kOverturned).front();
  return term("readings", "{verdict} with {name}", gap_verdict_name(most.gap), most.name);
}

Json robustness_json(const Robustness& robustness, const Voice& say) {
  return {{"by_symmetry", robustness.by_symmetry},
          {"survives", survival_json(robustness.survival())},
          {"overturned_by", reading_names(robustness, Survival::kOverturned)},
          {"unsettled", reading_names(robustness, Survival::kOpen)},
          {"summary", say(robustness_words(robustness))}};
}

Json gap_json(const Estimate& gap) {
  return {{"verdict", verdict_name(judge_gap(gap)).english()},
          {"gap", gap.value},
          {"gap_interval", {gap.low, gap.high}}};
}

Json reading_verdict_json(const Robustness& robustness, const ReadingGap& reading) {
  Json json = gap_json(reading.gap);
  json["survives"] = survival_json(robustness.survival_under(reading));
  return json;
}

}  // namespace kiansom::cli
