#include <fmt/format.h>

#include <limits>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/shuanglu/mat_file.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::shuanglu {
namespace {

std::string mat_turn(const GameRecord::Entry& entry) {
  std::string text = fmt::format("{}{}:", entry.thrown.dice[0], entry.thrown.dice[1]);
  for (const Step& step : entry.play.steps()) {
    text += fmt::format(" {}/{}{}", step.from, step.to, step.hit ? "*" : "");
  }
  return text;
}

std::string mat_row(const std::string& lead, const std::string& left, const std::string& right) {
  if (right.empty()) return fmt::format("{:>4} {}\n", lead, left);
  return fmt::format("{:>4} {:<27} {}\n", lead, left, right);
}

std::string mat_turns(const GameRecord& game) {
  std::vector<std::string> cells(game.first_colour() == kBlack && !game.entries().empty() ? 1 : 0);
  for (const GameRecord::Entry& entry : game.entries()) cells.push_back(mat_turn(entry));
  cells.emplace_back();
  std::string text;
  for (std::size_t left = 0; left + 1 < cells.size(); left += 2) {
    text += mat_row(fmt::format("{})", left / 2 + 1), cells[left], cells[left + 1]);
  }
  const Outcome outcome = game.outcome().value_or(Outcome{});
  if (outcome.sign == 0) return text;
  const int points = std::abs(outcome.net());
  const std::string wins = fmt::format(" Wins {} point{}", points, points == 1 ? "" : "s");
  return text + (outcome.sign > 0 ? mat_row("", wins, "") : mat_row("", "", wins));
}

}  // namespace

std::string mat_text(const Rules& rules, const MatchRecord& match) {
  if (rules.fingerprint() != builtin_game("backgammon").fingerprint()) {
    throw bad_input("a .mat file holds only backgammon by its usual rules; name a .toml file");
  }
  std::string text = fmt::format("; [Seed \"{}\"]\n\n {} point match\n", match.seed, match.target);
  for (std::size_t index = 0; index < match.games.size(); ++index) {
    const GameRecord& game = match.games[index];
    if (game.start()) {
      throw bad_input("a .mat file holds only games from the layout; name a .toml file");
    }
    const auto [white, black] = match.score_after(index);
    text += fmt::format("\n Game {}\n {:<31}black : {}\n{}", index + 1,
                        fmt::format("white : {}", white), black, mat_turns(game));
  }
  return text;
}

MatchRecord parse_own_mat(const Rules& rules, std::string_view text, std::string_view origin) {
  const Transcript transcript = read_mat(rules, text, origin);
  MatchRecord match{.target = transcript.target};
  match.seed = parse_integer(mat_tag(text, "seed").value_or("0"), phrase("the seed"), 0,
                             std::numeric_limits<std::int64_t>::max());
  bool playable = true;
  for (const Transcript::Game& game : transcript.games) {
    playable &= match.games.empty() || (match.games.back().outcome() && !match.finished());
    if (playable) match.games.push_back(game.record);
  }
  if (!playable || split(folded_text(mat_text(rules, match))) != split(folded_text(text))) {
    throw bad_input(
        "{file} was written or changed by another program, and playing on would lose "
        "what that put in it; it can only be reviewed",
        origin.empty() ? phrase("this record") : verbatim(origin));
  }
  return match;
}

}  // namespace kiansom::shuanglu
