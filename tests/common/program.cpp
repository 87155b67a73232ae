#include "tests/common/program.h"

#include <cstdlib>
#include <stdexcept>

#include "engine/common/error.h"
#include "engine/common/file.h"
#include "search/common/child_process.h"

namespace kiansom::test {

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
  constexpr const char* kScript =
      R"(LANGUAGE=en XDG_CACHE_HOME="$0/cache" "$@" <"$0/in" >"$0/out" 2>"$0/err"; echo $?)";
  std::vector<std::string> command = {"sh", "-c", kScript, folder.path(), program_path()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const int status = std::stoi(ChildProcess(command).next_line().value_or("-1"));
  return {.status = status,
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
