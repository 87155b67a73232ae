#include "cli/app/shuanglu/review_report.h"
#include "cli/terminal/common/terminal.h"
#include "cli/terminal/shuanglu/commands.h"
#include "engine/common/error.h"
#include "engine/shuanglu/rules_file.h"

namespace kiansom::cli::shuanglu {

// A record names its game, so a lone operand is the record.
void run_review(const Arguments& arguments) {
  if (arguments.has("FILE") && arguments.has("record")) {
    throw bad_input("{option} is given twice", "FILE");
  }
  std::optional<std::string> variant = arguments.text("VARIANT");
  std::string source = arguments.has("record") ? "record" : "FILE";
  if (variant && !arguments.has(source) && find_builtin_game(*variant) == nullptr) {
    source = "VARIANT";
    variant.reset();
  }
  const ReviewRequest request = review_request(arguments, FileAccess::kDisk, source, variant);
  const ReviewReport report = review_report(request, arguments.control());
  arguments.json() ? print_json(review_json(report, json_voice()))
                   : print(review_text(report, voice()));
}

}  // namespace kiansom::cli::shuanglu
