kiansom_tests(play_tests
  SOURCES coach_test.cpp deadline_test.cpp long_game_test.cpp match_test.cpp pgn_test.cpp
          opening_test.cpp placing_puzzle_test.cpp record_test.cpp words_test.cpp
  LIBRARIES xingshen_match xingshen_samples app_common)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  foreach(name class openings terminal tools uci)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(${name} PROPERTIES TIMEOUT 300
      ENVIRONMENT "KIANSOM=$<TARGET_FILE:kiansom>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/common")
  endforeach()
endif()
