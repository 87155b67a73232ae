kiansom_library(xingshen_samples
  SOURCES plain_model.cpp samples.cpp
  PUBLIC engine_xingshen search_common)
target_compile_options(xingshen_samples PRIVATE $<$<CONFIG:Release>:-O1>)

kiansom_tests(xingshen_tests
  SOURCES ideas_test.cpp movegen_test.cpp notation_test.cpp practical_play_test.cpp rules_test.cpp
          search_test.cpp stone_lists_test.cpp
  LIBRARIES xingshen_analysis xingshen_samples)

kiansom_tests(xingshen_command_tests SOURCES commands_test.cpp)
add_dependencies(xingshen_command_tests kiansom)

kiansom_add_folders()
