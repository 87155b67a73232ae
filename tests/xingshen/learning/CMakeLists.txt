kiansom_tests(learning_tests
  SOURCES network_test.cpp training_test.cpp
  LIBRARIES xingshen_match xingshen_samples)
add_dependencies(learning_tests kiansom)
