// For files that are inside the program. cli/site has the other kind.
#include "engine/common/builtin_parts.h"

namespace kiansom {

std::string_view unfetched_builtin(const BuiltinFile& file) { return file.bytes; }

void fetch_builtin(std::string_view /*part*/) {}

}  // namespace kiansom
