// Reads a game's TOML file. docs/sanliujiu.md lists the keys.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/sanliujiu/rules.h"

namespace kiansom::sanliujiu {

inline constexpr int kGameFormat = 1;

// `origin` names the text in error messages. `options` name options or readings.
// Any mistake, in an option that is not chosen too, is an InputError with its line and cause.
Rules parse_game(std::string_view text, std::string_view origin,
                 const std::vector<std::string>& options = {});

struct OtherReading {
  Reading reading;
  Rules rules;
};

// The game that `about` describes, which was parsed from this text, under each of its readings.
std::vector<OtherReading> parse_readings(std::string_view text, std::string_view origin,
                                         const Description& about);

}  // namespace kiansom::sanliujiu
