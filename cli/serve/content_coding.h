// Request bodies that a client has compressed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kiansom::cli {

// `coding` is the body's Content-Encoding in lower case. With gzip, deflate or br, it is unpacked
// as far as `most_bytes`, and a damaged one is an InputError. Any other is taken as it is, since
// some clients name their character set there.
std::string unpacked(const std::string& body, std::string_view coding, std::size_t most_bytes);

}  // namespace kiansom::cli
