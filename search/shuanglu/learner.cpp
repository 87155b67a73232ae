#include "search/shuanglu/learner.h"

#include <algorithm>

#include "engine/common/cpu.h"
#include "search/common/random.h"
#include "search/shuanglu/adam.h"

namespace kiansom::shuanglu {
namespace {

constexpr std::uint64_t kWarmUpSteps = 1000;

template <std::size_t size>
using Floats = std::array<float, size>;

Floats<kWide> sum_rows(const Parameters& weights, std::span<const Row> rows) {
  constexpr int kBlock = 8;  // vectors that fit in registers
  Floats<kWide> sums;
  for (int first = 0; first < kWide / kFloatLanes; first += kBlock) {
    FloatLanes block[kBlock] = {};
    for (const Row row : rows) {
      for (int r = 0; r < kBlock; ++r) block[r] += lanes(weights.first[row])[first + r];
    }
    for (int r = 0; r < kBlock; ++r) lanes(sums)[first + r] = block[r];
  }
  return sums;
}

// Adds one sample's gradient. Cross-entropy on the chances and squared error on the stakes both
// make an output's gradient its error.
void add_gradient(const Parameters& weights, const Sample& sample, float sparsity,
                  Parameters& gradient) {
  alignas(64) const Floats<kWide> wide = sum_rows(weights, sample.inputs.rows());
  std::array<std::uint8_t, kWide> indices;
  std::size_t count = 0;
#pragma GCC unroll 8
  for (int i = 0; i < kWide; ++i) {
    indices[count] = static_cast<std::uint8_t>(i);
    count += static_cast<std::size_t>(wide[i] > 0);
  }
  const auto active = std::span(indices).first(count);

  constexpr int kNarrowVectors = kNarrow / kFloatLanes;
  FloatLanes sums[kNarrowVectors];
  for (int r = 0; r < kNarrowVectors; ++r) sums[r] = lanes(weights.second_bias)[r];
  for (const int i : active) {
    for (int r = 0; r < kNarrowVectors; ++r) sums[r] += wide[i] * lanes(weights.second[i])[r];
  }
  Floats<kNarrow> narrow;
  for (int r = 0; r < kNarrowVectors; ++r) {
    lanes(narrow)[r] = sums[r] > 0 ? sums[r] : kLeak * sums[r];
  }
  Outputs error = weights.last.apply(narrow);
  add_scaled(error, sample.target, -1);

  add_scaled(gradient.last.bias, error, 1);
  Floats<kNarrow> narrow_error;
  for (int j = 0; j < kNarrow; ++j) {
    add_scaled(gradient.last.weights[j], error, narrow[j]);
    narrow_error[j] = dot(weights.last.weights[j], error);
  }
  for (int r = 0; r < kNarrowVectors; ++r) {
    lanes(narrow_error)[r] = sums[r] > 0 ? lanes(narrow_error)[r] : kLeak * lanes(narrow_error)[r];
  }
  add_scaled(gradient.second_bias, narrow_error, 1);
  alignas(64) Floats<kWide> wide_error{};
  for (const int i : active) {
    wide_error[i] = dot(weights.second[i], narrow_error) + sparsity;
    add_scaled(gradient.second[i], narrow_error, wide[i]);
  }
  for (const Row row : sample.inputs.rows()) add_scaled(gradient.first[row], wide_error, 1);
}

}  // namespace

void Learner::randomise(std::uint64_t seed) {
  Random random(seed);
  fill_randomly(weights.first, 0.1, random);
  fill_randomly(weights.second, 0.15, random);
  fill_randomly(weights.last.weights, 0.2, random);
}

void Learner::start_from(const Network& network) {
  for (int i = 0; i < kWide; ++i) {
    for (int row = 0; row < kRows; ++row) {
      weights.first[row][i] = static_cast<float>(network.first[row].sums[i]) / kFirstScale;
    }
    for (int j = 0; j < kNarrow; ++j) {
      weights.second[i][j] =
          static_cast<float>(network.second[i / 2][2 * j + i % 2]) / kSecondScale;
    }
  }
  weights.second_bias = network.second_bias;
  weights.last = network.last;
}

void Learner::revive_idle_units(std::span<const Sample* const> samples, std::uint64_t seed) {
  constexpr std::size_t kSamplesPerWaking = 500;
  std::array<std::size_t, kWide> wakings{};
  for (const Sample* sample : samples) {
    const Floats<kWide> wide = sum_rows(weights, sample->inputs.rows());
    for (int i = 0; i < kWide; ++i) wakings[i] += wide[i] > 0 ? 1 : 0;
  }
  Random random(seed);
  for (int i = 0; i < kWide; ++i) {
    if (wakings[i] * kSamplesPerWaking >= samples.size()) continue;
    for (auto& row : weights.first) row[i] = static_cast<float>(0.2 * random.uniform() - 0.1);
    weights.second[i] = {};
  }
}

void Learner::quantise(Network& network) const {
  for (int row = 0; row < kRows; ++row) {
    for (int i = 0; i < kWide; ++i) {
      network.first[row].sums[i] = to_integer(weights.first[row][i], kFirstScale);
    }
  }
  for (int i = 0; i < kWide; ++i) {
    for (int j = 0; j < kNarrow; ++j) {
      network.second[i / 2][2 * j + i % 2] = to_integer(weights.second[i][j], kSecondScale);
    }
  }
  network.second_bias = weights.second_bias;
  network.last = weights.last;
}

void Learner::learn(std::span<const Sample* const> batch, float rate, float sparsity,
                    Parameters& gradient) {
  // The running means start at zero, which would make the first steps far too long.
  const float warmth = static_cast<float>(std::min(++steps, kWarmUpSteps)) / kWarmUpSteps;
  run_with_best_isa([&] {
    for (const Sample* sample : batch) add_gradient(weights, *sample, sparsity, gradient);
    const Adam adam{.energy_kept = 0.999F, .limit = kWeightLimit, .rate = rate * warmth};
    for_each_run(adam, 0, 1, weights, momentum, energy, gradient);
  });
}

}  // namespace kiansom::shuanglu
