// The bit-parallel kernel at the sizes that small tables never reach.
#include "search/xingshen/tables/table_reader.h"

#include <gtest/gtest.h>

#include "search/common/random.h"
#include "search/xingshen/tables/layer_index.h"

namespace kiansom::test {
namespace {

using namespace xingshen;

Renaming random_renaming(Random& random) {
  Renaming renaming{.target_variables = 6 + random.below(9)};
  std::vector<std::uint8_t> labels;
  for (int variable = 0; variable < renaming.target_variables; ++variable) {
    if (random.below(4) != 0) {
      labels.push_back(static_cast<std::uint8_t>(variable));
      continue;
    }
    renaming.fixed |= 1U << variable;
    renaming.fixed_values |= random.below(2) << variable;
    if (random.below(3) != 0)
      labels.push_back(random.below(2) == 0 ? Renaming::kZero : Renaming::kOne);
  }
  std::shuffle(labels.begin(), labels.end(), random);
  renaming.source_variables = static_cast<int>(labels.size());
  std::ranges::copy(labels, renaming.source_is.begin());
  return renaming;
}

TEST(TableReader, AgreesWithReadingOneEntryAtATime) {
  for (int trial = 0; trial < 300; ++trial) {
    Random random(6, trial);
    const Renaming renaming = random_renaming(random);
    std::vector<Chunk> source(chunks_for(renaming.source_variables));
    for (Chunk& chunk : source) chunk = Chunk::Words{random(), random(), random(), random()};
    std::vector<Chunk> target(chunks_for(renaming.target_variables));
    TableReader(renaming.target_variables)
        .read(source.data(), renaming,
              [&](std::uint32_t at, Chunk entries, Chunk meant) { target[at] |= entries & meant; });

    for (std::uint32_t entry = 0; entry < 256 * target.size(); ++entry) {
      std::uint32_t from = 0;
      for (int variable = 0; variable < renaming.source_variables; ++variable) {
        const int label = renaming.source_is[variable];
        from |= (label >= Renaming::kZero ? label - Renaming::kZero : entry >> label & 1)
                << variable;
      }
      const bool meant = entry >> renaming.target_variables == 0 &&
                         (entry & renaming.fixed) == renaming.fixed_values;
      ASSERT_EQ(table_bit(target.data(), entry), meant && table_bit(source.data(), from)) << trial;
    }
  }
}

TEST(LayerIndex, StandsForEveryShapeOnceAndDecodesBack) {
  for (const SymmetryGroup group : {SymmetryGroup::kFull, SymmetryGroup::kHalfTurns}) {
    for (const int stones : {6, 12, 23}) {
      const LayerIndex index(stones, group);
      std::uint64_t shapes = 0;
      for (ShapeId id = 0; id < index.shapes(); ++id) {
        shapes += index.twins(id);
        ASSERT_EQ(index.image(transformed(index.points(id), 11)).id, id);
      }
      EXPECT_EQ(shapes, slice_size(stones, 0));
    }
  }
}

}  // namespace
}  // namespace kiansom::test
