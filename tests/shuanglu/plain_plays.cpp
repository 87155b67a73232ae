#include "tests/shuanglu/plain_plays.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "engine/shuanglu/notation.h"

namespace kiansom::shuanglu {
namespace {

using Counts = std::array<std::uint8_t, kPlaces>;

bool among(const std::string& game, std::initializer_list<const char*> games) {
  return std::ranges::find(games, game) != games.end();
}

int horses_between(const Counts& horses, int low, int high) {
  int total = 0;
  for (int place = low; place <= high; ++place) total += horses[place];
  return total;
}

bool is_home(const Side& side) { return horses_between(side.horses, 7, 25) == 0; }

class PlainGame {
 public:
  PlainGame(std::string game, std::string bear_off, bool pair, bool book)
      : game_(std::move(game)), bear_off_(std::move(bear_off)), pair_(pair), book_(book) {
    if (book_) {
      bear_off_ = game_ == "huihui" ? "any" : "larger";
      limit_ = among(game_, {"ping", "sanliang", "qiliang", "dajian", "huihui"}) ? 6 : 15;
      return;
    }
    if (bear_off_.empty() && among(game_, {"backgammon", "nanpi"})) bear_off_ = "larger";
    if (bear_off_.empty() && game_ == "huihui") bear_off_ = "any";
    if (among(game_, {"ping", "sanliang", "dajian", "huihui"})) limit_ = 6;
    if (among(game_, {"riben", "backgammon"})) limit_ = 15;
    if (game_ == "qiliang") limit_ = formation_[7] = 2;
    if (game_ == "dajian") formation_[12] = 3;
    if (forms()) std::fill_n(formation_.begin() + 1, 6, 2);
  }

  // 揭头: any play that leaves fewer than these on the 6-point pays three.
  void watch_six_point(int horses) { six_point_ = horses; }
  void allow_either_die() { either_die_ = true; }

  // Tries every die on every place, in every order.
  void explore(const Position& position, const std::vector<int>& dice, std::vector<int> used) {
    bool moved = false;
    for (std::size_t index = 0; index < dice.size(); ++index) {
      if (index > 0 && dice[index] == dice[index - 1]) continue;
      for (int from = 1; from <= 25; ++from) {
        const std::optional<Position> next = step(position, from, dice[index]);
        if (!next) continue;
        moved = true;
        std::vector<int> rest = dice;
        rest.erase(rest.begin() + static_cast<int>(index));
        used.push_back(dice[index]);
        explore(*next, rest, used);
        used.pop_back();
      }
    }
    if (!moved) add_end(position, used);
  }

  void add_sums(const Position& position, const std::vector<int>& dice) {
    if (bear_off_ != "sum" || !is_home(position.mover)) return;
    for (int first = 1; first <= 6; ++first) {
      const int second = dice[0] + dice[1] - first;
      Position next = position;
      Counts& horses = next.mover.horses;
      if (second < 1 || horses[first]-- == 0 || horses[second]-- == 0) continue;
      horses[0] += 2;
      add_end(next, dice);
    }
  }

  [[nodiscard]] std::set<std::string> results() const {
    std::set<std::string> texts;
    for (const auto* ends : {&ends_, &winning_ends_}) {
      if (ends->empty()) continue;
      for (const Position& position : ends->rbegin()->second) texts.insert(position_text(position));
    }
    return texts;
  }

 private:
  using Ends = std::map<std::pair<std::size_t, std::vector<int>>, std::vector<Position>>;

  [[nodiscard]] bool forms() const { return !book_ && among(game_, {"qiliang", "dajian"}); }

  // The highest point of the book's formation, if the horses stand in it.
  [[nodiscard]] int formed_from(const Counts& horses) const {
    for (int top = 7; top <= 12; ++top) {
      bool seven = game_ == "qiliang";
      for (int step = 0; step < 7; ++step) seven = seven && horses[top - step] >= 2;
      bool six = game_ == "dajian" && top >= 11;
      for (int step = 0; six && step < 11; ++step) {
        six = step % 2 == 0 ? horses[top - step] >= 2 : horses[top - step] == 0;
      }
      if (seven || six) return top;
    }
    if (game_ == "sijiaba" && std::count(&horses[1], &horses[7], 3) == 5) return 6;
    const bool outer = horses_between(horses, 7, 12) == 15 && std::ranges::count(horses, 1) == 0;
    return game_ == "dashi" && outer ? 12 : 0;
  }

  void pay_by_the_book(Position& position) const {
    Side& side = position.mover;
    const int top = formed_from(side.horses);
    if (top > 0 && (side.formed == 0 || top < side.formed)) {
      side.formed = static_cast<std::uint16_t>(top);
      side.stakes = static_cast<std::uint16_t>(side.stakes + (game_ == "sijiaba" ? 2 : 1));
    } else if (side.horses[6] < six_point_) {
      position.other.stakes = static_cast<std::uint16_t>(position.other.stakes + 3);
    }
  }

  void add_end(Position position, std::vector<int> used) {
    if (book_) pay_by_the_book(position);
    Side& side = position.mover;
    bool done = horses_between(side.horses, game_ == "riben" ? 7 : 1, 25) == 0;
    if (forms()) done = side.horses == formation_;
    if (forms() && done && !side.turned && !position.other.turned) {
      std::reverse(side.horses.begin(), side.horses.end());
      side.turned = true;
    }
    std::sort(used.rbegin(), used.rend());
    if (either_die_) used.assign(used.size(), 0);
    ends_[{used.size(), used}].push_back(position);
    if (done) winning_ends_[{used.size(), used}].push_back(position);
  }

  [[nodiscard]] std::optional<Position> step(const Position& position, int from, int die) const {
    const Counts& own = position.mover.horses;
    if (own[from] == 0 || (own[25] > 0 && from != 25)) return std::nullopt;
    int to = from - die;
    const bool bearing = is_home(position.mover) && !forms() && game_ != "riben";
    if (bearing && bear_off_ == "any") to = 0;
    if (to < 0 && bear_off_ == "larger" && horses_between(own, from + 1, 25) == 0) to = 0;
    if (to < 0 || (to == 0 && !bearing)) return std::nullopt;
    if (game_ == "fo" && from == 25) {
      to = die;
      if (own[to] >= 2) return std::nullopt;
    }
    const int gate = book_ ? 12 : 6;
    if (game_ == "dashi" && from > gate && to <= gate && !pair_) return std::nullopt;
    if (to > 0 && own[to] >= limit_) return std::nullopt;

    Position next = position;
    --next.mover.horses[from];
    ++next.mover.horses[to];
    const bool meets = !among(game_, {"buda", "fo"}) && !next.mover.turned && !next.other.turned;
    if (const int enemies = to > 0 && meets ? next.other.horses[25 - to] : 0; enemies > 0) {
      if (enemies > 1 || (game_ == "qiliang" && !book_)) return std::nullopt;
      next.other.horses[25 - to] = 0;
      ++next.other.horses[25];
    }
    for (int point = 1; forms() && point <= 24; ++point) {
      if (horses_between(next.mover.horses, 1, point) > horses_between(formation_, 1, point)) {
        return std::nullopt;
      }
    }
    if (game_ == "dashi") pay(position, next.mover);
    return next;
  }

  void pay(const Position& before, Side& after) const {
    const bool none_off = before.mover.horses[0] == 0 && before.other.horses[0] == 0;
    if (none_off && after.horses[0] == 1) ++after.stakes;
    const bool nobody_was_home = none_off && !is_home(before.mover) && !is_home(before.other) &&
                                 before.mover.stakes == 0 && before.other.stakes == 0;
    if (!book_ && nobody_was_home && is_home(after)) {
      after.stakes = std::ranges::count(after.horses, 3) == 5 ? 2 : 1;
    }
  }

  std::string game_;
  std::string bear_off_;
  bool pair_;
  bool book_;
  bool either_die_ = false;
  int six_point_ = 0;
  int limit_ = 10;
  Counts formation_{};
  Ends ends_;
  Ends winning_ends_;
};

}  // namespace

std::set<std::string> plain_results(const std::string& game, const Position& position,
                                    std::vector<int> dice, const std::string& bear_off,
                                    const std::vector<std::string>& options) {
  const bool book = std::ranges::count(options, "pushuang") > 0;
  const std::size_t distinct = std::set(dice.begin(), dice.end()).size();
  Position start = position;
  if (game == "dashi" && distinct == 1 && (book || is_home(start.mover))) ++start.mover.stakes;
  PlainGame plain(game, bear_off, distinct < dice.size(), book);
  if (std::ranges::count(options, "jietou") > 0 && std::ranges::max(dice) >= 5 &&
      start.mover.formed == 0 && !is_home(start.mover)) {
    plain.watch_six_point(start.mover.horses[6]);
  }
  if (std::ranges::count(options, "either-die") > 0) plain.allow_either_die();
  if (distinct == 1 && among(game, {"backgammon", "xiazan"})) dice.resize(4, int{dice[0]});
  plain.explore(start, dice, {});
  plain.add_sums(start, dice);
  return plain.results();
}

}  // namespace kiansom::shuanglu
