// Running text for people.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kiansom::cli {

// Wraps the text by display width. Later lines are indented as far as `lead` is wide.
std::string paragraph(std::string_view text, std::string_view lead = "", int columns = 100);

// A blank line, the heading and a dashed paragraph for each item; nothing without items.
std::string headed_list(std::string_view heading, std::span<const std::string> items);

}  // namespace kiansom::cli
