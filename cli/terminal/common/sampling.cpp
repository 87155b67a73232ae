#include "cli/terminal/common/sampling.h"

#include <random>

#include "engine/common/text.h"
#include "search/common/simulation.h"

namespace kiansom::cli {
namespace {

std::optional<double> precision_from(const Arguments& arguments) {
  if (!arguments.has("precision")) return std::nullopt;
  std::string text(trim(plain_text(*arguments.text("precision"))));
  if (!text.ends_with('%')) return parse_number(text, "--precision", 1e-6, 0.5);
  text.pop_back();
  return parse_number(text, "--precision in per cent", 1e-4, 50) / 100;
}

}  // namespace

std::uint64_t Sampling::most_games(std::uint64_t usual_games) const {
  return games.value_or(precision ? kMaxGames : usual_games);
}

Option precision_option() {
  return {"precision", "P",
          "simulate until each win is known to ±P, such as 0.001 or 0.1% (95% interval)"};
}

Sampling sampling_from(const Arguments& arguments) {
  return {arguments.count("games", 1, kMaxGames), precision_from(arguments), arguments.seed()};
}

std::uint64_t seed_for_a_person(const Arguments& arguments) {
  return arguments.has("seed") ? arguments.seed() : std::random_device()();
}

Json win_json(const Estimate& win) {
  return {{"win", win.value}, {"stderr", win.standard_error}, {"interval", {win.low, win.high}}};
}

}  // namespace kiansom::cli
