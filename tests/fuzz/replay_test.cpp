// The seeds and past finds of every fuzz target, in any build.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/fuzz/target.h"

namespace kiansom::fuzz {
namespace {

TEST(Fuzz, EverySeedIsAccepted) {
  for (const Target& target : all_targets()) {
    SCOPED_TRACE(target.name);
    const std::vector<std::string> seeds = target.seeds();
    EXPECT_FALSE(seeds.empty());
    for (const std::string& seed : seeds) {
      EXPECT_EQ(target.refusal_of(target.seal ? target.seal(seed) : seed), std::nullopt);
      EXPECT_NO_THROW(target.survive(seed.substr(0, seed.size() / 2)));
    }
  }
}

TEST(Fuzz, PastFindsStayFixed) {
  using std::filesystem::directory_iterator;
  for (const std::filesystem::path& folder : directory_iterator(tests_folder() / "fuzz/finds")) {
    const auto target = std::ranges::find(all_targets(), folder.filename().string(), &Target::name);
    ASSERT_NE(target, all_targets().end()) << folder;
    for (const std::filesystem::path& find : directory_iterator(folder)) {
      EXPECT_NO_THROW(target->survive(read_file(find, 8 << 20))) << find;
    }
  }
}

}  // namespace
}  // namespace kiansom::fuzz
