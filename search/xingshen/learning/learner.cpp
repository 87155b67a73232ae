#include "search/xingshen/learning/learner.h"

#include <cmath>
#include <numeric>

#include "engine/common/cpu.h"
#include "engine/common/error.h"

namespace kiansom::xingshen {
namespace {

constexpr float kRowScale = Weights::kRowUnit;
constexpr float kOutputScale = Weights::kOutputUnit * kScorePerLogit;

void widen(const Weights::Row& from, float scale, std::span<float> to) {
  for (std::size_t i = 0; i < from.size(); ++i) to[i] = static_cast<float>(from[i]) / scale;
}

Weights::Row rounded(std::span<const float> from, float scale, long largest) {
  Weights::Row row{};
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = static_cast<std::int16_t>(std::clamp(std::lrint(from[i] * scale), -largest, largest));
  return row;
}

}  // namespace

Learner::Learner(Rules rules, Random random)
    : rules_(std::move(rules)),
      features_(Features::of(rules_.symmetries())),
      rows_(features_.distinct_rows()),
      uses_(rows_.size()),
      paces_(rows_.size()) {
  // Units that start alike would stay alike.
  for (Row& row : rows_) {
    for (float& weight : row) weight = static_cast<float>(random.uniform() - 0.3) * 0.02F;
  }
  std::ranges::fill(Features::retired(std::span(rows_)), Row{});
  for (Row& row : outputs_) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = i % 2 == 0 ? 0.5F : -0.5F;
  }
}

Learner::Learner(Rules rules, const Weights& weights) : Learner(std::move(rules), Random()) {
  if (weights.group != rules_.symmetries())
    throw bad_input("those weights were learned for rules with other symmetries");
  for (std::size_t row = 0; row < rows_.size(); ++row)
    widen(weights.rows[row], kRowScale, rows_[row]);
  std::ranges::fill(Features::retired(std::span(rows_)), Row{});
  for (int stage = 0; stage < Features::kStages; ++stage)
    widen(weights.outputs[stage], kOutputScale, outputs_[stage]);
}

// The rows that an example picks are fetched while the one before it is learned.
inline Learner::Picked Learner::pick(const Position& position) {
  Picked picked;
  const auto add = [&](std::size_t row) {
    const std::uint32_t distinct = picked.rows[picked.count++] = features_.distinct_row(row);
    for (int i = 0; i < Weights::kWidth; i += 16) __builtin_prefetch(&rows_[distinct][i]);
  };
  if (position.phase == Phase::kSlide) {
    features_.for_each_sliding(position, Outlook(rules_, position), add);
  } else {
    features_.for_each_placing(position, add);
  }
  return picked;
}

inline float Learner::step(const Example& example, const Picked& picked, float rate) {
  // Output weights take part in every step, and a pattern's row in few.
  constexpr float kOutputRate = 0.04F;
  const Position& position = example.position;
  Row units{};
  for (const std::uint32_t row : picked.all()) {
    for (int i = 0; i < Weights::kWidth; ++i) units[i] += rows_[row][i];
  }
  for (float& unit : units) unit = std::min(std::max(unit, 0.0F), Weights::kLargestSum / kRowScale);

  Row& output = outputs_[Features::stage(position)];
  const int lead = position.own_material() - position.enemy_material();
  std::array<float, 8> parts{};  // a compiler may not reorder one long sum into vectors
  for (int i = 0; i < Weights::kWidth; i += 8) {
    for (int j = 0; j < 8; ++j) parts[j] += units[i + j] * units[i + j] * output[i + j];
  }
  const float logit = std::accumulate(parts.begin(), parts.end(),
                                      static_cast<float>(Weights::kStone * lead) / kScorePerLogit);
  const float error = example.chance - 1 / (1 + std::exp(-logit));

  // The gradient of the cross-entropy.
  Row change;
  for (int i = 0; i < Weights::kWidth; ++i) {
    change[i] = rate * error * output[i] * 2 * units[i];
    output[i] += kOutputRate * rate * error * units[i] * units[i];
  }
  for (const std::uint32_t row : picked.all()) {
    ++uses_[row];
    const float pace = paces_[row];
    for (int i = 0; i < Weights::kWidth; ++i) rows_[row][i] += pace * change[i];
  }
  return error;
}

double Learner::learn(std::span<const Example> examples, float rate) {
  // A row that is seldom picked takes longer steps, and one that is nearly always picked, shorter.
  constexpr double kLongestPace = 2;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const double share = static_cast<double>(uses_[row] + 1) / static_cast<double>(steps_ + 1000);
    paces_[row] =
        static_cast<float>(std::min(kLongestPace, 1 / std::sqrt(std::sqrt(1000 * share))));
  }
  steps_ += examples.size();
  return run_with_best_isa([&] {
    double squares = 0;
    Picked next = examples.empty() ? Picked() : pick(examples.front().position);
    for (std::size_t i = 0; i < examples.size(); ++i) {
      const Picked picked = next;
      if (i + 1 < examples.size()) next = pick(examples[i + 1].position);
      const float error = step(examples[i], picked, rate);
      squares += error * error;
    }
    return squares / static_cast<double>(examples.size());
  });
}

Weights Learner::weights() const {
  Weights weights{.group = rules_.symmetries()};
  for (const Row& row : rows_)
    weights.rows.push_back(rounded(row, kRowScale, Weights::kLargestInRow));
  for (int stage = 0; stage < Features::kStages; ++stage)
    weights.outputs[stage] = rounded(outputs_[stage], kOutputScale, Weights::kLargestOutput);
  return weights;
}

}  // namespace kiansom::xingshen
