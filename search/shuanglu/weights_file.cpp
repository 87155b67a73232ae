#include "search/shuanglu/weights_file.h"

#include <xxhash.h>

#include <bit>
#include <cstddef>
#include <cstring>

#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "search/common/packing.h"

namespace kiansom::shuanglu {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kWeightsMagic = "KSLWGHTS";
constexpr std::string_view kCheckpointMagic = "KSLCHKPT";
// A file is of the second version only if it has a deep network, which then follows the rest.
constexpr std::uint64_t kQuickVersion = 1;
constexpr std::uint64_t kDeepVersion = 2;
constexpr std::size_t kMaxFileBytes = 8 << 20;
// Where a weights file keeps its fingerprint.
constexpr std::size_t kFingerprintOffset = kWeightsMagic.size() + sizeof(kDeepVersion);

std::uint64_t checksum(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

// Without the padding that alignment adds after the last layer of a network or of its parameters.
template <typename Field>
std::string_view stored_bytes(const Field& field) {
  if constexpr (requires { field.last; }) {
    return bytes_of(field).substr(0, offsetof(Field, last) + sizeof(field.last));
  }
  return bytes_of(field);
}

template <typename... Fields>
std::string pack(std::string_view magic, std::uint64_t version, const Fields&... fields) {
  std::string bytes(magic);
  bytes += bytes_of(version);
  ((bytes += stored_bytes(fields)), ...);
  return bytes += bytes_of(checksum(bytes));
}

class Unpacker {
 public:
  Unpacker(std::string_view bytes, std::string_view magic, std::string_view origin,
           const Message& kind)
      : bytes_(bytes), origin_(origin), taken_(magic.size()) {
    if (!bytes.starts_with(magic)) throw bad_input("{file} is not a {kind} of 双陆", origin, kind);
    take(version_);
    if (version_ != kQuickVersion && version_ != kDeepVersion) {
      throw bad_input("{file} is a {kind} of version {version}; this program reads version {known}",
                      origin, kind, version_, kDeepVersion);
    }
  }

  [[nodiscard]] bool has_deep() const { return version_ == kDeepVersion; }

  template <typename... Fields>
  void take(Fields&... fields) {
    const auto take_one = [&](auto& field) {
      const std::size_t size = stored_bytes(field).size();
      if (bytes_.size() - taken_ < size) throw bad_input("{file} is cut short", origin_);
      std::memcpy(static_cast<void*>(&field), bytes_.data() + taken_, size);
      taken_ += size;
    };
    (take_one(fields), ...);
  }

  void finish() const {
    if (bytes_.substr(taken_) != bytes_of(checksum(bytes_.substr(0, taken_)))) {
      throw bad_input("{file} is damaged: its checksum is wrong", origin_);
    }
  }

 private:
  std::string_view bytes_;
  std::string_view origin_;
  std::size_t taken_;
  std::uint64_t version_ = 0;
};

// Refuses floats that training cannot have written, which would make estimates meaningless.
template <typename Floats>
void check_range(const Floats& floats, float least, float most, std::string_view origin) {
  const std::string_view bytes = stored_bytes(floats);
  for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(float)) {
    if (const auto value = record_at<float>(bytes, offset); !(value >= least && value <= most)) {
      throw bad_input("{file} is damaged: a weight is out of range", origin);
    }
  }
}

template <typename AnyNetwork>
void check_network(const AnyNetwork& network, float limit, std::string_view origin) {
  check_range(network.second_bias, -limit, limit, origin);
  check_range(network.last, -limit, limit, origin);
}

template <typename AnyLearner>
void check_learner(const AnyLearner& learner, float limit, std::string_view origin) {
  constexpr float kHuge = 1e30F;
  check_range(learner.weights, -limit, limit, origin);
  check_range(learner.momentum, -kHuge, kHuge, origin);
  check_range(learner.energy, 0, kHuge, origin);
}

template <typename... DeepFields>
std::string pack_checkpoint(std::uint64_t version, const Checkpoint& checkpoint,
                            const DeepFields&... deep) {
  const auto& [weights, momentum, energy, steps] = *checkpoint.learner;
  return pack(kCheckpointMagic, version, checkpoint.progress, steps, weights, momentum, energy,
              deep...);
}

}  // namespace

std::string encode_networks(const Networks& networks) {
  const auto& [fingerprint, games, quick] = networks.quick;
  if (!networks.deep) return pack(kWeightsMagic, kQuickVersion, fingerprint, games, *quick);
  return pack(kWeightsMagic, kDeepVersion, fingerprint, games, *quick, *networks.deep);
}

Networks decode_networks(std::string_view bytes, std::string_view origin) {
  Unpacker file(bytes, kWeightsMagic, origin, phrase("weights file"));
  const auto quick = std::make_shared<Network>();
  const auto deep = file.has_deep() ? std::make_shared<DeepNetwork>() : nullptr;
  Networks networks{{.network = quick}, deep};
  file.take(networks.quick.fingerprint, networks.quick.games, *quick);
  if (deep) file.take(*deep);
  file.finish();
  check_network(*quick, kWeightLimit, origin);
  if (deep) check_network(*deep, kDeepLimit, origin);
  return networks;
}

Networks read_networks(const std::filesystem::path& path) {
  return decode_networks(read_file(path, kMaxFileBytes), path.string());
}

Networks builtin_networks(const Rules& rules) {
  const std::uint64_t fingerprint = rules.fingerprint();
  for (const BuiltinFile& file : builtin_files("shuanglu/weights/", ".weights")) {
    if (file.bytes.substr(kFingerprintOffset).starts_with(bytes_of(fingerprint))) {
      return decode_networks(builtin_file(file.path).value(), file.path);
    }
  }
  return {};
}

Networks builtin_option_networks(const Rules& rules) {
  if (rules.chosen_options.empty()) return {};
  const std::string path =
      fmt::format("shuanglu/weights/{}.{}.weights", rules.id, rules.chosen_options.front());
  const auto bytes = builtin_file(path);
  return bytes ? decode_networks(*bytes, path) : Networks{};
}

std::string encode_weights(const Weights& weights) { return encode_networks({weights}); }
Weights decode_weights(std::string_view bytes, std::string_view origin) {
  return decode_networks(bytes, origin).quick;
}
Weights read_weights(const std::filesystem::path& path) { return read_networks(path).quick; }
Weights builtin_weights(const Rules& rules) { return builtin_networks(rules).quick; }

std::string encode_training_run(const TrainingRun& run) {
  if (!run.deep) return encode_checkpoint(run.quick);
  const auto& [weights, momentum, energy, steps, games_led] = *run.deep;
  return pack_checkpoint(kDeepVersion, run.quick, steps, games_led, weights, momentum, energy);
}

TrainingRun read_training_run(const std::filesystem::path& path) {
  const std::string origin = path.string();
  const std::string bytes = read_file(path, kMaxFileBytes);
  Unpacker file(bytes, kCheckpointMagic, origin, phrase("training checkpoint"));
  TrainingRun run{{.learner = std::make_unique<Learner>()},
                  file.has_deep() ? std::make_unique<DeepLearner>() : nullptr};
  auto& [progress, quick] = run.quick;
  const auto& deep = run.deep;
  file.take(progress, quick->steps, quick->weights, quick->momentum, quick->energy);
  if (deep) file.take(deep->steps, deep->games_led, deep->weights, deep->momentum, deep->energy);
  file.finish();
  check_learner(*quick, kWeightLimit, origin);
  if (deep) check_learner(*deep, kDeepLimit, origin);
  check_range(static_cast<float>(progress.rate), 0, 1, origin);
  check_range(static_cast<float>(progress.sparsity), 0, 1, origin);
  return run;
}

std::string encode_checkpoint(const Checkpoint& checkpoint) {
  return pack_checkpoint(kQuickVersion, checkpoint);
}
Checkpoint read_checkpoint(const std::filesystem::path& path) {
  return read_training_run(path).quick;
}

}  // namespace kiansom::shuanglu
