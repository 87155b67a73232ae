#include "search/shuanglu/weights_file.h"

#include <xxhash.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <type_traits>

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

template <typename... Fields>
std::string pack(std::string_view magic, const Fields&... fields) {
  std::string bytes(magic);
  bytes += bytes_of(kFormatVersion);
  ((bytes += bytes_of(fields)), ...);
  return bytes += bytes_of(checksum(bytes));
}

template <typename... Fields>
void unpack(std::string_view bytes, std::string_view magic, std::string_view origin,
            const Message& kind, Fields&... fields) {
  if (!bytes.starts_with(magic)) throw bad_input("{file} is not a {kind} of 双陆", origin, kind);
  std::string_view rest = bytes.substr(magic.size());
  const auto take = [&](auto& field) {
    if (rest.size() < sizeof(field)) throw bad_input("{file} is cut short", origin);
    std::memcpy(&field, rest.data(), sizeof(field));
    rest.remove_prefix(sizeof(field));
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
template <typename Value>
void check_range(const Value& value, float least, float most, std::string_view origin) {
  if constexpr (std::is_same_v<Value, float>) {
    if (!(value >= least && value <= most)) {
      throw bad_input("{file} is damaged: a weight is out of range", origin);
    }
  } else if constexpr (std::is_same_v<Value, OutputLayer>) {
    check_range(value.weights, least, most, origin);
    check_range(value.bias, least, most, origin);
  } else if constexpr (std::is_same_v<Value, Parameters>) {
    check_range(value.first, least, most, origin);
    check_range(value.second, least, most, origin);
    check_range(value.second_bias, least, most, origin);
    check_range(value.last, least, most, origin);
  } else {
    for (const auto& item : value) check_range(item, least, most, origin);
  }
}

// The fields of each file, without the padding that alignment adds to their structs.
template <typename Net, typename Visit>
auto with_network_fields(Net& network, Visit visit) {
  return visit(network.first, network.second, network.second_bias, network.last);
}

template <typename Learning, typename Visit>
auto with_learner_fields(Learning& learner, Visit visit) {
  auto& [w, m, e, steps] = learner;
  return visit(steps, w.first, w.second, w.second_bias, w.last, m.first, m.second, m.second_bias,
               m.last, e.first, e.second, e.second_bias, e.last);
}

}  // namespace

std::string encode_weights(const Weights& weights) {
  return with_network_fields(*weights.network, [&](const auto&... fields) {
    return pack(kWeightsMagic, weights.fingerprint, weights.games, fields...);
  });
}

Weights decode_weights(std::string_view bytes, std::string_view origin) {
  const auto network = std::make_shared<Network>();
  Weights weights{.network = network};
  with_network_fields(*network, [&](auto&... fields) {
    unpack(bytes, kWeightsMagic, origin, phrase("weights file"), weights.fingerprint, weights.games,
           fields...);
  });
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
      return decode_weights(file.bytes, file.path);
    }
  }
  return {};
}

std::string encode_checkpoint(const Checkpoint& checkpoint) {
  return with_learner_fields(*checkpoint.learner, [&](const auto&... fields) {
    return pack(kCheckpointMagic, checkpoint.progress, fields...);
  });
}

Checkpoint read_checkpoint(const std::filesystem::path& path) {
  constexpr float kHuge = 1e30F;
  const std::string bytes = read_file(path, kMaxFileBytes);
  const std::string origin = path.string();
  Checkpoint checkpoint{.learner = std::make_unique<Learner>()};
  with_learner_fields(*checkpoint.learner, [&](auto&... fields) {
    unpack(bytes, kCheckpointMagic, origin, phrase("training checkpoint"), checkpoint.progress,
           fields...);
  });
  check_range(checkpoint.learner->weights, -kWeightLimit, kWeightLimit, origin);
  check_range(checkpoint.learner->momentum, -kHuge, kHuge, origin);
  check_range(checkpoint.learner->energy, 0, kHuge, origin);
  check_range(static_cast<float>(checkpoint.progress.rate), 0, 1, origin);
  check_range(static_cast<float>(checkpoint.progress.sparsity), 0, 1, origin);
  return checkpoint;
}

}  // namespace kiansom::shuanglu
