kiansom_library(sanliujiu_reference SOURCES reference.cpp PUBLIC engine_sanliujiu)

kiansom_tests(sanliujiu_tests
  SOURCES command_test.cpp game_file_test.cpp mechanism_test.cpp odds_test.cpp sensitivity_test.cpp
          stop_test.cpp strategy_test.cpp
  LIBRARIES search_sanliujiu sanliujiu_reference)
add_dependencies(sanliujiu_tests kiansom)

kiansom_tests(sanliujiu_app_tests
  SOURCES board_test.cpp session_test.cpp sitting_test.cpp words_test.cpp
  LIBRARIES app_sanliujiu)
