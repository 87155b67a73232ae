#include "engine/shuanglu/partial_play.h"

#include <algorithm>
#include <utility>

#include "engine/shuanglu/plays.h"

namespace kiansom::shuanglu {
namespace {

// PlayGenerator follows one order of the steps; this follows all, and keeps those that end as one
// of the generator's plays does.
struct WayFinder {
  std::span<const Play> legal;
  std::span<const Step> made;
  std::vector<Way> ways;

  void keep_if_wanted(const Way& way) {
    const auto same = [](Step a, Step b) { return a.from == b.from && a.to == b.to; };
    const std::span<const Step> steps = way.play.steps();
    if (steps.size() >= made.size() && std::ranges::equal(steps.first(made.size()), made, same) &&
        std::ranges::find(legal, way.play.after, &Play::after) != legal.end()) {
      ways.push_back(way);
    }
  }

  void extend(const Turn& turn, std::array<std::uint8_t, kMaxSteps> numbers) {
    const int taken = turn.steps_taken();
    bool can_go_on = false;
    for (int index = taken; index < kMaxSteps && numbers[index] != 0; ++index) {
      if (index > taken && numbers[index] == numbers[taken]) continue;
      std::swap(numbers[taken], numbers[index]);  // which leaves the rest largest first
      for (Places left = turn.sources(numbers[taken]); left != 0; left ^= std::bit_floor(left)) {
        Turn next = turn;
        next.move(highest(left), turn.destination(highest(left), numbers[taken]));
        extend(next, numbers);
        can_go_on = true;
      }
    }
    if (can_go_on) return;
    Way way{.numbers = numbers};
    turn.finish(way.play);
    keep_if_wanted(way);
  }
};

}  // namespace

std::vector<Way> ways_to_play(const Rules& rules, const Position& position, const Throw& thrown,
                              std::span<const Step> made) {
  PlayGenerator generator(rules);
  WayFinder finder{generator.generate(position, thrown), made, {}};
  finder.extend(Turn(rules, position, thrown), numbers_of(rules, thrown));
  if (rules.bear_off != BearOff::kSum || !position.mover.all_home()) return finder.ways;
  // Two horses that go off by the sum are no one die's doing.
  for (const Play& play : finder.legal) {
    if (play.step_count != 2 || play.step_list[0].to != kOff || play.step_list[1].to != kOff)
      continue;
    Way way{play, numbers_of(rules, thrown)};
    finder.keep_if_wanted(way);
    std::swap(way.play.step_list[0], way.play.step_list[1]);
    finder.keep_if_wanted(way);
  }
  return finder.ways;
}

}  // namespace kiansom::shuanglu
