find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME help COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/help_test.py)
  set_tests_properties(help PROPERTIES TIMEOUT 300
    ENVIRONMENT "KIANSOM=$<TARGET_FILE:kiansom>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/common")
endif()
