// The game and position that a request is about, and what all reports say of them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/app/common/fields.h"
#include "cli/app/common/json.h"
#include "cli/app/common/provenance.h"
#include "cli/app/common/voice.h"
#include "search/common/statistics.h"
#include "search/shuanglu/game.h"
#include "search/shuanglu/strategies.h"

namespace kiansom::cli::shuanglu {

using namespace kiansom::shuanglu;

inline constexpr std::size_t kMaxRecordBytes = std::size_t{1} << 20;

struct Setting {
  std::shared_ptr<const Rules> rules;  // the judge, strategies and records point to them
  Start start;
  Judge judge;
  std::optional<MatchState> match;  // as the side on roll sees it
  int colour = kWhite;              // on roll

  // For the side on roll, if the game is over.
  [[nodiscard]] std::optional<Outcome> outcome() const;
};

// The TOML of a built-in game, of a file, or in `rules_toml`.
Document game_named(const Fields& fields, const std::string& name);
std::vector<std::string> options_from(const Fields& fields);
// Of that game, or else of `variant`, changed by `options` and `bear-off`.
Rules rules_from(const Fields& fields, const std::optional<std::string>& name = {});
// Of that game, or else of the built-in one that the record names, as the record changes it.
Rules rules_of_record(const Fields& fields, const Document& record,
                      const std::optional<std::string>& name);
// Those rules, or the given ones, with `position`, `weights` and `score`. An ID in place of the
// position may give the first throw and the score.
Setting setting_from(const Fields& fields, FileAccess files, std::optional<Rules> rules = {});

// All that differs from the built-in game. A file of one's own is named by its fingerprint.
std::vector<Condition> conditions_of(const Rules& rules);
Provenance provenance_of(const Setting& setting, std::optional<std::uint64_t> seed = {},
                         std::uint64_t games = 0);

// `variant`, `name`, `position`, `source`, `chosen_options` and `assumptions`, with which every
// report begins, and that provenance; and the
// `dice`, `match_to`, `score` and `cube` that were given.
Json heading_json(const Setting& setting, const Voice& say);

Message colour_words(int colour);
// "平双陆 (ping)"
std::string game_title(const Rules& rules, const Voice& say);
std::vector<std::string> prose_of(std::vector<std::string> texts, const Voice& say);
std::vector<std::string> assumptions_of(const Rules& rules, const Voice& say);
// With the source.
std::string assumptions_text(const Rules& rules, const Voice& say);
// A line on the throw and the score that were given, if any.
std::string situation_text(const Setting& setting, const Voice& say);
// A line, if it was.
std::string interruption_text(bool interrupted, const Voice& say);
// "+0.123 ± 0.004"
std::string equity_text(const Estimate& equity);

}  // namespace kiansom::cli::shuanglu
