#include "search/xingshen/tables/value_map.h"

#include <system_error>

#include "search/xingshen/tables/table_file.h"

namespace kiansom::xingshen {

std::filesystem::path value_map_path(const std::filesystem::path& root, const Rules& rules) {
  return table_folder(root, rules) / "values.map";
}

ValueMap::ValueMap(std::filesystem::path path, const Rules& rules)
    : path_(std::move(path)), group_(rules.symmetries()) {
  using namespace value_map;
  try {
    file_ = LargeMemory::of_file(path_);
  } catch (const std::system_error& error) {
    fail_until_rebuilt(
        phrase("{file} cannot be read: {cause}", name(), system_reason(error.code())));
  }
  file_.prefer_huge_pages();
  line_count_ = file_.bytes() / sizeof(SealedLine);
  if (line_count_ == 0 || !std::equal(kMagic.begin(), kMagic.end(), lines()->words.begin()))
    fail_until_rebuilt(phrase("{file} is not a value map", name()));
  if (const std::uint32_t format = lines()->words[kMagic.size()]; format != kFormat)
    fail_until_rebuilt(phrase("{file} has format {format}, and this release reads {latest}", name(),
                              format, kFormat));

  std::array<std::uint32_t, kContentsWords> words{};
  for (std::uint32_t word = 0; word < kContentsWords; ++word)
    words[word] = line(word / SealedLine::kWords).words[word % SealedLine::kWords];
  contents_ = std::bit_cast<Contents>(words);
  if (contents_.rules != rules.sliding_signature())
    fail_until_rebuilt(phrase("{file} was made for other rules", name()));
  if (contents_.lines != line_count_ || contents_.max_stones > kLargestLayer ||
      std::uint64_t{contents_.margins} + kMarginLines != line_count_) {
    fail_until_rebuilt(phrase("{file} is damaged or cut short", name()));
  }
  for (int mover = 0; mover <= kStonesPerSide; ++mover) {
    for (int other = 0; other <= kStonesPerSide; ++other) {
      if (has_slice(mover, other) && (mover + other > max_stones() || !is_playable(mover, other)))
        fail();
      groups_per_shape_[mover][other] = groups_per_shape(mover, other);
    }
  }
}

std::optional<Value> ValueMap::value(Bitboard mover, Bitboard other) const {
  if (!is_playable(count(mover), count(other)) || !has_slice(count(mover), count(other)))
    return std::nullopt;
  return with_best_isa([&](auto isa) {
    return CompiledFor<isa.value>::call([&] {
      const BoardPair image = canonical(pair_of(mover, mover | other), group_).boards;
      Probe probe =
          locate_image<isa.value>(low_board(image), high_board(image), shape_id(high_board(image)));
      consult_directory(probe);
      return value(probe);
    });
  });
}

void ValueMap::check_all() const {
  for (value_map::LineNumber number = 0; number < contents_.margins; ++number) (void)line(number);
  const std::uint32_t* const words = margins();
  std::uint32_t damage = 0;
  for (Bitboard stones = 0; stones <= kAllPoints; ++stones) {
    std::uint32_t check = 0;
    value_map::margin_check(words[stones], stones, check);
    damage |= check ^ words[stones] >> 16;
  }
  if (damage != 0) fail();
}

Message ValueMap::name() const { return phrase("the value map {path}", path_.string()); }

void ValueMap::fail() const { fail_until_rebuilt(phrase("{file} is damaged", name())); }

}  // namespace kiansom::xingshen
