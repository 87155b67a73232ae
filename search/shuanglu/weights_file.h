// Trained networks and training checkpoints on disk. Both are a header, the data as it lies in
// memory (little-endian), and a checksum.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "search/shuanglu/deep_learner.h"
#include "search/shuanglu/learner.h"
#include "search/shuanglu/network.h"

namespace kiansom::shuanglu {

struct Weights {
  std::uint64_t fingerprint = 0;  // of the Rules that it was trained for
  std::uint64_t games = 0;        // of self-play under those rules
  std::shared_ptr<const Network> network;
};

// All that a weights file holds.
struct Networks {
  Weights quick;
  std::shared_ptr<const DeepNetwork> deep;  // null if only the quick one was trained
};

std::string encode_networks(const Networks& networks);
// Throws an InputError that names `origin` for a damaged file, or one of a later version.
Networks decode_networks(std::string_view bytes, std::string_view origin);
Networks read_networks(const std::filesystem::path& path);

// The built-in networks trained for exactly these rules; both are null when there are none.
Networks builtin_networks(const Rules& rules);
// Those of the built-in game with this id under the first of its chosen options, if it has any.
Networks builtin_option_networks(const Rules& rules);

// The same for the quick network alone.
std::string encode_weights(const Weights& weights);
Weights decode_weights(std::string_view bytes, std::string_view origin);
Weights read_weights(const std::filesystem::path& path);
Weights builtin_weights(const Rules& rules);

// A training run part way through.
struct Checkpoint {
  struct Progress {
    std::uint64_t fingerprint = 0;
    std::uint64_t seed = 0;
    std::uint64_t games_planned = 0;
    std::uint64_t games_done = 0;
    std::uint64_t games_before = 0;  // under the same rules, by the weights that it began from
    double rate = 0;                 // the learning rate at the start
    double sparsity = 0;
    std::uint64_t every_throw = 0;
  };
  Progress progress;
  std::unique_ptr<Learner> learner;
};

// All that a checkpoint file holds.
struct TrainingRun {
  Checkpoint quick;
  std::unique_ptr<DeepLearner> deep;  // null if only the quick network is being trained
};

std::string encode_training_run(const TrainingRun& run);
TrainingRun read_training_run(const std::filesystem::path& path);

// The same for the quick network alone.
std::string encode_checkpoint(const Checkpoint& checkpoint);
Checkpoint read_checkpoint(const std::filesystem::path& path);

}  // namespace kiansom::shuanglu
