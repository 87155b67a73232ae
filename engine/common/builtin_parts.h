// On the page with no server, a large built-in file is downloaded when it is needed. There,
// builtin_files() gives only its first 64 bytes, builtin_file() gives all of it, and these two give
// as little as is read. Elsewhere every byte is always at hand.
#pragma once

#include <string_view>

#include "engine/common/builtin_data.h"

namespace kiansom {

// The whole file, of which only the first 128 KiB may be read before fetch_builtin().
std::string_view unfetched_builtin(const BuiltinFile& file);

// Does nothing for bytes that lie in no built-in file. Throws Failure if the download fails.
void fetch_builtin(std::string_view part);

}  // namespace kiansom
