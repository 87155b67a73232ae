// Weights as files, and the ones that are built in.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/common/message.h"
#include "search/xingshen/eval/weights.h"

namespace kiansom::xingshen {

std::string weights_bytes(const Weights& weights);

// These throw InputError. `origin` names the bytes in its message.
Weights parse_weights(std::string_view bytes, std::string_view origin);
Weights read_weights(const std::filesystem::path& path);

// The built-in rule set that differs least, among those with every symmetry that `rules` have.
const Rules& nearest_builtin_rules(const Rules& rules);

// The same, among those and the house rules that have weights built in.
const Rules& nearest_trained_rules(const Rules& rules);
// Nothing if the built-in weights were trained for rules that play like these.
std::optional<Message> borrowed_weights_remark(const Rules& rules);

// The weights of nearest_trained_rules.
Weights builtin_weights(const Rules& rules);
// Those of the nearest with exactly the same symmetries, which training needs.
Weights weights_to_train_from(const Rules& rules);

}  // namespace kiansom::xingshen
