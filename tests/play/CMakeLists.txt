kiansom_tests(play_tests
  SOURCES coach_test.cpp match_test.cpp record_test.cpp
  LIBRARIES match)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  foreach(name terminal tools)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT KIANSOM=$<TARGET_FILE:kiansom> TIMEOUT 300)
  endforeach()
endif()
