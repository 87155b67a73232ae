kiansom_benchmarks(xingshen_bench
  SOURCES engine_bench.cpp search_bench.cpp tablebase_bench.cpp
  LIBRARIES xingshen_analysis)

# These take their own arguments, and all but second_thread need the tables.
find_package(nlohmann_json REQUIRED)
foreach(tool IN ITEMS make_puzzles second_thread solver_cases train_promise)
  add_executable(${tool} ${tool}.cpp)
  kiansom_configure(${tool})
  target_compile_options(${tool} PRIVATE $<$<CONFIG:Release>:-O2>)
  target_link_libraries(${tool} PRIVATE xingshen_proof Eigen3::Eigen nlohmann_json::nlohmann_json)
endforeach()
target_link_libraries(make_puzzles PRIVATE xingshen_coach)
target_link_libraries(second_thread PRIVATE xingshen_coach)
