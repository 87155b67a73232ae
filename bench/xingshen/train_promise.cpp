// Fits the weights by which the solver's last plies choose their moves, and prints them:
//
//   train_promise RULES TABLES [WEIGHTS] > data/xingshen/promise/RULES.txt
//
// Each round samples the choices that proofs of random close games really meet, proves every
// candidate, and fits weights that prefer the moves that succeed at the least cost.
#include <fmt/format.h>

#include <Eigen/Core>
#include <cmath>

#include "engine/xingshen/rule_file.h"
#include "search/common/random.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/proof/four_lanes.h"
#include "search/xingshen/proof/lane_chooser.h"

namespace kiansom::xingshen {
namespace {

constexpr int kRows = PromiseWeights::kPlies;
constexpr int kFewestEmpty = PromiseWeights::kFewestEmpty;
constexpr float kUnit = 64;                                    // of a weight, in log odds
using Vector = Eigen::Matrix<float, kPromiseFeatures + 1, 1>;  // the bias is last

struct Example {
  Eigen::Matrix<float, Vector::RowsAtCompileTime, Eigen::Dynamic> features;  // by candidate
  Eigen::ArrayXf succeeds;
  Eigen::ArrayXf cost;  // of the whole proof, if this candidate goes first
};

class Trainer {
 public:
  Trainer(const Tablebase& tables, const Network& network)
      : tables_(tables),
        rules_(tables.rules()),
        network_(network),
        weights_(PromiseWeights::builtin(rules_)) {}

  void round(int games, std::size_t samples) {
    std::array<std::vector<Position>, kRows> positions = sample(games, samples);
    const std::array searches = {WideSearch::make({tables_, Side::kBlack, weights_}),
                                 WideSearch::make({tables_, Side::kWhite, weights_})};
    for (int row = 0; row < kRows; ++row) {
      std::ranges::shuffle(positions[row], random_);
      // Each further point makes a proof about twice as dear.
      positions[row].resize(std::min(positions[row].size(), samples * 4 / (4 + row * row / 2)));
      std::vector<Example> examples;
      for (const Position& position : positions[row])
        examples.push_back(label(*searches[row % 2], position));
      weights_.plies[row] = {fit(examples, kQuickPromiseFeatures), fit(examples, kPromiseFeatures)};
    }
  }

  [[nodiscard]] const PromiseWeights& weights() const { return weights_; }

 private:
  [[nodiscard]] Score estimate(const Position& position) const {
    return network_.evaluate(position, Outlook(rules_, position));
  }

  // A close opening, and then the side that is ahead answers random moves.
  Position root() {
    constexpr int kOpeningPlies = 8;
    constexpr Score kClose = 80;
    const auto play_at_random = [&](const Position& position) {
      const std::vector<Move> moves = legal_moves(rules_, position);
      return play(rules_, position, moves[random_.below(static_cast<int>(moves.size()))]);
    };
    Position position;
    do {
      position = {};
      for (int ply = 0; ply < kOpeningPlies; ++ply) position = play_at_random(position);
    } while (std::abs(estimate(position)) > kClose);
    position = play_at_random(position);
    if (estimate(position) < 0) position = play_at_random(position);
    for (;; position = play_at_random(position)) {
      const Position before = position;
      position =
          play(rules_, before, std::ranges::min(legal_moves(rules_, before), {}, [&](Move move) {
                 return estimate(play(rules_, before, move));
               }));
      if (position.placements_left() <= kFewestEmpty + kRows + 1) return position;
    }
  }

  std::array<std::vector<Position>, kRows> sample(int games, std::size_t most) {
    std::array<std::vector<Position>, kRows> kept;
    std::array<std::uint64_t, kRows> seen{};
    const auto keep_some = [&](const Position& position) {
      const int row = position.placements_left() - kFewestEmpty;
      if (row < 0 || row >= kRows) return;
      const std::uint64_t place = random_() % ++seen[row];
      if (kept[row].size() < most) kept[row].push_back(position);
      if (place < most) kept[row][place] = position;
    };
    const std::array searches = {WideSearch::make({tables_, Side::kBlack, weights_, keep_some}),
                                 WideSearch::make({tables_, Side::kWhite, weights_, keep_some})};
    for (int game = 0; game < games; ++game) {
      const Position position = root();
      if (!final_value(rules_, position))
        searches[static_cast<int>(other(position.side))]->mover_succeeds(position, false);
    }
    fmt::print(stderr, "{} nodes a game\n", (searches[0]->nodes + searches[1]->nodes) / games);
    return kept;
  }

  Example label(WideSearch& search, const Position& position) const {
    const int empties = position.placements_left();
    Example example{.features = Vector::Ones().replicate(1, empties),
                    .succeeds = Eigen::ArrayXf(empties),
                    .cost = Eigen::ArrayXf(empties)};
    float cheapest = 0;
    const auto prove = [&](int index, const LaneBoards<FourLanes>& child, const auto& sets) {
      for (int feature = 0; feature < kPromiseFeatures; ++feature)
        example.features(feature, index) = static_cast<float>(std::popcount(sets[feature][0]));
      const Bitboard covered = kAllPoints ^ (child.own[0] | child.enemy[0] | child.empty[0]);
      search.nodes = search.look_ups = 0;
      const bool succeeds = !search.mover_succeeds(
          {child.own[0], child.enemy[0], covered, other(position.side)}, false);
      example.succeeds[index] = succeeds ? 1 : 0;
      example.cost[index] = static_cast<float>(1 + search.nodes + 5 * search.look_ups);
      if (succeeds && (cheapest == 0 || example.cost[index] < cheapest))
        cheapest = example.cost[index];
    };
    LaneBoards<FourLanes> from{};
    from.own[0] = position.own, from.enemy[0] = position.enemy, from.empty[0] = position.empty();
    LaneChooser<FourLanes>(rules_.choices(), weights_).for_each_candidate(from, empties, prove);
    // After a failure all the moves are looked at, and the one found is not the cheapest.
    example.cost += (1 - example.succeeds) * 2.5F * cheapest;
    return example;
  }

  // Adam, on the expected cost of a soft choice, and on the log loss of the choice's promise.
  PromiseWeights::Row fit(const std::vector<Example>& examples, int features) {
    constexpr int kSteps = 3000;
    constexpr int kBatch = 128;
    constexpr float kSharpness = 2;
    PromiseWeights::Row fitted{};
    Vector mean = Vector::Zero();
    float mean_cost = 0;
    for (const Example& example : examples) {
      mean += example.features.rowwise().mean() / static_cast<float>(examples.size());
      mean_cost += example.cost.minCoeff() / static_cast<float>(examples.size());
    }
    mean[kPromiseFeatures] = 0;
    Vector weights = Vector::Zero();  // for features less their means, which learn faster
    Vector used = Vector::Ones();
    used.segment(features, kPromiseFeatures - features).setZero();
    Vector drift = Vector::Zero();
    Vector spread = Vector::Zero();
    for (int step = 0; step < kSteps; ++step) {
      Vector slope = Vector::Zero();
      for (int i = 0; i < kBatch; ++i) {
        const Example& example = examples[random_() % examples.size()];
        const Eigen::ArrayXf promise =
            example.features.transpose().lazyProduct(weights).array() - mean.dot(weights);
        Eigen::ArrayXf share = (kSharpness * (promise - promise.maxCoeff())).exp();
        share /= share.sum();
        Eigen::ArrayXf pull = (share + 0.1F / static_cast<float>(promise.size())) *
                              (1 / (1 + (-promise).exp()) - example.succeeds);
        if (example.succeeds.any())
          pull += kSharpness * share * (example.cost - (share * example.cost).sum()) /
                  std::sqrt(mean_cost * example.cost.mean());
        slope += example.features.lazyProduct(pull.matrix()) - mean * pull.sum();
      }
      drift += 0.1F * (slope.cwiseProduct(used) - drift);
      spread += (slope.cwiseAbs2() - spread) / std::min(step + 1, 300);
      const float rate = 0.03F * static_cast<float>(kSteps - step) / kSteps;
      weights.array() -= rate * drift.array() / (spread.array().sqrt() + 1e-3F);
    }
    for (int feature = 0; feature < kPromiseFeatures; ++feature)
      fitted.per_feature[feature] = static_cast<int>(std::lround(kUnit * weights[feature]));
    fitted.bias =
        static_cast<int>(std::lround(kUnit * (weights[kPromiseFeatures] - mean.dot(weights))));
    return fitted;
  }

  const Tablebase& tables_;
  const Rules& rules_;
  const Network& network_;
  PromiseWeights weights_;
  Random random_{1};
};

}  // namespace
}  // namespace kiansom::xingshen

int main(int count, char** arguments) try {
  using namespace kiansom::xingshen;
  if (count != 3 && count != 4)
    throw std::invalid_argument("usage: train_promise RULES TABLES [WEIGHTS]");
  const Tablebase tables(load_rules(arguments[1]), arguments[2]);
  const auto network = count == 4 ? Network::read(arguments[3]) : nullptr;
  Trainer trainer(tables, network_for(tables.rules(), network.get()));
  for (int round = 0; round < 2; ++round) trainer.round(3000, 40'000);
  for (const PromiseWeights::Ply& ply : trainer.weights().plies) {
    for (const PromiseWeights::Row& row : {ply.quick, ply.full})
      fmt::print("{} {}\n", row.bias, fmt::join(row.per_feature, " "));
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
