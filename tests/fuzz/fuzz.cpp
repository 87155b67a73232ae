// libFuzzer's way into the target that $FUZZ_TARGET names; with none, the targets are listed.
// scripts/fuzz runs it.
#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/target.h"

namespace {

using namespace kiansom;
const fuzz::Target* target = nullptr;

}  // namespace

// Puts the seeds in the corpus, which is the first argument if that is a folder.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const char* name = std::getenv("FUZZ_TARGET");
  for (const fuzz::Target& each : fuzz::all_targets()) {
    if (name == nullptr) fmt::print("{}\n", each.name);
    if (name != nullptr && each.name == name) target = &each;
  }
  if (name != nullptr && target == nullptr) fmt::print(stderr, "there is no target {}\n", name);
  if (target == nullptr) std::exit(name == nullptr ? 0 : 2);
  if (*argc < 2 || !std::filesystem::is_directory((*argv)[1])) return 0;
  int number = 0;
  for (const std::string& seed : target->seeds()) {
    write_file(fmt::format("{}/seed-{}", (*argv)[1], ++number), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  target->survive({data, data + size});
  return 0;
}
