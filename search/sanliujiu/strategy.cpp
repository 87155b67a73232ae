#include "search/sanliujiu/strategy.h"

#include <algorithm>

#include "engine/common/error.h"
#include "search/sanliujiu/exact.h"
#include "search/sanliujiu/stage_game.h"
#include "search/sanliujiu/values.h"

namespace kiansom::sanliujiu {
namespace {

// The seat's chance of winning when it alone changes its hold, and guesses to win each throw.
double win_with_hold(const Graph& graph, Habits habits, int seat, const Hold& hold,
                     const Control& control) {
  constexpr double kTolerance = 1e-9;
  const Rules& rules = graph.rules();
  const Worths own_steps = own_steps_stakes(rules)[seat];
  habits[seat] = hold;
  const ThrowLaw law = [&](const Phase& phase) {
    PlanBook book(rules);
    Profile profile = habit_profile(book, phase, habits);
    const Replies replies(book, phase, profile, seat);
    for (Share& share : profile) {
      if (share.seat != seat) continue;
      const std::optional<Plan> plan = replies.best_plan(own_steps, -1, book[share.plan].hand);
      if (plan) share.plan = book.add(*plan);
    }
    return chances_of(book, phase, profile);
  };
  try {
    return solve_odds(graph, law, control, kTolerance).seats[seat].win().value;
  } catch (const InputError&) {
    return 0;  // the hold lets play get stuck
  }
}

// Tries every single hand, then mixes the runner-up into the best for as long as that helps.
void find_fixed_reply(const Graph& graph, const Habits& habits, int seat, HabitReply& reply,
                      const Control& control) {
  const auto offer = [&](const Hold& hold) {
    const double win = win_with_hold(graph, habits, seat, hold, control);
    throw_if_stopped(control);
    if (win > reply.fixed_win + 1e-8) {
      reply.fixed_hold = hold;
      reply.fixed_win = win;
    }
    return win;
  };
  std::vector<std::pair<double, int>> ranking;
  for (int hand = 0; hand <= graph.rules().hand; ++hand) {
    Hold hold(graph.rules().hand + 1);
    hold[hand] = 1;
    ranking.emplace_back(offer(hold), hand);
  }
  std::ranges::sort(ranking, std::greater());
  for (double before = -1; reply.fixed_win > before + 1e-6;) {
    constexpr double kDose = 0.25;
    before = reply.fixed_win;
    Hold hold = reply.fixed_hold;
    for (double& weight : hold) weight *= 1 - kDose;
    hold[ranking[hold[ranking[1].second] > 0.5 ? 0 : 1].second] += kDose;
    offer(hold);
  }
}

Odds sampled_odds(const Rules& rules, const StrategyQuery& query, const Habits& habits,
                  const Control& control) {
  return simulate_odds(rules, query.start, habit_law(rules, habits),
                       {.games = 500'000, .seed = query.seed}, control);
}

// All that a search has to show when it is stopped very early.
Strategy habits_alone(const Odds& odds, const Habits& habits) {
  Strategy strategy{.odds = odds, .equilibrium = {.cut_short = true}, .measured = false};
  for (std::size_t seat = 0; seat < habits.size(); ++seat) {
    strategy.equilibrium.best.seats.push_back(
        {.hold = habits[seat], .win = odds.seats[seat].win().value});
  }
  strategy.equilibrium.steady = strategy.equilibrium.best;
  return strategy;
}

Strategy neutral_strategy(const Rules& rules, const StrategyQuery& query, const Control& control) {
  const bool stopped = control.stopped();
  const Message why =
      stopped ? phrase("the search was stopped") : size_words(rules, query.start, query.max_states);
  PlanBook book(rules);
  const std::optional<Profile> neutral =
      phase_varies(rules) ? std::nullopt : neutral_profile(book, phase_of(rules, query.start));
  if (!neutral && stopped) {
    return habits_alone(sampled_odds(rules, query, query.habits, control), query.habits);
  }
  if (!neutral) throw bad_input("no strategy was found for {game}: {why}", rules.about.id, why);

  Habits holds;
  for (int seat = 0; seat < rules.seat_count(); ++seat)
    holds.push_back(hold_in(book, *neutral, seat));
  const Odds odds = sampled_odds(rules, query, holds, control);
  Strategy strategy{.odds = sampled_odds(rules, query, query.habits, control),
                    .too_large = why.english(),
                    .too_large_words = why};
  for (int seat = 0; seat < rules.seat_count(); ++seat) {
    strategy.simulated_wins.push_back(odds.seats[seat].win());
    strategy.equilibrium.best.seats.push_back(
        {.hold = holds[seat], .win = odds.seats[seat].win().value});
  }
  strategy.equilibrium.steady = strategy.equilibrium.best;
  return strategy;
}

double seconds_left(const Control& control) {
  const auto now = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(control.deadline.value_or(now) - now).count();
}

Strategy searched_strategy(const Graph& graph, const StrategyQuery& query, const Control& control) {
  const Rules& rules = graph.rules();
  const Odds odds = solve_odds(graph, habit_law(rules, query.habits), control.part());
  if (odds.interrupted) return neutral_strategy(rules, query, control);
  // The rest of the time is for measuring what it finds, and for the replies and the remedies.
  constexpr double kShareOfTime = 0.75;
  const std::optional<Equilibrium> equilibrium =
      equilibrium_until_stopped(graph, kShareOfTime * seconds_left(control), control);
  if (!equilibrium) return habits_alone(odds, query.habits);

  Strategy strategy{odds, *equilibrium, std::vector<HabitReply>(rules.seat_count())};
  control.report(phrase("finding the best replies"), 0, 0);
  try {
    parallel_for(control, rules.seat_count(), [&](int seat) {
      strategy.replies[seat] = reply_to_habits(graph, query.habits, seat, control.part());
    });
  } catch (const Stopped&) {
    strategy.replies.clear();
  }
  return strategy;
}

}  // namespace

HabitReply reply_to_habits(const Graph& graph, const Habits& habits, int seat,
                           const Control& control) {
  PlanBook book(graph.rules());
  const Policy policy(graph, book, [&](const Phase& phase) {
    throw_if_stopped(control);
    return habit_profile(book, phase, habits);
  });
  Values values(graph, policy, seat, control);
  HabitReply reply{
      .win = values.at_start(), .fixed_hold = habits[seat], .fixed_win = values.at_start()};
  values.reply_best(book, control);
  reply.best_win = values.at_start();

  Worths worths;
  values.fill_worths(graph.start(), worths);
  // Of plans that are as good, the one that gets on is taken.
  for (std::size_t i = 0; i < worths.size(); ++i) {
    if (worths[i] && graph.rules().outcomes[i].seat == seat) *worths[i] += 1e-10;
  }
  const Profile& first = policy.plays[graph.start()]->profile;
  const Replies replies(book, graph.phases()[graph.phase(graph.start())], first, seat);
  reply.first_plan = replies.best_plan(worths, -1).value_or(book[shares_of(first, seat)[0].plan]);
  if (reply.best_win > reply.win + 1e-9) find_fixed_reply(graph, habits, seat, reply, control);
  return reply;
}

Strategy find_strategy(const Rules& rules, const StrategyQuery& query, const Control& control) {
  if (query.start.finished > 0) throw bad_input("a seat has won already in this position");
  Rules race = rules;  // ends with the first to finish
  race.ranks.clear();
  const Control timed = control.for_at_most(std::min(query.seconds, kUnlimitedSeconds));
  const std::optional<Graph> graph = Graph::explore(race, query.start, query.max_states, timed);
  Strategy strategy =
      graph ? searched_strategy(*graph, query, timed) : neutral_strategy(race, query, timed);
  if (query.start == start_position(rules)) {
    strategy.remedies = suggest_balance(race, query.habits, strategy.odds, query.seed, timed);
  }
  strategy.interrupted = timed.stopped();
  return strategy;
}

}  // namespace kiansom::sanliujiu
