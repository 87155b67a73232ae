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
constexpr std::uint64_t kFormatVersion = 1;
constexpr std::size_t kMaxFileBytes = 8 << 20;
// Where a weights file keeps its fingerprint.
constexpr std::size_t kFingerprintOffset = kWeightsMagic.size() + sizeof(kFormatVersion);

std::uint64_t checksum(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

// Without the padding that alignment adds after the last layer of a Network or of Parameters.
template <typename Field>
std::string_view stored_bytes(const Field& field) {
  if constexpr (requires { field.last; }) {
    return bytes_of(field).substr(0, offsetof(Field, last) + sizeof(field.last));
  }
  return bytes_of(field);
}

template <typename... Fields>
std::string pack(std::string_view magic, const Fields&... fields) {
  std::string bytes(magic);
  bytes += bytes_of(kFormatVersion);
  ((bytes += stored_bytes(fields)), ...);
  return bytes += bytes_of(checksum(bytes));
}

template <typename... Fields>
void unpack(std::string_view bytes, std::string_view magic, std::string_view origin,
            const Message& kind, Fields&... fields) {
  if (!bytes.starts_with(magic)) throw bad_input("{file} is not a {kind} of 双陆", origin, kind);
  std::string_view rest = bytes.substr(magic.size());
  const auto take = [&](auto& field) {
    const std::size_t size = stored_bytes(field).size();
    if (rest.size() < size) throw bad_input("{file} is cut short", origin);
    std::memcpy(static_cast<void*>(&field), rest.data(), size);
    rest.remove_prefix(size);
  };
  std::uint64_t version = 0;
  take(version);
  if (version != kFormatVersion) {
    throw bad_input("{file} is a {kind} of version {version}; this program reads version {known}",
                    origin, kind, version, kFormatVersion);
  }
  (take(fields), ...);
  if (rest != bytes_of(checksum(bytes.substr(0, bytes.size() - rest.size())))) {
    throw bad_input("{file} is damaged: its checksum is wrong", origin);
  }
}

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

}  // namespace

std::string encode_weights(const Weights& weights) {
  return pack(kWeightsMagic, weights.fingerprint, weights.games, *weights.network);
}

Weights decode_weights(std::string_view bytes, std::string_view origin) {
  const auto network = std::make_shared<Network>();
  Weights weights{.network = network};
  unpack(bytes, kWeightsMagic, origin, phrase("weights file"), weights.fingerprint, weights.games,
         *network);
  check_range(network->second_bias, -kWeightLimit, kWeightLimit, origin);
  check_range(network->last, -kWeightLimit, kWeightLimit, origin);
  return weights;
}

Weights read_weights(const std::filesystem::path& path) {
  return decode_weights(read_file(path, kMaxFileBytes), path.string());
}

Weights builtin_weights(const Rules& rules) {
  const std::uint64_t fingerprint = rules.fingerprint();
  for (const BuiltinFile& file : builtin_files("shuanglu/weights/", ".weights")) {
    if (file.bytes.substr(kFingerprintOffset).starts_with(bytes_of(fingerprint))) {
      return decode_weights(builtin_file(file.path).value(), file.path);
    }
  }
  return {};
}

Weights builtin_option_weights(const Rules& rules) {
  if (rules.chosen_options.empty()) return {};
  const std::string path =
      fmt::format("shuanglu/weights/{}.{}.weights", rules.id, rules.chosen_options.front());
  const auto bytes = builtin_file(path);
  return bytes ? decode_weights(*bytes, path) : Weights{};
}

std::string encode_checkpoint(const Checkpoint& checkpoint) {
  const auto& [weights, momentum, energy, steps] = *checkpoint.learner;
  return pack(kCheckpointMagic, checkpoint.progress, steps, weights, momentum, energy);
}

Checkpoint read_checkpoint(const std::filesystem::path& path) {
  constexpr float kHuge = 1e30F;
  const std::string origin = path.string();
  Checkpoint checkpoint{.learner = std::make_unique<Learner>()};
  auto& [weights, momentum, energy, steps] = *checkpoint.learner;
  unpack(read_file(path, kMaxFileBytes), kCheckpointMagic, origin, phrase("training checkpoint"),
         checkpoint.progress, steps, weights, momentum, energy);
  check_range(weights, -kWeightLimit, kWeightLimit, origin);
  check_range(momentum, -kHuge, kHuge, origin);
  check_range(energy, 0, kHuge, origin);
  check_range(static_cast<float>(checkpoint.progress.rate), 0, 1, origin);
  check_range(static_cast<float>(checkpoint.progress.sparsity), 0, 1, origin);
  return checkpoint;
}

}  // namespace kiansom::shuanglu
