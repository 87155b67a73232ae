#include "search/shuanglu/deep_learner.h"

#include <algorithm>
#include <vector>

#include "search/common/control.h"
#include "search/common/random.h"
#include "search/shuanglu/adam.h"

namespace kiansom::shuanglu {
namespace {

// A batch is always cut into as many shards, so its sums do not depend on the threads.
constexpr std::size_t kShards = 2;
constexpr int kGroup = 64;  // lessons that pass through the layers together
constexpr std::uint64_t kDeepWarmUpSteps = 200;
constexpr double kFirstSpread = 0.12;  // of random weights
constexpr double kSecondSpread = 0.08;
// Plays are chosen by equity, so its error counts beside those of the single chances.
constexpr float kEquityWeight = 3;
constexpr float kMostEquityError = 0.25F;

template <std::size_t rows, std::size_t columns>
using Matrix = std::array<std::array<float, columns>, rows>;

// Every sum here runs down a lane, so the width of the vectors changes nothing but the speed.
struct Width256 {
  using Vector = FloatLanes;
  static constexpr int kLanes = 8;
  static constexpr int kTile = 2;  // vectors across, of the four rows that stay in registers
};
struct Width512 {
  using Vector [[gnu::vector_size(64), gnu::aligned(4), gnu::may_alias]] = float;
  static constexpr int kLanes = 16;
  static constexpr int kTile = 4;
};

template <typename Function>
#ifdef __x86_64__
[[gnu::target("avx2,fma,bmi,bmi2,popcnt,lzcnt,avx512f,avx512vl,avx512bw,avx512dq"), gnu::flatten]]
#endif
void run_with_avx512(Function function) {
  function(Width512{});
}

template <typename Function>
void run_at_best_width(Function function) {
  if (has_avx512()) return run_with_avx512(function);
  run_with_best_isa([&] { function(Width256{}); });
}

template <typename Width>
auto* vectors_at(float& first) {
  return reinterpret_cast<typename Width::Vector*>(&first);
}
template <typename Width>
auto* vectors_at(const float& first) {
  return reinterpret_cast<const typename Width::Vector*>(&first);
}

// To each of the `rows` of `sum`, adds factor(row, k) times terms[k] for every k under `count`.
template <typename Width, std::size_t columns, typename Factor>
void add_product(std::array<float, columns>* sum, int rows, Factor factor,
                 const std::array<float, columns>* terms, int count) {
  constexpr int kRowsAtOnce = 4;
  constexpr int kTermsAtOnce = 128;  // a strip of so many stays in the nearest cache
  constexpr int kTile = Width::kTile;
  for (int begin = 0; begin < count; begin += kTermsAtOnce) {
    const int end = std::min(begin + kTermsAtOnce, count);
    for (std::size_t column = 0; column < columns; column += kTile * Width::kLanes) {
      for (int row = 0; row < rows; row += kRowsAtOnce) {
        typename Width::Vector tile[kRowsAtOnce][kTile];
        for (int r = 0; r < kRowsAtOnce; ++r) {
          for (int v = 0; v < kTile; ++v) tile[r][v] = vectors_at<Width>(sum[row + r][column])[v];
        }
        for (int k = begin; k < end; ++k) {
          for (int r = 0; r < kRowsAtOnce; ++r) {
            const float times = factor(row + r, k);
            for (int v = 0; v < kTile; ++v) {
              tile[r][v] += times * vectors_at<Width>(terms[k][column])[v];
            }
          }
        }
        for (int r = 0; r < kRowsAtOnce; ++r) {
          for (int v = 0; v < kTile; ++v) vectors_at<Width>(sum[row + r][column])[v] = tile[r][v];
        }
      }
    }
  }
}

float first_scale(int row) { return row < kRows ? kDeepSumScale : kDeepMeasureWeightScale; }

}  // namespace

// The gradient of a share of a batch.
class DeepDescent::Shard {
 public:
  DeepParameters gradient;

  template <typename Width>
  void add(const Rules& rules, const DeepParameters& weights,
           std::span<const Lesson* const> lessons) {
    for (int i = 0; i < kDeepWide; ++i) {
      for (int j = 0; j < kDeepNarrow; ++j) second_by_unit_[j][i] = weights.second[i][j];
    }
    for (std::size_t first = 0; first < lessons.size(); first += kGroup) {
      const auto group =
          lessons.subspan(first, std::min<std::size_t>(kGroup, lessons.size() - first));
      inputs_.clear();
      for (const Lesson* lesson : group) inputs_.emplace_back(rules, lesson->position);
      inputs_.resize(kGroup, inputs_.front());  // the spare ones get no error
      forward<Width>(weights);
      narrow_error_ = {};
      for (std::size_t n = 0; n < group.size(); ++n) add_last(rules, weights, group[n]->target, n);
      backward<Width>();
    }
  }

 private:
  static constexpr int kStrip = 8;  // vectors that fit in registers

  template <typename Width>
  void forward(const DeepParameters& weights) {
    for (int column = 0; column < kDeepWide; column += kStrip * Width::kLanes) {
      for (int n = 0; n < kGroup; ++n) {
        typename Width::Vector sums[kStrip] = {};
        for (const Row row : inputs_[n].active.rows()) {
          for (int v = 0; v < kStrip; ++v)
            sums[v] += vectors_at<Width>(weights.first[row][column])[v];
        }
        for (int v = 0; v < kStrip; ++v) vectors_at<Width>(wide_sums_[n][column])[v] = sums[v];
      }
    }
    const auto measure = [&](int n, int k) { return inputs_[n].measures[k]; };
    add_product<Width>(wide_sums_.data(), kGroup, measure, &weights.first[kRows], kMeasures);
    for (int n = 0; n < kGroup; ++n) {
      for (int i = 0; i < kDeepWide; ++i) {
        const float root = above_zero(wide_sums_[n][i]);
        wide_[n][i] = root < kDeepLimit ? root * root : kDeepLimit * kDeepLimit;
      }
    }
    narrow_sums_.fill(weights.second_bias);
    const auto unit = [&](int n, int i) { return wide_[n][i]; };
    add_product<Width>(narrow_sums_.data(), kGroup, unit, weights.second.data(), kDeepWide);
  }

  // Cross-entropy on the chances and squared error on the stakes both make an output's gradient
  // its error.
  void add_last(const Rules& rules, const DeepParameters& weights, const Outputs& target,
                std::size_t n) {
    std::array<float, kDeepNarrow> roots;
    std::array<float, kDeepNarrow> units;
    for (int j = 0; j < kDeepNarrow; ++j) {
      roots[j] = above_zero(narrow_sums_[n][j]);
      units[j] = roots[j] * roots[j];
    }
    const Outputs outputs = weights.last.apply(units);
    Outputs error;
    *lanes(error) = *lanes(outputs) - *lanes(target);
    Outputs stakes{};
    for (int k = 0; k < kStakesOutput; ++k) {
      stakes[k] = stakes_per_output(rules)[k] / static_cast<float>(std::max(rules.stakes.win, 1));
      stakes[kOutputsPerSide + k] = -stakes[k];
    }
    const float equity_error = std::clamp(dot(error, stakes), -kMostEquityError, kMostEquityError);
    *lanes(error) +=
        kEquityWeight * equity_error * *lanes(stakes) * *lanes(outputs) * (1 - *lanes(outputs));

    add_scaled(gradient.last.bias, error, 1);
    for (int j = 0; j < kDeepNarrow; ++j) {
      add_scaled(gradient.last.weights[j], error, units[j]);
      narrow_error_[n][j] = 2 * roots[j] * dot(weights.last.weights[j], error);
    }
    add_scaled(gradient.second_bias, narrow_error_[n], 1);
  }

  template <typename Width>
  void backward() {
    const auto unit = [&](int i, int n) { return wide_[n][i]; };
    add_product<Width>(gradient.second.data(), kDeepWide, unit, narrow_error_.data(), kGroup);
    auto& wide_error = wide_;  // the units have served their turn
    wide_error = {};
    const auto error = [&](int n, int j) { return narrow_error_[n][j]; };
    add_product<Width>(wide_error.data(), kGroup, error, second_by_unit_.data(), kDeepNarrow);
    for (int n = 0; n < kGroup; ++n) {
      for (int i = 0; i < kDeepWide; ++i) {
        const float root = above_zero(wide_sums_[n][i]);
        wide_error[n][i] *= root < kDeepLimit ? 2 * root : 0;
      }
    }
    const auto measure = [&](int k, int n) { return inputs_[n].measures[k]; };
    add_product<Width>(&gradient.first[kRows], kMeasures, measure, wide_error.data(), kGroup);
    for (int column = 0; column < kDeepWide; column += kStrip * Width::kLanes) {
      for (int n = 0; n < kGroup; ++n) {
        typename Width::Vector errors[kStrip];
        for (int v = 0; v < kStrip; ++v) errors[v] = vectors_at<Width>(wide_error[n][column])[v];
        for (const Row row : inputs_[n].active.rows()) {
          for (int v = 0; v < kStrip; ++v)
            vectors_at<Width>(gradient.first[row][column])[v] += errors[v];
        }
      }
    }
  }

  alignas(64) Matrix<kDeepNarrow, kDeepWide> second_by_unit_{};
  Matrix<kGroup, kDeepWide> wide_sums_{};
  Matrix<kGroup, kDeepWide> wide_{};
  Matrix<kGroup, kDeepNarrow> narrow_sums_{};
  Matrix<kGroup, kDeepNarrow> narrow_error_{};
  std::vector<DeepInputs> inputs_;
};

void DeepLearner::randomise(std::uint64_t seed) {
  Random random(seed, 1);
  fill_randomly(weights.first, kFirstSpread, random);
  fill_randomly(weights.second, kSecondSpread, random);
  fill_randomly(weights.last.weights, kSecondSpread, random);
}

void DeepLearner::start_from(const DeepNetwork& network) {
  const auto weight = [](std::int16_t integer, float scale) {
    return std::clamp(static_cast<float>(integer) / scale, -kDeepLimit, kDeepLimit);
  };
  for (int i = 0; i < kDeepWide; ++i) {
    for (int row = 0; row < kRows + kMeasures; ++row) {
      weights.first[row][i] = weight(network.first[row][i], first_scale(row));
    }
    for (int j = 0; j < kDeepNarrow; ++j) {
      weights.second[i][j] = weight(network.second[i / 2][2 * j + i % 2], kDeepSecondScale);
    }
  }
  weights.second_bias = network.second_bias;
  weights.last = network.last;
}

void DeepLearner::revive_idle_units(std::uint64_t seed) {
  constexpr float kIdleEnergy = 1e-7F;
  constexpr float kWakingBias = 0.5F;
  if (steps < kDeepWarmUpSteps) return;
  Random random(seed);
  const auto within = [&](double spread) {
    return static_cast<float>(spread * (2 * random.uniform() - 1));
  };
  for (int i = 0; i < kDeepWide; ++i) {
    if (std::ranges::max(energy.second[i]) > kIdleEnergy) continue;
    for (auto& row : weights.first) row[i] = within(kFirstSpread);
    weights.second[i] = {};
  }
  for (int j = 0; j < kDeepNarrow; ++j) {
    if (std::ranges::max(energy.last.weights[j]) > kIdleEnergy) continue;
    for (auto& row : weights.second) row[j] = within(kSecondSpread);
    weights.second_bias[j] = kWakingBias;
    weights.last.weights[j] = {};
  }
}

void DeepLearner::quantise(DeepNetwork& network) const {
  for (int i = 0; i < kDeepWide; ++i) {
    for (int row = 0; row < kRows + kMeasures; ++row) {
      network.first[row][i] = to_integer(weights.first[row][i], first_scale(row));
    }
    for (int j = 0; j < kDeepNarrow; ++j) {
      network.second[i / 2][2 * j + i % 2] = to_integer(weights.second[i][j], kDeepSecondScale);
    }
  }
  network.second_bias = weights.second_bias;
  network.last = weights.last;
}

DeepDescent::DeepDescent(const Rules& rules) : rules_(&rules), shards_(kShards) {}

DeepDescent::~DeepDescent() = default;

void DeepDescent::learn(DeepLearner& learner, std::span<const Lesson* const> batch, float rate) {
  parallel_for(kShards, [&](std::size_t part) {
    const std::size_t begin = batch.size() * part / kShards;
    const auto share = batch.subspan(begin, batch.size() * (part + 1) / kShards - begin);
    run_at_best_width([&]<typename Width>(Width) {
      shards_[part].template add<Width>(*rules_, learner.weights, share);
    });
  });
  const float warmth =
      static_cast<float>(std::min(++learner.steps, kDeepWarmUpSteps)) / kDeepWarmUpSteps;
  const Adam adam{.energy_kept = 0.99F, .limit = kDeepLimit, .rate = rate * warmth};
  const auto descend = [&](auto& weight, auto& momentum, auto& energy, auto& slope, auto& more) {
    add_scaled(slope, more, 1);
    more = {};
    adam(weight, momentum, energy, slope);
  };
  parallel_for(kShards, [&](std::size_t part) {
    run_at_best_width([&](auto /*width*/) {
      static_assert(kShards == 2);
      for_each_run(descend, part, kShards, learner.weights, learner.momentum, learner.energy,
                   shards_[0].gradient, shards_[1].gradient);
    });
  });
}

}  // namespace kiansom::shuanglu
