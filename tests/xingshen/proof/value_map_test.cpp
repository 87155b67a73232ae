#include "search/xingshen/tables/value_map.h"

#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "search/xingshen/tables/value_map_builder.h"
#include "tests/xingshen/proof/small_tables.h"
#include "tests/xingshen/samples.h"

namespace kiansom::test {
namespace {

using namespace xingshen;

Value value_in_layer(const Tablebase& tables, Bitboard mover, Bitboard other) {
  const Layer& layer = tables.required_layer(count(mover | other));
  return layer.value(layer.index().entry(mover, other));
}

void expect_the_values_of_the_tables(const Tablebase& tables, int max_stones) {
  Random random(3);
  for (int trial = 0; trial < 20'000; ++trial) {
    const int own = kFewestStones + random.below(max_stones - 5);
    const Position it =
        random_sliding_position(random, own, kFewestStones + random.below(max_stones - own - 2));
    ASSERT_EQ(tables.required_value(it), value_in_layer(tables, it.own, it.enemy));
  }
}

// Against every enemy of three stones, which is what a margin of four claims.
bool beats_any_three(const Tablebase& tables, Bitboard stones) {
  const Bitboard rest = kAllPoints ^ stones;
  for (const Point a : PointsOf(rest)) {
    for (const Point b : PointsOf(rest & (bit(a) - 1))) {
      for (const Point c : PointsOf(rest & (bit(b) - 1))) {
        if (value_in_layer(tables, stones, bit(a) | bit(b) | bit(c)) != Value::kWin) return false;
      }
    }
  }
  return true;
}

TEST(ValueMap, HasTheValuesOfTheTablesAndExactMargins) {
  for (const char* name : {"standard", "literal"}) {
    const SmallTables small(8, builtin_rules(name));
    ASSERT_TRUE(build_value_map(small.rules, small.job));
    const Tablebase tables = small.open();
    ASSERT_TRUE(tables.value_map() != nullptr && tables.value_map()->has_slice(4, 4));
    expect_the_values_of_the_tables(tables, 8);

    Random random(4);
    std::set<bool> seen;
    for (int trial = 0; trial < 400; ++trial) {
      const Bitboard stones = random_sliding_position(random, 5, 0).own;
      const bool has_margin = (tables.value_map()->margins()[stones] & 15) > 3;
      ASSERT_EQ(has_margin, beats_any_three(tables, stones)) << name << " " << stones;
      seen.insert(has_margin);
    }
    EXPECT_EQ(seen.size(), 2);
  }
}

TEST(ValueMap, LeavesToTheTablesWhatDoesNotFit) {
  const SmallTables small(7);
  ASSERT_TRUE(build_value_map(small.rules, small.job));
  const std::uint64_t room = small.open().value_map()->bytes() - 1;
  std::filesystem::remove(value_map_path(small.job.root, small.rules));
  ASSERT_TRUE(build_value_map(small.rules, small.job, room));
  const Tablebase tables = small.open();
  EXPECT_LE(tables.value_map()->bytes(), room);
  EXPECT_TRUE(tables.value_map()->has_slice(4, 3));
  EXPECT_FALSE(tables.value_map()->has_slice(3, 3));
  expect_the_values_of_the_tables(tables, 7);
}

// Maps are too large to keep a sample of, so this digest stands for one of format 1.
TEST(ValueMap, KeepsItsFormat) {
  const SmallTables small(6);
  ASSERT_TRUE(build_value_map(small.rules, small.job));
  const LargeMemory file = LargeMemory::of_file(value_map_path(small.job.root, small.rules));
  std::uint64_t digest = 0;
  for (const std::uint64_t word : std::span(file.as<std::uint64_t>(), file.bytes() / 8))
    digest = mix_bits(digest ^ word);
  EXPECT_EQ(digest, 17614058172273047181U);
}

TEST(ValueMap, DamageIsReportedAndMended) {
  const SmallTables small(6);
  ASSERT_TRUE(build_value_map(small.rules, small.job));
  const std::filesystem::path path = value_map_path(small.job.root, small.rules);
  const auto flip = [&](std::streamoff offset) {
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    const int byte = file.seekg(offset).get();
    file.seekp(offset).put(static_cast<char>(byte ^ 4));
  };
  const auto size = static_cast<std::streamoff>(std::filesystem::file_size(path));
  const std::streamoff margins = size - std::streamoff{64} * value_map::kMarginLines;
  for (const std::streamoff offset : {std::streamoff{0}, std::streamoff{12}, std::streamoff{200},
                                      margins - 1000, margins + 1000}) {
    flip(offset);
    EXPECT_THAT([&] { ValueMap(path, small.rules).check_all(); },
                testing::ThrowsMessage<TableError>(testing::HasSubstr(path.string())))
        << offset;
    flip(offset);
  }
  EXPECT_THROW(ValueMap(path, builtin_rules("expert")), TableError);

  flip(margins - 1000);
  EXPECT_THROW(expect_the_values_of_the_tables(small.open(), 6), TableError);
  ASSERT_TRUE(build_value_map(small.rules, small.job));
  expect_the_values_of_the_tables(small.open(), 6);
  std::filesystem::resize_file(path, size - 64);
  EXPECT_THROW(ValueMap(path, small.rules), TableError);
}

}  // namespace
}  // namespace kiansom::test
