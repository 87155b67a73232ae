#include "search/xingshen/proof/wide_search.h"

#if defined(__x86_64__)

KIANSOM_BEGIN_TARGET("avx2,fma,bmi,bmi2,popcnt,lzcnt")

#include "search/xingshen/proof/lane_search.h"

namespace kiansom::xingshen {
namespace {

// For each set of lanes, their numbers as bytes.
constexpr auto kLaneNumbers = [] {
  std::array<std::uint64_t, 256> numbers{};
  for (unsigned lanes = 1; lanes < 256; ++lanes)
    numbers[lanes] = numbers[lanes & (lanes - 1)] << 8 | std::countr_zero(lanes);
  return numbers;
}();

// NOLINTBEGIN(portability-simd-intrinsics): FourLanes is the portable spelling
struct EightLanes {
  static constexpr Isa kIsa = Isa::kAvx2;
  static constexpr std::size_t kWidth = 8;
  using Words = std::uint32_t __attribute__((vector_size(32)));
  using Ints = std::int32_t __attribute__((vector_size(32)));
  static constexpr Words kIndices = {0, 1, 2, 3, 4, 5, 6, 7};

  static __m256i raw(Words words) { return reinterpret_cast<__m256i>(words); }

  static unsigned nonzero(Words words) {
    return 0xFF ^ _mm256_movemask_ps(reinterpret_cast<__m256>(words == 0));
  }
  static Words packed(Words words, unsigned lanes) {
    const __m256i order = _mm256_cvtepu8_epi32(_mm_loadu_si64(&kLaneNumbers[lanes]));
    return reinterpret_cast<Words>(_mm256_permutevar8x32_epi32(raw(words), order));
  }
  static Ints count(Words words) {
    const __m256i ones =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i bytes = _mm256_add_epi8(_mm256_shuffle_epi8(ones, raw(words & 0x0F0F0F0F)),
                                          _mm256_shuffle_epi8(ones, raw(words >> 4 & 0x0F0F0F0F)));
    return reinterpret_cast<Ints>(
        _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)), _mm256_set1_epi16(1)));
  }
  static Ints times(Ints numbers, std::int32_t weight) {
    return reinterpret_cast<Ints>(
        _mm256_madd_epi16(reinterpret_cast<__m256i>(numbers), _mm256_set1_epi32(weight)));
  }
  static void scatter(std::uint32_t* table, Words at, Words words, unsigned lanes) {
    for (const int lane : PointsOf(lanes)) table[at[lane]] = words[lane];
  }
  static Words gather(const std::uint32_t* table, Words at, unsigned lanes) {
    return reinterpret_cast<Words>(
        _mm256_mask_i32gather_epi32(raw(Words{}), reinterpret_cast<const int*>(table), raw(at),
                                    raw((Words{} + lanes) << (31 - kIndices)), sizeof *table));
  }
};
// NOLINTEND(portability-simd-intrinsics)

WideSearch* new_search(const WideSearch::Setting& setting) {
  return new LaneSearch<EightLanes>(setting);
}

}  // namespace
}  // namespace kiansom::xingshen

KIANSOM_END_TARGET

std::unique_ptr<kiansom::xingshen::WideSearch> kiansom::xingshen::detail::make_avx2_search(
    const WideSearch::Setting& setting) {
  return std::unique_ptr<WideSearch>(new_search(setting));
}

#endif
