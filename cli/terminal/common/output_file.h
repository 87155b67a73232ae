#pragma once

#include <optional>
#include <string>

#include "cli/terminal/common/arguments.h"
#include "cli/terminal/common/terminal.h"
#include "engine/common/file.h"

namespace kiansom::cli {

// For a command that replaces its output only with --force.
inline Option force_option() { return {"force", "", say("replace FILE")}; }
inline IfExists unless_forced(const Arguments& arguments) {
  return arguments.has("force") ? IfExists::kReplace : IfExists::kRefuse;
}

// The file that an option such as --svg names, if it is given. Make it before the long work, so
// that a path that cannot be written is refused at once.
class OutputFile {
 public:
  OutputFile(const Arguments& arguments, const std::string& option,
             IfExists if_exists = IfExists::kReplace) {
    const std::optional<std::string> path = arguments.text(option);
    if (!path) return;
    guard_drafts();
    file_.emplace(*path, if_exists);
  }

  // `content()` is called only when there is a file to fill.
  template <typename Content>
  void save(const Content& content) {
    if (!file_) return;
    file_->write(content());
    file_->commit();
  }

 private:
  std::optional<AtomicFile> file_;
};

}  // namespace kiansom::cli
