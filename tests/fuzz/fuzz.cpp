// A seeded mutation fuzzer that needs nothing of the compiler, so that it runs in every build. An
// input that draws a new kind of answer is mutated further. tests/README.md says how to use it.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "cli/terminal/common/command.h"
#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "tests/fuzz/mutator.h"
#include "tests/fuzz/target.h"

namespace kiansom::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxInputBytes = std::size_t{2} << 20;
constexpr unsigned kSecondsToHang = 30;

// Shared with the process that fuzzes, so that the input outlives a crash.
struct LastInput {
  std::size_t size;
  std::array<char, kMaxInputBytes> bytes;
};

struct Plan {
  std::optional<int> runs;
  double seconds;
  std::uint64_t seed;
};

// An error's first words of its own: not the numbers, points and quoted text of the input.
std::string kind_of(std::string_view message, std::string_view input) {
  constexpr std::size_t kLength = 40;
  std::string kind;
  for (const std::string& word : split(message, " :;")) {
    const bool is_own = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == word.npos &&
                        word.size() > 2 && input.substr(0, 1000).find(word) == input.npos;
    if (is_own && kind.size() < kLength) kind += word + " ";
  }
  return kind;
}

// The kind of refusal; nothing for an input that is accepted.
std::optional<std::string> refusal_of(const Target& target, const std::string& input,
                                      LastInput& last) {
  last.size = input.copy(last.bytes.data(), last.bytes.size());
  alarm(kSecondsToHang);
  try {
    target.run(input);
    return std::nullopt;
  } catch (const InputError& error) {
    return kind_of(error.what(), input);
  }
}

void fuzz_target(const Target& target, const Plan& plan, LastInput& last) {
  constexpr std::size_t kMaxCorpus = 2000;
  constexpr std::size_t kLongestKept = 1 << 14;
  std::error_code none;
  for (const auto& find :
       fs::directory_iterator(tests_folder() / "fuzz/finds" / target.name, none)) {
    refusal_of(target, read_file(find.path(), kMaxInputBytes), last);
  }
  std::vector<std::string> corpus = target.seeds();
  const int seeds = static_cast<int>(corpus.size());
  for (const std::string& seed : corpus) {
    const auto refusal = refusal_of(target, target.seal ? target.seal(seed) : seed, last);
    require(!refusal, "a seed is accepted, not " + refusal.value_or(""));
  }

  std::set<std::string> kinds;
  int runs = 0;
  int accepted = 0;
  for (const Stopwatch clock; plan.runs ? runs < *plan.runs : clock.seconds() < plan.seconds;) {
    Random random(plan.seed, runs++);
    const std::string& parent =
        corpus[random.below(random.below(2) == 0 ? seeds : static_cast<int>(corpus.size()))];
    std::string child =
        target.seal ? mutated_bytes(parent, random) : mutated_text(parent, corpus, random);
    std::string input = target.seal ? target.seal(child) : child;
    // Damage that the checksums must catch.
    if (target.seal && random.below(8) == 0) input = mutated_bytes(std::move(input), random);
    const std::optional<std::string> refusal = refusal_of(target, input, last);
    if (child == parent) continue;
    accepted += refusal ? 0 : 1;
    const bool is_promising = refusal ? kinds.insert(*refusal).second : random.below(4) == 0;
    if (is_promising && child.size() <= kLongestKept && corpus.size() < kMaxCorpus) {
      corpus.push_back(std::move(child));
    }
  }
  cli::print_line("{:<20}{:>8} inputs{:>8} changed yet accepted{:>5} kinds of refusal", target.name,
                  runs, accepted, kinds.size());
  require(accepted > 0 && !kinds.empty(), "mutations get past the first checks, but not all do");
}

bool survives(const Target& target, const Plan& plan, LastInput& last) {
  const pid_t child = fork();
  if (child == 0) {
    try {
      fuzz_target(target, plan, last);
    } catch (const std::exception& error) {
      cli::warn(error.what());
      std::exit(1);
    }
    std::exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  if (status == 0) return true;
  const fs::path path = fs::absolute(fmt::format("find-{}-{}", target.name, plan.seed));
  write_file(path, {last.bytes.data(), last.size});
  cli::warn(fmt::format("{} failed on the input in {}", target.name, path.string()));
  return false;
}

void fuzz_all(const std::vector<Target>& targets, const cli::Arguments& arguments) {
  const Plan plan{arguments.integer("runs", 1, 1'000'000'000),
                  arguments.number("seconds", 0, 1e6).value_or(10), arguments.seed()};
  std::vector<const Target*> chosen;
  for (const std::string& name : arguments.texts("TARGET")) {
    const auto found = std::ranges::find(targets, name, &Target::name);
    if (found == targets.end()) throw InputError("there is no target {}; see --help", name);
    chosen.push_back(&*found);
  }
  if (chosen.empty()) {
    for (const Target& target : targets) chosen.push_back(&target);
  }
  void* shared =
      mmap(nullptr, sizeof(LastInput), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::bad_alloc();
  const auto failures = std::ranges::count_if(chosen, [&](const Target* target) {
    return !survives(*target, plan, *static_cast<LastInput*>(shared));
  });
  if (failures > 0) throw std::runtime_error(fmt::format("{} targets failed", failures));
}

}  // namespace
}  // namespace kiansom::fuzz

int main(int argc, char** argv) {
  using namespace kiansom;
  std::vector<fuzz::Target> targets;
  std::string names = "Targets (default: all):";
  for (const auto& group :
       {fuzz::xingshen_targets(), fuzz::race_targets(), fuzz::binary_targets()}) {
    targets.insert(targets.end(), group.begin(), group.end());
    for (const fuzz::Target& target : group) names += "\n  " + target.name;
  }
  const cli::Command command{
      .name = "fuzz",
      .summary = "Replay the kept finds, then feed each parser mutated input.",
      .details = names,
      .operands = {"[TARGET...]"},
      .options = {{"seconds", "S", "for each target (default: 10)"},
                  {"runs", "N", "instead: inputs for each target"},
                  cli::seed_option()},
      .examples = {"scripts/fuzz record uci --seconds 60 --seed 2"},
      .run = [&](const cli::Arguments& arguments) { fuzz::fuzz_all(targets, arguments); }};
  return cli::run_command_line(command, std::vector<std::string>(argv + 1, argv + argc));
}
