#include "search/shuanglu/simple_player.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/common/cpu.h"
#include "engine/common/toml_reader.h"
#include "engine/shuanglu/plays.h"

namespace kiansom::shuanglu {
namespace {

// How much a runner likes a step.
int running_merit(const Rules& rules, int from, int to) {
  const int distance = from - to;
  if (rules.contact == Contact::kBlock) {
    const int last_goal_point = std::max(rules.formation.rearmost(), kHomePoints);
    if (from <= last_goal_point) return distance - 60;
    // Two solid ranks would block each other for good; on alternate points they pass through.
    return from + distance + 30 * (from % 2 - to % 2);
  }
  if (rules.goal == Goal::kFormation) {
    // The foremost horses take their places first, or the enemy would be walled in behind them.
    return from <= kHomePoints ? distance - kBar : distance + kBar - from;
  }
  if (to == kOff) return 60 + from;
  if (from <= kHomePoints) return from + distance - 20;  // wastes the die
  return from + distance + (to == kHomePoints ? 4 : 0);
}

// A hit on `point` costs the enemy that many pips. Deep in home that is less than the hitting horse
// stands to lose, and two sides that both hit there would hardly ever finish.
int hitting_merit(int point) { return point > 3 ? 400 + 8 * point : 0; }

// The place of the `index`th member of `places`, from the lowest, found without a branch.
int member_at(Places places, int index) {
  int place = 0;
  for (int width = 16; width > 0; width /= 2) {
    const int below = std::popcount(places >> place & (only(width) - 1));
    const int past = -static_cast<int>(index >= below);
    index -= below & past;
    place += width & past;
  }
  return place;
}

// How much a builder likes having `horses` on a point that the enemy has still to pass.
int building_merit(int point, int horses) {
  if (horses == 1) return -60 - 4 * (kPoints - point);
  if (horses == 0) return 0;
  return (point >= 3 && point <= 9 ? 120 : 30) - 4 * std::max(horses - 3, 0);
}

class SimplePlayer final : public Player {
 public:
  SimplePlayer(const Rules& rules, const Mix& mix) : rules_(&rules), generator_(rules) {
    constexpr double kResolution = 256;
    constexpr double kNoise = 400;  // about the merit of a hit
    // A hitter needs some care for its own lone horses too, or its games would not end.
    const double caution = mix.builder + 0.6 * mix.hitter;
    const double scale = kResolution / (mix.runner + mix.hitter + mix.builder + mix.random);
    const auto weighted = [&](double weight, double merit) {
      return static_cast<int>(std::lround(scale * weight * merit));
    };
    for (int from = 1; from <= kBar; ++from) {
      for (int to = 0; to < from; ++to) {
        run_[from][to] =
            weighted(mix.runner + mix.hitter + mix.builder, running_merit(rules, from, to));
      }
    }
    for (int point = 1; point <= kPoints; ++point) {
      hit_[point] = weighted(mix.hitter, hitting_merit(point));
      for (int horses = 0; horses <= kMaxHorses; ++horses) {
        const int gain = building_merit(point, horses + 1) - building_merit(point, horses);
        stack_[point][horses] = weighted(caution, gain);
      }
    }
    noise_ = weighted(mix.random, kNoise);
    only_random_ = mix.runner + mix.hitter + mix.builder == 0;
    builds_ = caution > 0 && rules.contact == Contact::kHit;
  }

  Play choose(const Position& position, const Throw& thrown, Random& random) override {
    Play play;
    const bool complete = isa_ == Isa::kAvx2
                              ? play_steps_for<Isa::kAvx2>(position, thrown, random, play)
                              : play_steps_for<Isa::kPortable>(position, thrown, random, play);
    if (!complete) play = choose_among_legal(position, thrown, random, play);
    return play;
  }

 private:
  using Numbers = std::array<std::uint8_t, kMaxSteps>;

  template <Isa isa>
  bool play_steps_for(const Position& position, const Throw& thrown, Random& random, Play& play) {
    return CompiledFor<isa>::call([&] { return play_steps(position, thrown, random, play); });
  }

  // Returns whether `play` is sure to be legal: it uses every die, or none can be used.
  bool play_steps(const Position& position, const Throw& thrown, Random& random, Play& play) const {
    Turn turn(*rules_, position, thrown);
    const bool may_sum = rules_->bear_off == BearOff::kSum && turn.all_home();
    const Places exposed = builds_ && rules_->in_contact(position)
                               ? kAllPoints & ~points_up_to(opposite(position.other.rearmost()))
                               : 0;
    Numbers numbers = numbers_of(*rules_, thrown);
    while (numbers[0] != 0) {
      const int best = only_random_ ? random_step(turn, numbers, random)
                                    : best_step(turn, numbers, exposed, random);
      if (best == kNoStep) break;
      const int from = best & 31;
      const int index = best >> 5 & 3;
      turn.move(from, turn.destination(from, numbers[index]));
      for (int kept = 0; kept + 1 < kMaxSteps; ++kept) {
        numbers[kept] = numbers[kept + (kept >= index)];
      }
      numbers.back() = 0;
    }
    turn.finish(play);
    return !may_sum && (numbers[0] == 0 || play.step_count == 0);
  }

  // The merit, then the index of the number in two bits, then the source in five.
  int best_step(const Turn& turn, const Numbers& numbers, Places exposed, Random& random) const {
    int best = kNoStep;
    for (int index = 0; index < kMaxSteps && numbers[index] != 0; ++index) {
      const int die = numbers[index];
      if (index > 0 && die == numbers[index - 1]) continue;
      const Places sources = turn.sources(die);
      const Places partnered =
          exposed != 0 ? with_partner(turn, die, numbers[index == 0 ? 1 : 0]) : 0;
      for (Places left = sources; left != 0; left &= left - 1) {
        const int from = lowest(left);
        const int to = turn.destination(from, die);
        int merit = run_[from][to] + hit_[to] * bit(turn.enemy_blots(), to);
        if (exposed != 0) {
          const auto& horses = turn.position().mover.horses;
          const int landing = stack_[to][horses[to]] + stack_[to][1] * bit(partnered, from);
          merit += landing * bit(exposed, to) - stack_[from][horses[from] - 1] * bit(exposed, from);
        }
        if (noise_ != 0) merit += random.below(noise_);
        best = std::max(best, merit * 128 + index * 32 + from);
      }
    }
    return best;
  }

  // In the form of best_step.
  static int random_step(const Turn& turn, const Numbers& numbers, Random& random) {
    std::array<Places, kMaxDice> sources{};
    for (int index = 0; index < kMaxDice && numbers[index] != 0; ++index) {
      sources[index] = turn.sources(numbers[index]);
    }
    const int first = std::popcount(sources[0]);
    const std::array before = {0, first, first + std::popcount(sources[1])};
    const int steps = before[2] + std::popcount(sources[2]);
    if (steps == 0) return kNoStep;
    const int chosen = random.below(steps);
    const int index = static_cast<int>(chosen >= before[1]) + static_cast<int>(chosen >= before[2]);
    return index * 32 + member_at(sources[index], chosen - before[index]);
  }

  // The sources from which `die` reaches an empty point that `next` can then make a 梁.
  static Places with_partner(const Turn& turn, int die, int next) {
    if (next == 0) return 0;
    const Side& side = turn.position().mover;
    const Places empty = ~turn.occupied();
    if (next == die) return side.holding(2) & (empty << die);
    const Places spare = (turn.occupied() & ~side.holding(2)) | side.holding(3);
    return ((spare >> next) & empty) << die;
  }

  // Keeps `wanted` if it is legal. If not, the dice fit better another way: take the best of those.
  Play choose_among_legal(const Position& position, const Throw& thrown, Random& random,
                          const Play& wanted) {
    const std::span<const Play> plays = generator_.generate(position, thrown);
    const Play* best = &plays.front();
    int best_merit = kNoStep;
    for (const Play& play : plays) {
      const bool same = play.after == wanted.after;
      if (same && rules_->bear_off != BearOff::kSum) return play;
      int merit = noise_ != 0 ? random.below(noise_) : 0;
      for (const Step& step : play.steps()) {
        merit += run_[step.from][step.to] + (step.hit ? hit_[step.to] : 0);
      }
      if (merit > best_merit) {
        best = &play;
        best_merit = merit;
      }
    }
    return *best;
  }

  static int bit(Places places, int place) { return static_cast<int>(places >> place & 1); }

  static constexpr int kNoStep = std::numeric_limits<int>::min();

  const Rules* rules_;
  PlayGenerator generator_;
  Isa isa_ = best_isa();
  std::array<std::array<int, kPlaces>, kPlaces> run_{};
  std::array<int, kPlaces> hit_{};
  std::array<std::array<int, kMaxHorses + 1>, kPlaces> stack_{};  // for one more horse on so many
  int noise_ = 0;
  bool only_random_ = false;
  bool builds_ = false;
};

}  // namespace

Mix parse_mix(std::string_view text, std::string_view origin) {
  constexpr int kMixVersion = 1;
  const TomlValue file = TomlValue::parse(text, origin);
  file.allow_only({"runner", "hitter", "builder", "random"}, kMixVersion);
  const auto weight = [&](std::string_view key) {
    const TomlValue* value = file.find(key);
    return value != nullptr ? value->number(0, 1e6) : 0;
  };
  const Mix mix{weight("runner"), weight("hitter"), weight("builder"), weight("random")};
  if (mix.runner + mix.hitter + mix.builder + mix.random < 1e-6) {
    file.fail(phrase("give a weight above 0 to runner, hitter, builder or random"));
  }
  return mix;
}

std::unique_ptr<Player> make_simple_player(const Rules& rules, const Mix& mix) {
  return std::make_unique<SimplePlayer>(rules, mix);
}

}  // namespace kiansom::shuanglu
