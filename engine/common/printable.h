// Anybody's text in a form that can only be read: it cannot steer a terminal, begin a line or
// reorder what follows it.
#pragma once

#include <string>
#include <string_view>

namespace kiansom {

// Tabs and line ends become spaces, and malformed bytes U+FFFD. Other controls, those of direction
// too, are spelled out as \u001B, which means the same in a string of JSON or TOML.
std::string printable(std::string_view text);

// The same for a whole document, which keeps its tabs and its LF or CRLF line ends.
std::string printable_lines(std::string_view text);

}  // namespace kiansom
