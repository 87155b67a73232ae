#include "search/sanliujiu/simulator.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/common/error.h"
#include "engine/sanliujiu/notation.h"
#include "search/common/random.h"
#include "search/common/simulation.h"
#include "search/sanliujiu/alias_table.h"
#include "search/sanliujiu/tally.h"

// Throw t of game g is decided by word t of Random(seed, g). The word draws the outcome and seeds
// the throw's choices, so a choice that makes no difference may be skipped.

namespace kiansom::sanliujiu {
namespace {

// A batch that has cost this many throws, as one of very long games does, begins no more games once
// it is stopped. Those that it has begun are finished, or short games would count for too much.
constexpr std::uint64_t kThrowsBeforeAStop = 1 << 20;

[[noreturn]] void refuse_endless(const Rules& rules, const Position& position) {
  throw bad_input(
      "a game was not over after {count} throws: with these holds and groups nobody, or hardly "
      "anybody, can move from the position \"{position}\"",
      fmt::group_digits(kMaxThrows), position_text(rules, position));
}

// Moves the throw's word on, for its next choice.
int draw_choice(std::uint64_t& word, int count) {
  word = mix_bits(word + 1);
  return static_cast<int>((word >> 32) * count >> 32);
}

void play_by_rules(const Rules& rules, const Position& start, const ThrowLaw& law,
                   std::uint64_t seed, GameRange range, const Control& control, Tally& tally) {
  constexpr std::uint64_t kThrowsPerTable = 1 << 15;  // at worst, where five seats guess
  std::uint64_t all_throws = 0;
  std::map<Phase, std::vector<AliasSlot>> tables;
  const auto table_for = [&](const Position& position) {
    const auto [entry, is_new] = tables.try_emplace(phase_of(rules, position));
    if (is_new) entry->second = alias_table(law(entry->first));
    return entry->second.data();
  };
  const bool varies = phase_varies(rules);
  const std::uint64_t slot_mask = alias_slots(rules.outcomes.size()) - 1;
  const AliasSlot* table = table_for(start);
  std::uint64_t word = 0;
  ChooserFrom chooser([&](const Choice& choice) { return draw_choice(word, choice.count); });
  for (std::uint64_t game = range.first; game < range.first + range.count; ++game) {
    Random random(seed, game);
    Position position = start;
    std::uint32_t throws = 0;
    for (; !is_over(rules, position); ++throws) {
      if (throws == kMaxThrows) refuse_endless(rules, position);
      if (varies) table = table_for(position);
      word = random();
      apply_outcome(rules, position, rules.outcomes[draw_outcome(table, slot_mask, word)], chooser);
    }
    tally.add_length(throws);
    tally.add_ending(standings_of(rules, position), 1);
    all_throws += throws;
    if (all_throws + kThrowsPerTable * tables.size() > kThrowsBeforeAStop && control.stopped())
      break;
  }
}

// Plays many games side by side, a throw of each in turn. One game's next link is then being
// fetched while the others throw, and the only branch that is hard to predict is a game's end.
class GraphWalker {
 public:
  GraphWalker(const Graph& graph, const ThrowLaw& law, std::uint64_t seed, const Control& control)
      : graph_(graph),
        control_(control),
        slots_(alias_slots(graph.rules().outcomes.size())),
        seed_(seed) {
    for (const Phase& phase : graph.phases()) {
      if (!tables_.empty() && control.stopped()) break;
      const std::vector<AliasSlot> table = alias_table(law(phase));
      tables_.insert(tables_.end(), table.begin(), table.end());
    }
  }

  // Not if it was stopped while it made its tables.
  [[nodiscard]] bool is_ready() const { return tables_.size() == slots_ * graph_.phases().size(); }

  void operator()(GameRange range, Tally& tally) const {
    graph_.phases().size() > 1 ? walk<true>(range, tally) : walk<false>(range, tally);
  }

 private:
  static constexpr std::size_t kLanes = 32;

  struct Lane {
    Random random;
    std::uint32_t state = 0;
    std::uint32_t first_round = 0;
  };

  template <bool kPhased>
  void walk(GameRange range, Tally& tally) const {
    constexpr std::uint32_t kRoundsBetweenChecks = 4096;
    const Link* const links = graph_.links(0).data();
    const std::size_t width = graph_.links(0).size();
    const AliasSlot* const tables = tables_.data();
    const std::size_t slots = slots_;
    std::vector<std::uint64_t> endings(graph_.endings().size());

    std::array<Lane, kLanes> lanes;
    Lane* end = lanes.data();
    std::uint64_t game = range.first;
    std::uint64_t last_game = range.first + range.count;
    while (end != lanes.data() + kLanes && game < last_game) *end++ = new_game(game++, 0);
    for (std::uint32_t round = 1; end != lanes.data(); ++round) {
      for (Lane* lane = lanes.data(); lane != end; ++lane) {
        const std::uint64_t word = lane->random();
        const AliasSlot* table = kPhased ? tables + graph_.phase(lane->state) * slots : tables;
        Link link = links[lane->state * width + draw_outcome(table, slots - 1, word)];
        if (link.is_state() || (link = past_branches(link, word)).is_state()) [[likely]] {
          lane->state = link.index();
          __builtin_prefetch(links + lane->state * width);
          continue;
        }
        ++endings[link.index()];
        tally.add_length(round - lane->first_round);
        if (game < last_game) {
          *lane = new_game(game++, round);
        } else {
          lane->first_round = kDone;
        }
      }
      if (game == last_game) {
        end =
            std::remove_if(lanes.data(), end, [](const Lane& l) { return l.first_round == kDone; });
      }
      if (round % kRoundsBetweenChecks != 0) continue;
      if (round * kLanes > kThrowsBeforeAStop && control_.stopped()) last_game = game;
      for (Lane* lane = lanes.data(); lane != end; ++lane) {
        if (round - lane->first_round < kMaxThrows) continue;
        refuse_endless(graph_.rules(), graph_.position(lane->state));
      }
    }
    for (std::size_t i = 0; i < endings.size(); ++i)
      tally.add_ending(graph_.endings()[i], endings[i]);
  }

  [[nodiscard]] Lane new_game(std::uint64_t game, std::uint32_t round) const {
    return {Random(seed_, game), graph_.start(), round};
  }

  [[nodiscard]] Link past_branches(Link link, std::uint64_t word) const {
    while (link.is_branch()) {
      const Branch& branch = graph_.branches()[link.index()];
      link = graph_.links(branch)[draw_choice(word, branch.count)];
    }
    return link;
  }

  static constexpr std::uint32_t kDone = ~std::uint32_t{0};

  const Graph& graph_;
  const Control& control_;
  std::size_t slots_;
  std::uint64_t seed_;
  std::vector<AliasSlot> tables_;  // phase by phase
};

template <typename Play>
Odds run_sample(const Rules& rules, const Position& start, const ThrowLaw& law,
                const Sample& sample, const Control& control, const Play& play) {
  const Chances first = law(phase_of(rules, start));
  if (std::all_of(first.begin() + 1, first.end(), std::logical_not())) {
    refuse_standstill(rules, start);
  }
  const SimulationPlan plan{.games = sample.games, .precision = sample.precision};
  const Simulation<Tally> run = simulate(plan, control, Tally(rules), play,
                                         [](const Tally& tally) { return tally.margin(); });
  Odds odds = run.tally.odds();
  odds.interrupted = run.interrupted || odds.games < run.games;
  return odds;
}

}  // namespace

Odds simulate_odds(const Rules& rules, const Position& start, const ThrowLaw& law,
                   const Sample& sample, const Control& control) {
  return run_sample(rules, start, law, sample, control, [&](GameRange range, Tally& tally) {
    play_by_rules(rules, start, law, sample.seed, range, control, tally);
  });
}

Odds simulate_odds(const Graph& graph, const ThrowLaw& law, const Sample& sample,
                   const Control& control) {
  const Position start = graph.position(graph.start());
  const GraphWalker walker(graph, law, sample.seed, control);
  return walker.is_ready() ? run_sample(graph.rules(), start, law, sample, control, walker)
                           : simulate_odds(graph.rules(), start, law, sample, control);
}

std::optional<Graph> graph_for_sample(const Rules& rules, const Position& start,
                                      const Sample& sample, const Control& control) {
  constexpr double kThrowsPerLink = 20;  // played by the rules in the time that one is explored
  constexpr double kMostStates = 2'000'000;
  auto games = static_cast<double>(sample.games);
  if (sample.precision) games = std::min(games, 1 / (*sample.precision * *sample.precision));
  double throws = 0;
  for (int piece = 0; piece < rules.piece_count(); ++piece) {
    throws += games * step_of(rules, start, piece).to_go;
  }
  throws /= (1 + std::ranges::max(rules.outcomes, {}, &Outcome::steps).steps) / 2.0;
  const auto links = static_cast<double>(rules.outcomes.size() - 1);
  const double affordable =
      std::min(kMostStates, throws / kThrowsPerLink / links / control.threads);
  if (estimate_states(rules, start) > affordable) return std::nullopt;
  return Graph::explore(rules, start,
                        static_cast<std::size_t>(std::min(kMostStates, 2 * affordable)), control);
}

}  // namespace kiansom::sanliujiu
