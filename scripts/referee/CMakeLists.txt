# It links nothing of ours.
add_executable(referee referee.cpp)
kiansom_configure(referee)
target_link_libraries(referee PRIVATE PkgConfig::zstd)
set_target_properties(referee PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
