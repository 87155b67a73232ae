#include "engine/sanliujiu/common_assumptions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "engine/sanliujiu/layers.h"

namespace kiansom::sanliujiu {
namespace {

using Steps = std::vector<Step>;

// A change to the usual rule and to that of every cell.
template <typename Change>
auto on_every_cell(Change change) {
  return [change](Rules& rules) {
    change(rules.usual);
    for (Cell& cell : rules.cells) change(cell.rule);
  };
}

auto meeting_instead_of(Meeting old, Meeting meeting, int pin_turns = 0) {
  return on_every_cell([=](CellRule& rule) {
    if (rule.meeting != old) return;
    rule.meeting = meeting;
    if (pin_turns > 0) rule.pin_turns = pin_turns;
  });
}

// Where the route comes back to this cell round a ring, and not by the way that it went.
std::optional<Steps::iterator> end_of_lap(Steps::iterator first, Steps::iterator last) {
  std::set<CellId> passed;
  for (auto step = first + 1; step != last && step->on_board; ++step) {
    if (step->cell == first->cell) return passed.size() > 1 ? std::optional(step) : std::nullopt;
    if (!passed.insert(step->cell).second) break;
  }
  return std::nullopt;
}

void link_in_a_row(Steps& route) {
  for (std::size_t index = 0; index < route.size(); ++index) {
    Step& step = route[index];
    step.previous = static_cast<std::uint16_t>(index == 0 ? 0 : index - 1);
    step.to_go = static_cast<std::uint16_t>(route.size() - 1 - index);
    if (step.to_go > 0) step.next[0] = static_cast<std::uint16_t>(index + 1);
  }
}

// `change(route, first, last)` is given both visits to a lap's first cell, and returns the later.
template <typename Change>
std::vector<CommonReading> lap_readings(const Rules& game, const std::string& name,
                                        const Message& about, Change change) {
  if (game.has_fork(Fork::kEither) || game.has_fork(Fork::kAround)) return {};
  const auto apply = [change](Rules& rules) {
    for (Seat& seat : rules.seats) {
      for (auto step = seat.route.begin(); step != seat.route.end(); ++step) {
        if (const auto end = end_of_lap(step, seat.route.end())) {
          step = change(seat.route, step, *end);
        }
      }
      link_in_a_row(seat.route);
    }
  };
  return {{name, about, apply}};
}

CommonAssumption zero_is_thrown_again(const Rules& game) {
  if (game.throw_kind != ThrowKind::kGroups || game.owner_of(0) || game.unclaimed_moves_all) {
    return {};
  }
  CommonAssumption zero{phrase("A total of zero is thrown again.")};
  if (!game.steps_by_total) {
    zero.readings.push_back(
        {game.owner_of(3) == game.seat_count() - 1 ? "zero-to-369" : "zero-to-last",
         phrase("Zero belongs to the last group, as it belongs to 3-6-9 in 登高朝聖."),
         [](Rules& rules) { rules.seats.back().totals.push_back(0); }});
  }
  const int highest =
      std::min(game.highest_total(), game.rethrow_above.value_or(game.highest_total()));
  const auto outcomes = game.outcome_of_total.begin();
  if (std::count(outcomes + 1, outcomes + highest + 1, 0) > 0) return zero;  // they would step too
  zero.readings.push_back({"zero-all-step", phrase("On zero everybody steps, as in 出出展."),
                           [](Rules& rules) { rules.unclaimed_moves_all = true; }});
  return zero;
}

CommonReading groups_in_order(const Rules& game, const std::vector<int>& order) {
  std::vector<std::string> groups;
  groups.reserve(order.size());
  for (const int seat : order) {
    groups.push_back(fmt::format("{}", fmt::join(game.seats[seat - 1].totals, "-")));
  }
  return {fmt::format("groups-{}", fmt::join(order, "")),
          phrase("The seats have the groups {groups}, in that order.", listed(groups)),
          [order](Rules& rules) {
            const std::vector<Seat> seats = rules.seats;
            for (std::size_t seat = 0; seat < order.size(); ++seat) {
              rules.seats[seat].totals = seats[order[seat] - 1].totals;
            }
          }};
}

// Three seats get every order. More get a swap of two, and a turn of the table.
CommonAssumption groups_go_in_order(const Rules& game) {
  if (game.throw_kind != ThrowKind::kGroups) return {};
  CommonAssumption seats{
      phrase("Which group has which seat is not recorded; the groups go round in order.")};
  std::vector<int> order(game.seats.size());
  std::iota(order.begin(), order.end(), 1);
  while (order.size() <= 3 && std::ranges::next_permutation(order).found) {
    seats.readings.push_back(groups_in_order(game, order));
  }
  if (order.size() <= 3) return seats;
  std::swap(order[0], order[1]);
  seats.readings.push_back(groups_in_order(game, order));
  std::rotate(order.begin() + 1, order.begin() + 2, order.end());
  seats.readings.push_back(groups_in_order(game, order));
  return seats;
}

CommonAssumption pieces_share(const Rules& /*game*/) {
  return {phrase("What happens when pieces meet is not recorded; they share the cell."),
          {{"meeting-pins", phrase("A piece that is caught is pinned for three throws."),
            meeting_instead_of(Meeting::kShare, Meeting::kPin, 3)},
           {"meeting-sends-home", phrase("A piece that is caught goes back to its start."),
            meeting_instead_of(Meeting::kShare, Meeting::kSendHome)}}};
}

CommonAssumption pin_ends_on_leaving(const Rules& /*game*/) {
  return {phrase("A pin ends when the piece on top leaves."),
          {{"pin-outlasts", phrase("A pin runs its course even if the piece on top leaves."),
            meeting_instead_of(Meeting::kPin, Meeting::kHalt)}}};
}

CommonAssumption second_pin_renews(const Rules& /*game*/) {
  const auto becomes = [](SecondPin second) {
    return on_every_cell([second](CellRule& rule) { rule.second_pin = second; });
  };
  return {phrase("A piece that is caught again while it still owes starts its count afresh."),
          {{"second-pin-keeps", phrase("A second catch leaves the debt as it is."),
            becomes(SecondPin::kKeeps)},
           {"second-pin-adds", phrase("A second catch adds to the debt, up to twice the usual."),
            becomes(SecondPin::kAdds)}}};
}

CommonAssumption start_on_the_tip(const Rules& game) {
  CommonAssumption arms{
      phrase("Each piece starts on the tip of its arm, one step beyond the last mark.")};
  const auto has_room = [](const Seat& seat) {
    return seat.route[0].ways == 1 && seat.route[1].on_board;
  };
  if (!std::ranges::all_of(game.seats, has_room)) return arms;
  arms.readings.push_back(
      {"start-on-mark", phrase("Each piece starts on the last mark of its arm."), [](Rules& rules) {
         for (Seat& seat : rules.seats) seat.start = 1;
       }});
  return arms;
}

CommonAssumption rings_are_circled(const Rules& game) {
  return {
      phrase("No laps are recorded; each figure on the way out is circled once, as in the games "
             "most like this one."),
      lap_readings(game, "no-laps", phrase("Nothing is circled."),
                   [](Steps& route, Steps::iterator first, Steps::iterator last) {
                     return route.erase(first, last);
                   })};
}

CommonAssumption laps_run_anticlockwise(const Rules& game) {
  return {phrase("The direction of the laps is not recorded; they run anticlockwise."),
          lap_readings(game, "clockwise", phrase("The laps run clockwise."),
                       [](Steps& /*route*/, Steps::iterator first, Steps::iterator last) {
                         std::reverse(first + 1, last);
                         return last;
                       })};
}

CommonAssumption laid_stones_leave(const Rules& game) {
  if (game.lay == 0) return {};
  return {phrase("A stone that is laid leaves the hand, so that seat can hide fewer."),
          {{"hand-stays-full", phrase("Spare stones are laid, so every hand stays full."),
            [](Rules& rules) { rules.lays_spare_stones = true; }}}};
}

CommonAssumption laying_is_safe(const Rules& game) {
  if (game.lay == 0) return {};
  return {phrase("A piece that has arrived and is laying stones meets nobody."),
          {{"caught-while-laying",
            phrase("A piece that is laying stones can be caught, and catches with each stone."),
            [](Rules& rules) {
              for (Seat& seat : rules.seats) {
                for (Step& step : seat.route) step.on_board = step.ways > 0;
              }
            }}}};
}

}  // namespace

std::optional<CommonAssumption> common_assumption(std::string_view text, const Rules& rules) {
  static const std::map<std::string, CommonAssumption (*)(const Rules&)> known = {
      {"@zero", zero_is_thrown_again},     {"@groups", groups_go_in_order},
      {"@meeting", pieces_share},          {"@pin-ends", pin_ends_on_leaving},
      {"@second-pin", second_pin_renews},  {"@start", start_on_the_tip},
      {"@laps", rings_are_circled},        {"@lap-direction", laps_run_anticlockwise},
      {"@laid-stones", laid_stones_leave}, {"@laying", laying_is_safe}};
  const auto found = known.find(cell_key(text));
  return found == known.end() ? std::nullopt : std::optional(found->second(rules));
}

}  // namespace kiansom::sanliujiu
