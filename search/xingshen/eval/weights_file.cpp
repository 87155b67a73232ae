#include "search/xingshen/eval/weights_file.h"

#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/rule_file.h"
#include "search/common/packing.h"

namespace kiansom::xingshen {
namespace {

constexpr std::uint32_t kWeightsFormat = 2;
constexpr std::size_t kMaxWeightsBytes = 8 << 20;

struct WeightsHeader {
  std::array<char, 12> magic = {'K', 'i', 'a', 'n', 's', 'o', 'm', 'E', 'v', 'a', 'l', '\n'};
  std::uint32_t format = kWeightsFormat;
  std::uint32_t group = 0;
};

// Small numbers of either sign get small codes, so that the high bytes are nearly all zero.
std::uint16_t zigzag(std::int16_t value) {
  return static_cast<std::uint16_t>(value < 0 ? -2 * value - 1 : 2 * value);
}
std::int16_t unzigzag(int code) { return static_cast<std::int16_t>(code >> 1 ^ -(code & 1)); }

// The first `outputs` of them are output rows. Nothing if the frame is damaged.
std::optional<std::vector<Weights::Row>> unpack_rows(std::string_view frame, std::size_t outputs,
                                                     std::size_t others, std::size_t width) {
  const std::size_t values = (outputs + others) * width;
  std::vector<std::uint8_t> raw(2 * values);
  if (!unpack_frame(frame, std::as_writable_bytes(std::span(raw)))) return std::nullopt;
  std::vector<Weights::Row> rows(outputs + others);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    int largest_code = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const int code = raw[row * width + i] | raw[values + row * width + i] << 8;
      largest_code = std::max(largest_code, code);
      rows[row][i] = unzigzag(code);
    }
    if (largest_code > 2 * (row < outputs ? Weights::kLargestOutput : Weights::kLargestInRow))
      return std::nullopt;
  }
  return rows;
}

std::optional<Weights> unpack_format_2(std::string_view frame, SymmetryGroup group) {
  auto rows =
      unpack_rows(frame, Features::kStages, Features::of(group).distinct_rows(), Weights::kWidth);
  if (!rows) return std::nullopt;
  Weights weights{.group = group, .rows = *std::move(rows)};
  std::copy_n(weights.rows.begin(), Features::kStages, weights.outputs.begin());
  weights.rows.erase(weights.rows.begin(), weights.rows.begin() + Features::kStages);
  return weights;
}

// It had narrower and fewer rows, and a stage for every four placements. With zeros for what it
// lacked, every score stays exactly as it was.
std::optional<Weights> unpack_format_1(std::string_view frame, SymmetryGroup group) {
  constexpr std::size_t kWidth = 16;
  constexpr std::size_t kStages = 16;
  const std::vector<std::optional<std::uint32_t>> old = Features::of(group).rows_of_format_1();
  const auto rows = unpack_rows(frame, kStages, std::ranges::max(old).value_or(0) + 1, kWidth);
  if (!rows) return std::nullopt;
  Weights weights{.group = group};
  for (int stage = 0; stage < Features::kStages; ++stage)
    weights.outputs[stage] = (*rows)[stage <= kPoints ? (stage + 3) / 4 : stage - kPoints + 6];
  for (const std::optional<std::uint32_t> row : old)
    weights.rows.push_back(row ? (*rows)[kStages + *row] : Weights::Row{});
  return weights;
}

// A change of captures alters the game most, and the full board least.
int difference(const RuleChoices& a, const RuleChoices& b) {
  return 2 * (std::popcount(a.tan ^ b.tan) + std::popcount(a.thoa ^ b.thoa) +
              std::popcount(a.kong ^ b.kong)) +
         (a.first_slider != b.first_slider ? 4 : 0) + (a.full_board != b.full_board ? 1 : 0);
}

// A house rule that turns the result needs weights of its own, and its file lies beside them.
const std::vector<Rules>& trained_rules() {
  static const std::vector<Rules> all = [] {
    std::vector<Rules> rules = builtin_rules();
    for (const BuiltinFile& file : builtin_files("xingshen/weights/", ".toml"))
      rules.push_back(parse_rules(file.bytes, file.stem()));
    return rules;
  }();
  return all;
}

// Weights that know fewer symmetries than the rules would tell twin positions apart.
const Rules& nearest_of(const std::vector<Rules>& candidates, const Rules& rules,
                        bool same_symmetries = false) {
  return *std::ranges::min_element(candidates, {}, [&](const Rules& it) {
    return std::pair(same_symmetries ? it.symmetries() != rules.symmetries()
                                     : it.symmetries() > rules.symmetries(),
                     difference(it.choices(), rules.choices()));
  });
}

}  // namespace

std::string weights_bytes(const Weights& weights) {
  std::string low;
  std::string high;
  const auto add = [&](const Weights::Row& row) {
    for (const std::int16_t value : row) {
      low += static_cast<char>(zigzag(value) & 0xFF);
      high += static_cast<char>(zigzag(value) >> 8);
    }
  };
  std::ranges::for_each(weights.outputs, add);
  std::ranges::for_each(weights.rows, add);

  const WeightsHeader header{.group = static_cast<std::uint32_t>(weights.group)};
  return std::string(bytes_of(header)) + checksummed_frame(low + high, 3);
}

Weights parse_weights(std::string_view bytes, std::string_view origin) {
  const WeightsHeader header = bytes.size() < sizeof(WeightsHeader)
                                   ? WeightsHeader{.magic = {}}
                                   : record_at<WeightsHeader>(bytes);
  if (header.magic != WeightsHeader().magic)
    throw bad_input("{file} holds no 行參 weights", origin);
  if (header.format < 1 || header.format > kWeightsFormat) {
    throw bad_input("{file} has format {format}, and this release reads {latest}", origin,
                    header.format, kWeightsFormat);
  }
  const auto check = [&](bool sound) {
    if (!sound) throw bad_input("the weights in {file} are damaged", origin);
  };
  check(header.group <= static_cast<std::uint32_t>(SymmetryGroup::kHalfTurns));

  const auto group = static_cast<SymmetryGroup>(header.group);
  const std::string_view frame = bytes.substr(sizeof header);
  std::optional<Weights> weights =
      header.format == 1 ? unpack_format_1(frame, group) : unpack_format_2(frame, group);
  check(weights.has_value());
  return *std::move(weights);
}

Weights read_weights(const std::filesystem::path& path) {
  return parse_weights(read_file(path, kMaxWeightsBytes), path.string());
}

const Rules& nearest_builtin_rules(const Rules& rules) {
  return nearest_of(builtin_rules(), rules);
}

const Rules& nearest_trained_rules(const Rules& rules) {
  return nearest_of(trained_rules(), rules);
}

std::optional<Message> borrowed_weights_remark(const Rules& rules) {
  const Rules& lender = nearest_trained_rules(rules);
  if (lender.signature() == rules.signature()) return std::nullopt;
  return clauses({phrase("these rules have no weights of their own, so the estimates borrow those "
                         "of {rules} and may favour the wrong side",
                         rules_words(lender)),
                  Message(NextStep::kTrainXingshen)});
}

Weights builtin_weights(const Rules& rules) {
  const std::string path =
      fmt::format("xingshen/weights/{}.weights", nearest_trained_rules(rules).name());
  return parse_weights(builtin_file(path).value_or(""), path);
}

Weights weights_to_train_from(const Rules& rules) {
  return builtin_weights(nearest_of(trained_rules(), rules, true));
}

}  // namespace kiansom::xingshen
