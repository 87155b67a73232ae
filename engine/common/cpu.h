// One binary for every processor: hot code is compiled once for each instruction set, and the
// best copy is picked when the program runs.
#pragma once

#include <type_traits>

#if defined(__x86_64__)
#define KIANSOM_AVX2 [[gnu::target("avx2,fma,bmi,bmi2,popcnt,lzcnt")]]
#else
#define KIANSOM_AVX2
#endif

// A sanitizer's checks make a flattened function twenty times as large, and minutes to compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define KIANSOM_FLATTEN
#else
#define KIANSOM_FLATTEN [[gnu::flatten]]
#endif

// Every function defined between these two may use the instructions that `features` names. Wide
// vectors can then cross calls that are not inlined. Include all other headers first.
#define KIANSOM_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define KIANSOM_BEGIN_TARGET(features) \
  KIANSOM_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define KIANSOM_END_TARGET KIANSOM_PRAGMA(clang attribute pop)
#else
#define KIANSOM_BEGIN_TARGET(features) \
  KIANSOM_PRAGMA(GCC push_options) KIANSOM_PRAGMA(GCC target(features))
#define KIANSOM_END_TARGET KIANSOM_PRAGMA(GCC pop_options)
#endif

namespace kiansom {

enum class Isa { kPortable, kAvx2 };  // kAvx2 brings FMA, BMI2 and POPCNT with it

// The best instruction set of this processor; kPortable when KIANSOM_PORTABLE is set.
Isa best_isa();

// Whether best_isa() is kAvx2 and AVX-512 may be used too; KIANSOM_NO_AVX512 says that it may not.
bool has_avx512();

// `CompiledFor<isa>::call(f, args...)` runs a copy of `f`, with all that it calls inlined, that
// may use the instructions of `isa`. Recursive code takes `isa` as a template parameter and
// recurses through `call`.
template <Isa isa>
struct CompiledFor {
  template <typename Function, typename... Args>
  KIANSOM_FLATTEN [[gnu::noinline]] static auto call(Function function, Args... args) {
    return function(args...);
  }
};

template <>
struct CompiledFor<Isa::kAvx2> {
  template <typename Function, typename... Args>
  KIANSOM_AVX2 KIANSOM_FLATTEN [[gnu::noinline]] static auto call(Function function, Args... args) {
    return function(args...);
  }
};

// These call `function` with an instruction set as a compile-time constant.
template <typename Function>
auto with_isa(Isa isa, Function function) {
  if (isa == Isa::kAvx2) return function(std::integral_constant<Isa, Isa::kAvx2>{});
  return function(std::integral_constant<Isa, Isa::kPortable>{});
}
template <typename Function>
auto with_best_isa(Function function) {
  return with_isa(best_isa(), function);
}

// Runs a copy of `function` compiled for `isa`, which it is given as a compile-time constant.
template <typename Function>
auto run_for(Isa isa, Function function) {
  return with_isa(isa, [&](auto fixed) { return CompiledFor<fixed.value>::call(function, fixed); });
}

// Runs a copy of `function` compiled for this processor.
template <typename Function>
auto run_with_best_isa(Function function) {
  return with_best_isa([&](auto isa) { return CompiledFor<isa.value>::call(function); });
}

}  // namespace kiansom
