#include "search/shuanglu/contest.h"

#include <algorithm>
#include <cmath>

#include "search/common/simulation.h"
#include "search/shuanglu/rollout.h"
#include "search/shuanglu/strategies.h"

namespace kiansom::shuanglu {
namespace {

struct Trial {
  Outcome outcome;
  Worth worth;  // of the outcome, perhaps with the luck taken out
  int throws = 0;
  bool cut_short = false;

  [[nodiscard]] Trial reversed() const {
    return {outcome.reversed(), worth.reversed(), throws, cut_short};
  }
};

// The two trials of a pair share their dice, so a pair and not a trial is one observation.
struct ContestTally {
  MeanTally win;
  MeanTally loss;
  MeanTally undecided;
  MeanTally edge;
  MeanTally equity;
  MeanTally throws;
  Worth sum;
  ContestResult counts;
  bool stopped = false;  // in the trial after these

  void add(std::initializer_list<Trial> trials) {
    const double share = 1 / static_cast<double>(trials.size());
    Worth mean;
    double mean_throws = 0;
    for (const Trial& trial : trials) {
      mean.add(trial.worth, share);
      mean_throws += share * trial.throws;
      const bool sweep = trial.outcome.margin != Margin::kPlain;
      ++counts.trials;
      counts.voids += trial.outcome.sign == 0 ? 1 : 0;
      counts.cut_short += trial.cut_short ? 1 : 0;
      counts.sweeps_won += sweep && trial.outcome.sign > 0 ? 1 : 0;
      counts.sweeps_lost += sweep && trial.outcome.sign < 0 ? 1 : 0;
    }
    sum.add(mean, 1);
    win.add(mean.win);
    loss.add(mean.loss);
    undecided.add(1 - mean.win - mean.loss);
    edge.add(mean.win - mean.loss);
    equity.add(mean.equity);
    throws.add(mean_throws);
  }

  void merge(const ContestTally& other) {
    if (stopped) return;
    stopped = other.stopped;
    sum.add(other.sum, 1);
    win.merge(other.win);
    loss.merge(other.loss);
    undecided.merge(other.undecided);
    edge.merge(other.edge);
    equity.merge(other.equity);
    throws.merge(other.throws);
    counts.trials += other.counts.trials;
    counts.voids += other.counts.voids;
    counts.cut_short += other.counts.cut_short;
    counts.sweeps_won += other.counts.sweeps_won;
    counts.sweeps_lost += other.counts.sweeps_lost;
  }
};

Estimate chance_from(const MeanTally& tally) { return tally.estimate_within(0, 1); }

// The most that a trial wins. Triples and forfeits have no limit, so a few of each are allowed for.
double most_stakes(const Rules& rules, const Contest& contest) {
  const Stakes& stakes = rules.stakes;
  const auto& [mover, other] = contest.start.position;
  const int game = std::max({stakes.win, stakes.sweep, stakes.trapped}) + stakes.even_home +
                   stakes.first_off + 4 * (stakes.triple + stakes.forfeit) +
                   stakes.forming * static_cast<int>(placings_of(rules.shape).size()) +
                   std::abs(mover.stakes - other.stakes);
  return contest.match ? contest.match->target - 1 + contest.match->cube * game : game;
}

Estimate equity_from(const MeanTally& tally, const Rules& rules, const Contest& contest) {
  const double most = std::max(most_stakes(rules, contest), std::abs(tally.mean()));
  return tally.estimate_within(-most, most);
}

// Taking out the luck can carry a mean past the most that the rules allow.
double within_rules(const Rules& rules, const Contest& contest, double equity) {
  if (contest.luck_judge == nullptr || contest.paired || rules.stakes.along_the_way())
    return equity;
  const auto most = [&](const Position& position, int seat) {
    double best = 0;
    for (const Margin margin : {Margin::kPlain, Margin::kSweep, Margin::kTrapped}) {
      if (margin > widest_margin(rules, position)) break;
      const Outcome won{1, margin, stakes_for(rules.stakes, margin)};
      best = std::max(best, contest.aim.of(won, seat).equity);
    }
    return best;
  };
  const Position& start = contest.start.position;
  return std::clamp(equity, -most(start.swapped(), 1), most(start, 0));
}

void brief_both(Player& mover, Player& other, const std::optional<MatchState>& match,
                const Control& control) {
  mover.brief({match, control});
  other.brief({match ? std::optional(match->reversed()) : std::nullopt, control});
}

Trial play_match(const Rules& rules, const Contest& contest, Random lots, Player& mover,
                 Player& other, const Control& control) {
  const auto [target, score, first_cube] = *contest.match;
  const std::uint64_t seed = lots();
  Trial trial{.outcome = {.stakes_won = score[0], .stakes_lost = score[1]}};
  Outcome& total = trial.outcome;
  for (int game = 0; game < max_match_games(target) && total.sign == 0; ++game) {
    const Start start = game == 0 ? contest.start : Start::of_game(rules);
    const bool swap = game > 0 && lots.below(2) == 1;
    const int cube = game == 0 ? first_cube : 1;
    give_up_if_stopped(control);
    brief_both(mover, other, MatchState{target, {total.stakes_won, total.stakes_lost}, cube},
               control);
    Luck luck(seed, game);
    const GameEnd end = play_game(rules, start, luck, swap ? other : mover, swap ? mover : other);
    const Outcome outcome = swap ? end.outcome.reversed() : end.outcome;
    total.stakes_won += cube * outcome.stakes_won;
    total.stakes_lost += cube * outcome.stakes_lost;
    total.sign = match_result(target, total.stakes_won, total.stakes_lost);
    trial.throws += end.throws;
  }
  trial.cut_short = total.sign == 0;
  if (trial.cut_short) total = {};
  trial.worth = Worth::of(total);
  return trial;
}

// The result for `mover`, who is on roll at the start.
Trial play_trial(const Rules& rules, const Contest& contest, std::uint64_t number, Player& mover,
                 Player& other, const Control& control) {
  if (contest.match) {
    return play_match(rules, contest, Random(contest.seed, number), mover, other, control);
  }
  if (number > 0) give_up_if_stopped(control);
  brief_both(mover, other, contest.aim.match(), control);
  std::optional<LuckMeter> meter;
  if (contest.luck_judge != nullptr)
    meter.emplace(*contest.luck_judge, Briefing{contest.aim.match(), control});
  Luck luck(contest.seed, number);
  const GameEnd end = play_game(rules, contest.start, luck, [&](const Moment& moment) {
    if (meter) meter->measure(moment);
    return (moment.seat == 0 ? mover : other).choose(moment.position, moment.thrown, luck.choices);
  });
  const Worth worth = contest.aim.of(end.outcome);
  return {end.outcome, meter ? meter->without_luck(worth) : worth, end.throws, end.cut_short};
}

SimulationPlan plan_for(double effort, const Contest& contest) {
  constexpr double kEffortPerBatch = 1024;  // some milliseconds
  return {.games = contest.paired ? (contest.trials + 1) / 2 : contest.trials,
          .precision = contest.precision,
          .batch_games = static_cast<std::uint64_t>(std::max(1.0, kEffortPerBatch / effort)),
          .task = contest.match ? translatable("playing matches") : translatable("playing games")};
}

}  // namespace

ContestResult run_contest(const Rules& rules, const Strategy& first, const Strategy& second,
                          const Contest& contest, const Control& control) {
  const auto play_batch = [&](GameRange range, ContestTally& tally) {
    const std::unique_ptr<Player> one = first.make_player();
    const std::unique_ptr<Player> two = second.make_player();
    const Control part = control.part();
    try {
      for (std::uint64_t number = range.first; number < range.first + range.count; ++number) {
        const Trial trial = play_trial(rules, contest, number, *one, *two, part);
        if (contest.paired) {
          tally.add({trial, play_trial(rules, contest, number, *two, *one, part).reversed()});
        } else {
          tally.add({trial});
        }
      }
    } catch (const Stopped&) {
      tally.stopped = true;
    }
  };
  const Simulation<ContestTally> run = simulate(
      plan_for(trial_effort(rules, first, second, contest), contest), control, ContestTally{},
      play_batch, [](const ContestTally& tally) { return chance_from(tally.win).margin(); });
  ContestResult result = run.tally.counts;
  result.win = chance_from(run.tally.win);
  result.loss = chance_from(run.tally.loss);
  result.void_share = result.voids > 0 ? chance_from(run.tally.undecided)
                                       : Estimate::proportion(0, run.tally.win.count());
  result.edge = run.tally.edge.estimate_within(-1, 1);
  // A strategy that is paired with itself plays each game twice, once on each side.
  const bool mirrored_pairs = contest.paired && first.name == second.name &&
                              run.tally.equity.mean() == 0 &&
                              run.tally.equity.standard_deviation() == 0;
  result.equity =
      mirrored_pairs ? Estimate::exact(0) : equity_from(run.tally.equity, rules, contest);
  result.throws = run.tally.throws.estimate();
  for (double* equity : {&result.equity.value, &result.equity.low, &result.equity.high}) {
    *equity = within_rules(rules, contest, *equity);
  }
  const auto observations = static_cast<double>(std::max<std::uint64_t>(run.tally.win.count(), 1));
  result.mean = with_nested_chances(run.tally.sum.divided_by(observations));
  result.mean.equity = result.equity.value;
  result.interrupted = run.interrupted || run.tally.stopped;
  result.seconds = run.seconds;
  return result;
}

double trial_effort(const Rules& rules, const Strategy& first, const Strategy& second,
                    const Contest& contest) {
  double effort = first.effort + second.effort;
  if (contest.luck_judge != nullptr) {
    effort += evaluation_effort(rules) * static_cast<double>(rules.dice.chances().size());
  }
  return contest.match ? effort * contest.match->target : effort;
}

std::uint64_t quick_games(const Strategy& first, const Strategy& second) {
  const double affordable = 5e5 / (first.effort + second.effort);
  const double round_number = std::pow(10, std::floor(std::log10(affordable)));
  return static_cast<std::uint64_t>(std::max(20.0, round_number));
}

}  // namespace kiansom::shuanglu
