#include "cli/app/common/sampling.h"

#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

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

}  // namespace kiansom::cli
