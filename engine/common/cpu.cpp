#include "engine/common/cpu.h"

#include <cstdlib>

namespace kiansom {

Isa best_isa() {
  static const Isa best = [] {
#if defined(__x86_64__)
    if (std::getenv("KIANSOM_PORTABLE") == nullptr && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
      return Isa::kAvx2;
    }
#endif
    return Isa::kPortable;
  }();
  return best;
}

bool has_avx512() {
#if defined(__x86_64__)
  return best_isa() == Isa::kAvx2 && std::getenv("KIANSOM_NO_AVX512") == nullptr &&
         __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512vpopcntdq");
#else
  return false;
#endif
}

}  // namespace kiansom
