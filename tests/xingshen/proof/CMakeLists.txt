kiansom_tests(tablebase_tests
  SOURCES book_test.cpp claims_test.cpp solver_test.cpp table_reader_test.cpp tablebase_test.cpp
          value_map_test.cpp wide_search_test.cpp
  LIBRARIES xingshen_analysis xingshen_samples)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME proofs COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/proofs_test.py)
  set_tests_properties(proofs PROPERTIES TIMEOUT 300 ENVIRONMENT
    "KIANSOM=$<TARGET_FILE:kiansom>;REFEREE=$<TARGET_FILE:referee>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/common")
endif()
