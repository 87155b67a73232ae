find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME language COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/language_test.py)
  set_tests_properties(language PROPERTIES TIMEOUT 600
    ENVIRONMENT "KIANSOM=$<TARGET_FILE:kiansom>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/common")
endif()
