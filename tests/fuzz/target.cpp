#include "tests/fuzz/target.h"

#include "engine/common/error.h"

namespace kiansom::fuzz {

const std::vector<Target>& all_targets() {
  static const std::vector<Target> all = [] {
    std::vector<Target> targets;
    for (const auto& group : {xingshen_targets(), race_targets(), binary_targets()}) {
      targets.insert(targets.end(), group.begin(), group.end());
    }
    return targets;
  }();
  return all;
}

std::optional<std::string> Target::refusal_of(const std::string& input) const {
  try {
    run(input);
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }
}

void Target::survive(const std::string& input) const {
  std::string file = seal ? seal(input) : input;
  (void)refusal_of(file);
  if (!seal || file.empty()) return;
  file[std::hash<std::string>()(input) % file.size()] ^= 1;  // damage for the checksums to catch
  (void)refusal_of(file);
}

}  // namespace kiansom::fuzz
