// The deep network in floating point, and gradient descent on it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "search/shuanglu/deep_network.h"

namespace kiansom::shuanglu {

// What a network should say of a position.
struct Lesson {
  Position position;
  Outputs target;
};

// One number for each weight of a DeepNetwork.
struct alignas(64) DeepParameters {
  std::array<std::array<float, kDeepWide>, kRows + kMeasures> first{};
  std::array<std::array<float, kDeepNarrow>, kDeepWide> second{};
  std::array<float, kDeepNarrow> second_bias{};
  LastLayer<kDeepNarrow> last;
};

// Plain data, several megabytes: keep it on the heap.
struct DeepLearner {
  DeepParameters weights;
  DeepParameters momentum;
  DeepParameters energy;
  std::uint64_t steps = 0;
  // In so many games of a run it knows the game less well than the quick network, which leads.
  std::uint64_t games_led = 0;

  void randomise(std::uint64_t seed);
  void start_from(const DeepNetwork& network);
  // A unit that has long been at rest gets no gradient: this starts it afresh, unheard at first.
  void revive_idle_units(std::uint64_t seed);
  void quantise(DeepNetwork& network) const;
};

// The working memory of gradient descent. It uses the threads of the caller's arena.
class DeepDescent {
 public:
  static constexpr std::size_t kBatch = 512;

  explicit DeepDescent(const Rules& rules);
  ~DeepDescent();

  // One step, on up to kBatch lessons.
  void learn(DeepLearner& learner, std::span<const Lesson* const> batch, float rate);

 private:
  class Shard;

  const Rules* rules_;
  std::vector<Shard> shards_;
};

}  // namespace kiansom::shuanglu
