// Checks and measures our backgammon against GNU Backgammon's, cubeless at 0 ply.
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "bench/shuanglu/gnubg.h"
#include "cli/app/common/table.h"
#include "cli/terminal/common/command.h"
#include "cli/terminal/common/terminal.h"
#include "engine/common/file.h"
#include "engine/common/text.h"
#include "engine/shuanglu/gnubg_id.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"
#include "engine/shuanglu/plays.h"
#include "engine/shuanglu/rules_file.h"
#include "search/shuanglu/contest.h"
#include "search/shuanglu/hint.h"
#include "search/shuanglu/race_solver.h"
#include "search/shuanglu/strategies.h"

namespace kiansom::shuanglu {
namespace {

using cli::Arguments;
using cli::print_line;

const Rules& backgammon() { return *find_builtin_game("backgammon"); }

std::string gnubg_path(const Arguments& arguments) {
  return arguments.text("gnubg").value_or("/usr/games/gnubg");
}

std::uint64_t count_or(const Arguments& arguments, std::int64_t otherwise) {
  return arguments.count("count", 1, 100'000'000).value_or(otherwise);
}

Strategy our_strategy(const Arguments& arguments) {
  return make_strategy(make_judge(backgammon()), arguments.text("strategy").value_or("learned"));
}

class GnubgPlayer final : public Player {
 public:
  explicit GnubgPlayer(Gnubg& gnubg) : gnubg_(&gnubg) {}

  Play choose(const Position& position, const Throw& thrown, Random& /*random*/) override {
    const std::span<const Play> legal = generator_.generate(position, thrown);
    if (legal.size() == 1) return legal.front();
    return parse_play(position, legal, gnubg_->ask("best", position, thrown));
  }

 private:
  Gnubg* gnubg_;
  PlayGenerator generator_{backgammon()};
};

void compare_strength(const Arguments& arguments) {
  // gnubg sleeps for milliseconds after each question, so many copies keep one core busy.
  constexpr int kCopies = 32;
  tbb::enumerable_thread_specific<Gnubg> copies(gnubg_path(arguments));
  const Strategy theirs{"gnubg", [&] { return std::make_unique<GnubgPlayer>(copies.local()); },
                        100};
  const Strategy ours = our_strategy(arguments);
  const Contest contest{.start = Start::of_game(backgammon()),
                        .paired = true,
                        .trials = count_or(arguments, 40'000),
                        .seed = arguments.seed()};
  Control control = arguments.control();
  control.threads = kCopies;
  const ContestResult result = run_contest(backgammon(), ours, theirs, contest, control);
  print_line("{} against gnubg, {} games in pairs: wins {}, {:+.4f} ± {:.4f} points a game (95%)",
             ours.name, result.trials, cli::format_percent(result.win), result.equity.value,
             result.equity.margin());
}

void compare_speed(const Arguments& arguments) {
  constexpr int kRounds = 3;
  constexpr int kOurGamesForEach = 10;
  Gnubg gnubg(gnubg_path(arguments));
  const Strategy ours = our_strategy(arguments);
  const std::uint64_t games = count_or(arguments, 648);
  for (int round = 0; round < kRounds; ++round) {
    const double their_rate = static_cast<double>(games) /
                              std::stod(gnubg.ask(fmt::format("seconds {} {}", games, round + 1)));
    const Contest contest{.start = Start::of_game(backgammon()),
                          .trials = kOurGamesForEach * games,
                          .seed = arguments.seed() + round};
    const std::clock_t start = std::clock();
    run_contest(backgammon(), ours, ours, contest, {});
    const double our_rate = static_cast<double>(contest.trials) * CLOCKS_PER_SEC /
                            static_cast<double>(std::clock() - start);
    print_line("games a second on one core: {} {:.0f}, gnubg {:.0f}, ratio {:.1f}", ours.name,
               our_rate, their_rate, our_rate / their_rate);
  }
}

// Every throw of games between a random player and a hitter, which reach odd positions.
void compare_plays(const Arguments& arguments) {
  Gnubg gnubg(gnubg_path(arguments));
  const Judge judge = make_judge(backgammon());
  const std::array players = {make_strategy(judge, "random").make_player(),
                              make_strategy(judge, "hitter").make_player()};
  PlayGenerator generator(backgammon());
  std::uint64_t throws = 0;
  std::uint64_t plays = 0;
  for (std::uint64_t game = 0; throws < count_or(arguments, 10'000); ++game) {
    Luck luck(arguments.seed(), game);
    play_game(backgammon(), Start::of_game(backgammon()), luck, [&](const Moment& moment) {
      const std::span<const Play> ours = generator.generate(moment.position, moment.thrown);
      const auto theirs = split(gnubg.ask("plays", moment.position, moment.thrown), ";");
      std::set<const Play*> matched;
      for (const std::string& text : theirs)
        matched.insert(&parse_play(moment.position, ours, text));
      if (matched.size() != ours.size() || theirs.size() != ours.size()) {
        throw std::runtime_error(fmt::format("the plays differ in {} with {}",
                                             position_text(moment.position),
                                             throw_text(moment.thrown)));
      }
      ++throws;
      plays += ours.size();
      return players[moment.seat]->choose(moment.position, moment.thrown, luck.choices);
    });
  }
  print_line("the same {} plays for {} throws", plays, throws);
}

// gnubg's two-sided database reaches six horses a side.
void compare_bear_offs(const Arguments& arguments) {
  constexpr int kMostHorses = 6;
  constexpr double kDatabasePrecision = 2e-4;
  Gnubg gnubg(gnubg_path(arguments));
  Random random(arguments.seed());
  const auto random_side = [&] {
    Side side;
    const int horses = 1 + random.below(kMostHorses);
    for (int horse = 0; horse < horses; ++horse) ++side.horses[1 + random.below(kHomePoints)];
    side.horses[kOff] = static_cast<std::uint8_t>(backgammon().horses - horses);
    return side;
  };
  const std::uint64_t positions = count_or(arguments, 1000);
  double worst = 0;
  for (std::uint64_t index = 0; index < positions; ++index) {
    const Position position{random_side(), random_side()};
    const double ours = solve_race(backgammon(), position)->worth(position, 0).win;
    worst = std::max(worst, std::abs(ours - std::stod(gnubg.ask("win " + gnubg_id(position)))));
    if (worst > kDatabasePrecision) {
      throw std::runtime_error(
          fmt::format("the odds of {} differ by {}", position_text(position), worst));
    }
  }
  print_line("the odds of {} bear-offs differ by {:.6f} at most", positions, worst);
}

// The equity that each way of choosing loses, where gnubg has judged the ten likeliest plays.
// It is asked about any other.
void compare_judgement(const Arguments& arguments) {
  const Judge judge = make_judge(backgammon(), arguments.text("weights"));
  const auto learned = make_strategy(judge, "learned").make_player();
  Random unused;
  std::map<std::string, MeanTally> losses;
  Gnubg gnubg(gnubg_path(arguments));
  for (const std::string& line : split(read_text_file(arguments.required_text("CASES")), "\n")) {
    const auto entry = nlohmann::ordered_json::parse(line);
    const Position position = parse_position(backgammon(), entry["position"].get<std::string>());
    const Throw thrown = Throw::of(entry["dice"].get<std::vector<int>>());
    const auto& after = entry["after"];  // equities for the side that played
    const double most = *std::max_element(after.begin(), after.end());
    const auto add = [&](const std::string& name, const Play& play) {
      const Position next = play.after.swapped();
      const auto listed = after.find(position_text(next));
      const double equity = listed != after.end()
                                ? listed->get<double>()
                                : -std::stod(gnubg.ask("equity " + gnubg_id(next)));
      losses[name].add(std::max(most - equity, 0.0));
    };
    losses["gnubg at 0 ply"].add(most - after.front().get<double>());
    add("learned", learned->choose(position, thrown, unused));
    for (const int depth : {0, 1, 2}) {
      add(fmt::format("hint at depth {}", depth),
          advise(judge, position, thrown, {.depth = depth}, {}).front().play);
    }
  }
  for (const auto& [name, loss] : losses) {
    print_line("{} loses {:.5f} ± {:.5f} a decision", name, loss.mean(), loss.estimate().margin());
  }
}

cli::Option gnubg_option() {
  return {"gnubg", "PROGRAM", "where gnubg is (default: /usr/games/gnubg)"};
}

cli::Command comparison(const std::string& name, const std::string& summary,
                        const std::string& count, void (*run)(const Arguments&)) {
  return {.name = name,
          .summary = summary,
          .options = {{"count", "N", count},
                      {"strategy", "NAME", "ours, where one plays (default: learned)"},
                      gnubg_option(),
                      cli::seed_option()},
          .examples = {"shuanglu_versus_gnubg " + name},
          .run = run};
}

}  // namespace
}  // namespace kiansom::shuanglu

int main(int argc, char** argv) {
  using namespace kiansom::shuanglu;
  const auto describe = [](kiansom::cli::Command& root) {
    root = {
        .name = "shuanglu_versus_gnubg",
        .summary = "Compare our backgammon with GNU Backgammon's, cubeless at 0 ply.",
        .examples = {"shuanglu_versus_gnubg speed"},
        .subcommands = {
            comparison("plays", "Check the legal plays.", "throws (default: 10000)", compare_plays),
            comparison("bear-offs", "Check exact odds.", "positions (default: 1000)",
                       compare_bear_offs),
            comparison("speed", "Time self-play.", "gnubg's games a round (default: 648)",
                       compare_speed),
            comparison("strength", "Play a duel.", "games (default: 40000)", compare_strength),
            {.name = "judged",
             .summary = "Choose plays that gnubg has judged at 2 ply.",
             .operands = {"CASES"},
             .options = {{"weights", "FILE", "other weights than the built-in ones"},
                         gnubg_option()},
             .examples = {"shuanglu_versus_gnubg judged backgammon_judged.jsonl"},
             .run = compare_judgement}}};
  };
  return kiansom::cli::run_command_line(describe, std::vector<std::string>(argv + 1, argv + argc));
}
