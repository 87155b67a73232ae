kiansom_tests(pinned_tests SOURCES pinned_test.cpp LIBRARIES kiansom_search)

# The tests that need no program, for scripts/check-arm64. Other builds run them from their folders.
if(KIANSOM_BARE)
  kiansom_tests(engine_tests
    SOURCES ../common/simulation_test.cpp ../common/text_test.cpp ../shuanglu/plain_plays.cpp
            ../shuanglu/plays_test.cpp ../shuanglu/rules_test.cpp ../xingshen/movegen_test.cpp
            ../xingshen/plain_model.cpp ../xingshen/rules_test.cpp ../xingshen/samples.cpp
    LIBRARIES kiansom_search)
endif()
