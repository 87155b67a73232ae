// What a reader needs to cite a result and to get it again. Every format carries the same facts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/common/json.h"
#include "engine/common/message.h"

namespace kiansom::cli {

// Something that was asked for and changes the result, named as in a request: "bear-off", "any".
struct Condition {
  std::string name;
  std::string value;

  bool operator==(const Condition&) const = default;
};

struct Provenance {
  std::string variant;                // the game's id; empty for a report on several games
  std::optional<std::uint64_t> seed;  // none if nothing was simulated
  std::uint64_t games = 0;
  std::vector<Condition> conditions;
};

// Those of `more` that it lacks, for a report on several games.
void add_conditions(Provenance& provenance, const std::vector<Condition>& more);
// Names rules that are not built in.
Condition own_rules(std::uint64_t fingerprint);

// A sentence on the record that a game comes from, if it names one.
Message source_words(const std::string& source);
// "Kiansom 1.0.0; game ping; seed 1; 2,000 games; bear-off=any." For text, and a chart's notes.
Message provenance_words(const Provenance& provenance);

// `variant`, `seed` and `games` where there are any, `version`, and `conditions`: an object, in
// which the values of a name that came several times are joined by spaces.
Json provenance_json(const Provenance& provenance);

// A row for each object, and a column for each key in any of them; so a row that was updated with
// `provenance_json` can be cited alone.
std::string records_csv(const std::vector<Json>& records);

}  // namespace kiansom::cli
