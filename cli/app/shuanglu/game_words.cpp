#include "cli/app/shuanglu/game_words.h"

#include "engine/shuanglu/notation.h"

namespace kiansom::cli::shuanglu {

Message outcome_words(const Outcome& outcome, const PlayerNames& players) {
  if (outcome.sign == 0) return phrase("The game cannot be finished, and is void.");
  return phrase("{player} wins the game. Stakes: white {white}, black {black}.",
                players[outcome.sign > 0 ? kWhite : kBlack], outcome.stakes_won,
                outcome.stakes_lost);
}

Message score_words(const MatchRecord& match) {
  if (match.target == 0) return {};
  const auto [white, black] = match.score();
  return phrase("Match to {target}: white {white}, black {black}.", match.target, white, black);
}

Message match_result_words(const MatchRecord& match, const PlayerNames& players) {
  if (match.target == 0) return {};
  const auto [white, black] = match.score();
  const int result = match_result(match.target, white, black);
  if (result == 0) return phrase("The match cannot be finished, and is void.");
  return phrase("{player} wins the match.", players[result > 0 ? kWhite : kBlack]);
}

Message steps_words(std::span<const Step> steps, bool mirrored) {
  if (steps.empty()) return term("shuanglu", "cannot move");
  std::vector<Message> words;
  for (const Step& step : steps) {
    const int from = mirrored ? opposite(step.from) : step.from;
    const int to = mirrored ? opposite(step.to) : step.to;
    const Message way = step.from == kBar ? term("shuanglu", "enters on {point}", to)
                        : step.to == kOff ? term("shuanglu", "{point}→off", from)
                                          : verbatim(fmt::format("{}→{}", from, to));
    words.push_back(step.hit ? term("shuanglu", "{step} (hits)", way) : way);
  }
  return listed(words);
}

Message turn_words(const GameRecord::Entry& turn, const PlayerNames& players, int viewer) {
  const bool same_way =
      viewer == turn.colour || turn.before.mover.turned || turn.before.other.turned;
  std::vector<Message> facts = {phrase("{player} {dice}: {play}", players[turn.colour],
                                       throw_text(turn.thrown),
                                       steps_words(turn.play.steps(), !same_way))};
  const Position& after = turn.play.after;
  if (after.mover.turned && !turn.before.mover.turned)
    facts.push_back(phrase("has formed and turned back"));
  if (const int won = after.mover.stakes - turn.before.mover.stakes; won > 0)
    facts.push_back(phrase("stakes won: {count}", won));
  if (const int paid = after.other.stakes - turn.before.other.stakes; paid > 0)
    facts.push_back(phrase("stakes paid: {count}", paid));
  return clauses(facts);
}

}  // namespace kiansom::cli::shuanglu
