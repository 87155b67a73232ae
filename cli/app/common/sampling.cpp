#include "cli/app/common/sampling.h"

#include "cli/app/common/numbers.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

constexpr double kWidestUsefulMargin = 0.05;

std::optional<double> precision_from(const Fields& fields) {
  if (!fields.has("precision")) return std::nullopt;
  std::string text(trim(plain_text(*fields.text("precision"))));
  if (!text.ends_with('%')) return parse_number(text, fields.label("precision"), 1e-6, 0.5);
  text.pop_back();
  return parse_number(text, phrase("{field} in per cent", fields.label("precision")), 1e-4, 50) /
         100;
}

}  // namespace

std::uint64_t Sampling::most_games(std::uint64_t usual_games) const {
  return games.value_or(precision ? kMaxGames : usual_games);
}

Sampling sampling_from(const Fields& fields, std::int64_t max_games) {
  return {fields.count("games", 1, max_games), precision_from(fields), fields.seed()};
}

Json win_json(const Estimate& win) {
  return {{"win", win.value}, {"stderr", win.standard_error}, {"interval", {win.low, win.high}}};
}

bool too_few_games(const Estimate& chance) { return chance.margin() > kWidestUsefulMargin; }

Message too_few_words(const Estimate& chance) {
  if (!too_few_games(chance)) return {};
  return phrase("Too few games for a finding: the interval of a chance is {width} points wide.",
                format_fixed(100 * (chance.high - chance.low), 0));
}

}  // namespace kiansom::cli
