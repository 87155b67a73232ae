// Whether what moving first is worth, and how many games are void, outlive other readings of a
// game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/sampling.h"
#include "cli/app/shuanglu/setting.h"
#include "search/common/verdict.h"
#include "search/shuanglu/contest.h"

namespace kiansom::cli::shuanglu {

// One strategy against itself from the layout, under each of readings_of(rules).
struct SensitivityReport {
  struct Row {
    std::string name;
    Message about;
    Setting setting;
    std::string strategy;
    ContestResult result;
  };
  std::vector<Row> rows;  // the reading that was asked for comes first
  Sampling sampling;      // for each
  bool plain = true;      // the luck was left in
  bool interrupted = false;

  [[nodiscard]] Robustness robustness() const;
};

// From a setting without a position, a sampling, `strategy` and `plain`.
SensitivityReport sensitivity_report(const Fields& fields, FileAccess files,
                                     const Control& control);
std::string sensitivity_text(const SensitivityReport& report, const Voice& say);
Json sensitivity_json(const SensitivityReport& report, const Voice& say);
std::string sensitivity_csv(const SensitivityReport& report);
std::string sensitivity_svg(const SensitivityReport& report, const Voice& say);

// The same by a simple strategy, in a fraction of the `effort` that a report has spent: games times
// the Strategy::effort of their players. Nothing if that is too little, or there is one reading.
std::optional<SensitivityReport> screen_readings(const Setting& setting, double effort,
                                                 std::uint64_t seed, const Control& control);
// A paragraph's worth.
Message screening_words(const SensitivityReport& screening);
// A table cell's.
Message screening_summary(const SensitivityReport& screening);
Json screening_json(const SensitivityReport& screening, const Voice& say);

// How far apart the first mover's wins and losses are, and a sentence with the verdict on that.
Estimate gap_of(const ContestResult& result);
Message fairness_words(const ContestResult& result);
Json fairness_json(const ContestResult& result, const Voice& say);

}  // namespace kiansom::cli::shuanglu
