#include "tests/common/program.h"

#include <sys/wait.h>

#include <cstdlib>
#include <stdexcept>

#include "engine/common/error.h"
#include "engine/common/file.h"

namespace kiansom::test {
namespace {

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? R"('\'')" : std::string(1, byte);
  return word + "'";
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "kiansom-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path program_path() { return KIANSOM_PROGRAM; }

ProgramRun run_kiansom(const std::vector<std::string>& arguments, std::string_view input) {
  constexpr std::size_t kMaxOutputBytes = std::size_t{1} << 26;
  const ScratchFolder folder;
  write_file(folder / "in", input);
  std::string command =
      fmt::format("LANGUAGE=en XDG_CACHE_HOME={} {}", shell_word(folder / "cache"),
                  shell_word(program_path().string()));
  for (const std::string& argument : arguments) command += " " + shell_word(argument);
  command += fmt::format(" <{} >{} 2>{}", shell_word(folder / "in"), shell_word(folder / "out"),
                         shell_word(folder / "err"));
  const int status = std::system(command.c_str());
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
          .out = read_file(folder / "out", kMaxOutputBytes),
          .err = read_file(folder / "err", kMaxOutputBytes)};
}

nlohmann::json run_kiansom_json(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const ProgramRun run = run_kiansom(arguments);
  if (run.status != 0) throw std::runtime_error("kiansom failed: " + run.err);
  return nlohmann::json::parse(run.out);
}

std::string input_error(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace kiansom::test
