#include <filesystem>

#include "cli/app/common/other_files.h"
#include "cli/terminal/shuanglu/commands.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"

namespace kiansom::cli::shuanglu {
namespace {

// Nothing for a file that cannot be read either: the first error has said why.
std::optional<Message> what_is_in(const std::string& path, WantedFile wanted) {
  constexpr std::size_t kMostBytes = std::size_t{16} << 20;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  try {
    const std::string bytes = read_file(path, kMostBytes);
    return what_else_it_is(is_our_binary_file(bytes) ? bytes : decode_text(bytes), wanted);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

void refuse_wrong_files(const Arguments& arguments, const std::string& cause, bool lone_record) {
  using enum WantedFile;
  const std::vector<std::pair<std::string, WantedFile>> fields = {
      {"VARIANT", lone_record ? kShuangluRecord : kShuangluGame},
      {"FILE", kShuangluRecord},
      {"record", kShuangluRecord},
      {"STRATEGY", kShuangluPlayer},
      {"OPPONENT", kShuangluPlayer},
      {"strategy", kShuangluPlayer},
      {"opponent", kShuangluPlayer},
      {"weights", kShuangluPlayer},
      {"from", kShuangluPlayer}};
  for (const auto& [field, wanted] : fields) {
    for (const std::string& value : arguments.texts(field)) {
      const std::string path =
          value.starts_with("learned:") ? value.substr(value.find(':') + 1) : value;
      // A file that the error does not name may only happen to share a name with a strategy.
      if (cause.find(path) == std::string::npos) continue;
      if (const auto other = what_is_in(path, wanted)) throw InputError(within(path, *other));
    }
  }
}

}  // namespace kiansom::cli::shuanglu
