#include "search/shuanglu/review.h"

#include <algorithm>

#include "search/common/simulation.h"
#include "search/shuanglu/hint.h"
#include "search/shuanglu/rollout.h"

namespace kiansom::shuanglu {
namespace {

struct GradedTurns {
  std::vector<GradedTurn> list;

  void merge(const GradedTurns& other) {
    list.insert(list.end(), other.list.begin(), other.list.end());
  }
};

Grade grade_of(double loss, const Stakes& stakes) {
  if (loss >= kBlunderLoss * stakes.win) return Grade::kBlunder;
  return loss >= kErrorLoss * stakes.win ? Grade::kError : Grade::kGood;
}

// Throws Stopped.
GradedTurn graded(GradedTurn turn, const Judge& judge, const Transcript& transcript, int depth,
                  const Control& control) {
  const Evaluator& evaluator = *judge.evaluator;
  const Transcript::Game& game = transcript.games[turn.game];
  const auto& [position, colour, thrown, play] = game.record.entries()[turn.entry];
  const Briefing briefing{transcript.match_at(game, turn.entry), control};

  LuckMeter meter(evaluator, briefing);
  meter.measure({position, game.record.dice_of(turn.entry), thrown, 0});
  turn.luck = 0 - meter.without_luck({}).equity;
  turn.best = play;
  Expectimax search(evaluator, briefing);
  if (search.rank(position, thrown).size() == 1) return turn;

  const Advice best =
      advise(judge, position, thrown, {.depth = depth, .match = briefing.match}, control).front();
  give_up_if_stopped(control);
  if (best.play.after != play.after) {
    const Worth played = search.value_after(position, thrown, play, depth);
    turn.loss = std::max(0.0, best.worth.equity - played.equity);
    if (turn.loss > 0) turn.best = best.play;
  }
  turn.grade = grade_of(turn.loss, evaluator.rules().stakes);
  return turn;
}

}  // namespace

Review review_transcript(const Judge& judge, const Transcript& transcript, int depth,
                         const Control& control) {
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (std::size_t game = 0; game < transcript.games.size(); ++game) {
    for (std::size_t entry = 0; entry < transcript.games[game].record.entries().size(); ++entry) {
      places.emplace_back(game, entry);
    }
  }
  const auto grade_one = [&](GameRange range, GradedTurns& turns) {
    const auto [game, entry] = places[range.first];
    try {
      turns.list.push_back(graded({game, entry}, judge, transcript, depth, control.part(1)));
    } catch (const Stopped&) {
      return;  // the turn is left out
    }
  };
  const SimulationPlan plan{
      .games = places.size(), .batch_games = 1, .task = translatable("reviewing")};
  Review review{simulate(plan, control, GradedTurns{}, grade_one, [](const GradedTurns&) {
                  return 0.0;
                }).tally.list};
  review.interrupted = review.turns.size() < places.size();
  for (const GradedTurn& turn : review.turns) {
    SideReview& side =
        review.sides[transcript.games[turn.game].record.entries()[turn.entry].colour];
    ++side.throws;
    side.choices += turn.grade != Grade::kForced ? 1 : 0;
    side.errors += turn.grade >= Grade::kError ? 1 : 0;
    side.blunders += turn.grade == Grade::kBlunder ? 1 : 0;
    side.loss += turn.loss;
    side.luck += turn.luck;
  }
  return review;
}

}  // namespace kiansom::shuanglu
