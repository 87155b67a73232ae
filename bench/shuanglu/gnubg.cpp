#include "bench/shuanglu/gnubg.h"

#include "engine/common/error.h"
#include "engine/shuanglu/gnubg_id.h"

namespace kiansom::shuanglu {

// gnubg talks on its own standard output, so the conversation is moved to descriptors 3 and 4.
Gnubg::Gnubg(const std::string& program)
    : process_({"sh", "-c", R"(exec "$0" -t -q -r -p "$1" 3<&0 4>&1 </dev/null >/dev/null)",
                program, KIANSOM_GNUBG_SERVER}) {}

std::string Gnubg::ask(const std::string& question) {
  process_.write_line(question);
  if (std::optional<std::string> answer = process_.next_line()) return *answer;
  throw Failure(verbatim("gnubg did not answer '" + question +
                         "'; install Debian's gnubg, or name it with --gnubg"));
}

std::string Gnubg::ask(const std::string& verb, const Position& position, const Throw& thrown) {
  return ask(fmt::format("{} {} {} {}", verb, gnubg_id(position), thrown.dice[0], thrown.dice[1]));
}

}  // namespace kiansom::shuanglu
