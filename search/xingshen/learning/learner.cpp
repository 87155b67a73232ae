#include "search/xingshen/learning/learner.h"

#include <cmath>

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
      rows_(features_.distinct_rows()) {
  // Units that start alike would stay alike.
  for (Row& row : rows_) {
    for (float& weight : row) weight = static_cast<float>(random.uniform() - 0.3) * 0.02F;
  }
  for (Row& row : outputs_) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = i % 2 == 0 ? 0.5F : -0.5F;
  }
}

Learner::Learner(Rules rules, const Weights& weights) : Learner(std::move(rules), Random()) {
  if (weights.group != rules_.symmetries())
    throw bad_input("those weights were learned for rules with other symmetries");
  for (std::size_t row = 0; row < rows_.size(); ++row)
    widen(weights.rows[row], kRowScale, rows_[row]);
  for (int stage = 0; stage < Features::kStages; ++stage)
    widen(weights.outputs[stage], kOutputScale, outputs_[stage]);
}

inline float Learner::step(const Example& example, float rate) {
  // Output weights take part in every step, and a pattern's row in few.
  constexpr float kOutputRate = 0.02F;
  const Position& position = example.position;
  std::array<Row*, Features::kMostAtOnce> picked;
  std::size_t picked_count = 0;
  features_.for_each(position, Outlook(rules_, position), [&](std::size_t row) {
    picked[picked_count++] = &rows_[features_.distinct_row(row)];
  });
  Row units{};
  for (const Row* row : std::span(picked.data(), picked_count)) {
    for (int i = 0; i < Weights::kWidth; ++i) units[i] += (*row)[i];
  }
  for (float& unit : units) unit = std::clamp(unit, 0.0F, Weights::kLargestSum / kRowScale);

  Row& output = outputs_[Features::stage(position)];
  const int lead = position.own_material() - position.enemy_material();
  float logit = static_cast<float>(Weights::kStone * lead) / kScorePerLogit;
  for (int i = 0; i < Weights::kWidth; ++i) logit += units[i] * units[i] * output[i];
  const float error = example.chance - 1 / (1 + std::exp(-logit));

  // The gradient of the cross-entropy.
  Row change;
  for (int i = 0; i < Weights::kWidth; ++i) {
    change[i] = rate * error * output[i] * 2 * units[i];
    output[i] += kOutputRate * rate * error * units[i] * units[i];
  }
  for (Row* row : std::span(picked.data(), picked_count)) {
    for (int i = 0; i < Weights::kWidth; ++i) (*row)[i] += change[i];
  }
  return error;
}

double Learner::learn(std::span<const Example> examples, float rate) {
  return run_with_best_isa([&] {
    double squares = 0;
    for (const Example& example : examples) {
      const float error = step(example, rate);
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
