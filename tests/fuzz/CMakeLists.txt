kiansom_library(fuzz_targets
  SOURCES binary_targets.cpp race_targets.cpp target.cpp xingshen_targets.cpp
  PUBLIC engine_common
  PRIVATE cli_match app PkgConfig::xxhash PkgConfig::zstd)
target_compile_options(fuzz_targets PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(fuzz_targets PUBLIC KIANSOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(KIANSOM_SANITIZE)
  target_compile_definitions(fuzz_targets PRIVATE _GLIBCXX_ASSERTIONS)
endif()

kiansom_tests(fuzz_tests SOURCES replay_test.cpp LIBRARIES fuzz_targets)

if(KIANSOM_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzz fuzz.cpp)
  kiansom_configure(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
