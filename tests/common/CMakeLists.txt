kiansom_library(test_support
  SOURCES program.cpp shared_cases.cpp
  PUBLIC search_common nlohmann_json::nlohmann_json GTest::gmock)
target_compile_options(test_support PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(test_support PRIVATE
  KIANSOM_PROGRAM="${PROJECT_BINARY_DIR}/kiansom" KIANSOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(KIANSOM_BARE)
  return()
endif()
kiansom_tests(common_tests
  SOURCES file_test.cpp simulation_test.cpp table_test.cpp text_test.cpp toml_reader_test.cpp
  LIBRARIES cli_common)
