kiansom_tests(shuanglu_tests
  SOURCES aim_test.cpp book_test.cpp citation_test.cpp commands_test.cpp contest_test.cpp deep_test.cpp
    exchange_test.cpp learning_test.cpp notation_test.cpp plain_plays.cpp plays_test.cpp
    race_test.cpp rules_test.cpp session_test.cpp stepwise_test.cpp
  LIBRARIES app_shuanglu absl::strings)
add_dependencies(shuanglu_tests kiansom)
