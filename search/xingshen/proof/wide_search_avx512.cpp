#include "search/xingshen/proof/wide_search.h"

#if defined(__x86_64__)

KIANSOM_BEGIN_TARGET(
    "avx2,fma,bmi,bmi2,popcnt,lzcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512vpopcntdq")

#include "search/xingshen/proof/lane_search.h"

namespace kiansom::xingshen {
namespace {

// NOLINTBEGIN(portability-simd-intrinsics): FourLanes is the portable spelling
struct SixteenLanes {
  static constexpr Isa kIsa = Isa::kAvx2;
  static constexpr std::size_t kWidth = 16;
  using Words = std::uint32_t __attribute__((vector_size(64)));
  using Ints = std::int32_t __attribute__((vector_size(64)));
  static constexpr Words kIndices = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

  static __m512i raw(Words words) { return reinterpret_cast<__m512i>(words); }

  static unsigned nonzero(Words words) { return _mm512_test_epi32_mask(raw(words), raw(words)); }
  static Words packed(Words words, unsigned lanes) {
    return reinterpret_cast<Words>(
        _mm512_mask_compress_epi32(raw(words), static_cast<__mmask16>(lanes), raw(words)));
  }
  static Ints count(Words words) { return reinterpret_cast<Ints>(_mm512_popcnt_epi32(raw(words))); }
  static Ints times(Ints numbers, std::int32_t weight) {
    return reinterpret_cast<Ints>(
        _mm512_madd_epi16(reinterpret_cast<__m512i>(numbers), _mm512_set1_epi32(weight)));
  }
  static void scatter(std::uint32_t* table, Words at, Words words, unsigned lanes) {
    _mm512_mask_i32scatter_epi32(table, static_cast<__mmask16>(lanes), raw(at), raw(words), 4);
  }
  static Words gather(const std::uint32_t* table, Words at, unsigned lanes) {
    return reinterpret_cast<Words>(_mm512_mask_i32gather_epi32(
        raw(Words{}), static_cast<__mmask16>(lanes), raw(at), table, sizeof *table));
  }
};
// NOLINTEND(portability-simd-intrinsics)

WideSearch* new_search(const WideSearch::Setting& setting) {
  return new LaneSearch<SixteenLanes>(setting);
}

}  // namespace
}  // namespace kiansom::xingshen

KIANSOM_END_TARGET

std::unique_ptr<kiansom::xingshen::WideSearch> kiansom::xingshen::detail::make_avx512_search(
    const WideSearch::Setting& setting) {
  return std::unique_ptr<WideSearch>(new_search(setting));
}

#endif
