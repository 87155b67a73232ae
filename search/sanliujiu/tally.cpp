#include "search/sanliujiu/tally.h"

#include <cmath>

namespace kiansom::sanliujiu {

Tally::Tally(const Rules& rules)
    : seats_(rules.seat_count()),
      columns_(seats_ + static_cast<int>(rules.titles.size())),
      shares_(seats_ * columns_) {}

void Tally::add_ending(const Standings& standings, std::uint64_t games) {
  for_each_place(standings, seats_, [&](int seat, int place, int tied) {
    shares_[seat * columns_ + place] += games * (kWholeGame / tied);
  });
  for (int seat = 0; seat < seats_; ++seat) {
    if (standings.titles[seat] == Standings::kNoTitle) continue;
    shares_[seat * columns_ + seats_ + standings.titles[seat]] += games * kWholeGame;
  }
}

void Tally::merge(const Tally& other) {
  for (std::size_t i = 0; i < shares_.size(); ++i) shares_[i] += other.shares_[i];
  lengths_.resize(std::max(lengths_.size(), other.lengths_.size()));
  for (std::size_t i = 0; i < other.lengths_.size(); ++i) lengths_[i] += other.lengths_[i];
  throws_.merge(other.throws_);
}

Estimate Tally::share(int seat, int column) const {
  return Estimate::proportion(static_cast<double>(shares_[seat * columns_ + column]) / kWholeGame,
                              throws_.count());
}

double Tally::margin() const {
  double widest = 0;
  for (int seat = 0; seat < seats_; ++seat) widest = std::max(widest, share(seat, 0).margin());
  return widest;
}

std::optional<int> Tally::length_quantile(double share) const {
  std::uint64_t games = 0;
  for (std::uint32_t length = 0; length < lengths_.size() && length < kLastBin; ++length) {
    games += lengths_[length];
    if (static_cast<double>(games) >= share * static_cast<double>(throws_.count())) return length;
  }
  return std::nullopt;
}

// A few games may show too little spread. They are taken to vary as widely as a wait for one rare
// throw does, whose deviation is its mean; a race of many steps varies less.
Estimate Tally::mean_length() const {
  constexpr std::uint64_t kEnoughGames = 100;
  const Estimate seen = throws_.estimate();
  if (throws_.count() >= kEnoughGames) return seen;
  const double share = 1 / std::sqrt(static_cast<double>(throws_.count()));
  Estimate length = Estimate::normal(seen.value, std::max(seen.standard_error, share * seen.value));
  length.low = std::max(length.low, 1.0);
  return length;
}

Odds Tally::odds() const {
  Odds odds{.throws = mean_length(),
            .games = throws_.count(),
            .median_throws = length_quantile(0.5),
            .long_game_throws = length_quantile(0.9)};
  for (int seat = 0; seat < seats_; ++seat) {
    SeatOdds& own = odds.seats.emplace_back();
    for (int column = 0; column < columns_; ++column) {
      (column < seats_ ? own.places : own.titles).push_back(share(seat, column));
    }
  }
  return odds;
}

}  // namespace kiansom::sanliujiu
