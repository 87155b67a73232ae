// Tells what a file is, once it has been refused as something else.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/common/message.h"

namespace kiansom::cli {

enum class WantedFile : std::uint8_t {
  kRecord,  // of 行參, as are the rules
  kRules,
  kShuangluGame,
  kShuangluRecord,
  kShuangluPlayer  // a mix, or weights
};

// Those are told by their first bytes, and are no text.
bool is_our_binary_file(std::string_view bytes);

// "this is a record of 双陆; 'kiansom shuanglu review' reads it". Nothing for a text that looks
// like what was wanted, or like nothing known.
std::optional<Message> what_else_it_is(std::string_view text, WantedFile wanted);

}  // namespace kiansom::cli
