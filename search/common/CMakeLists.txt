kiansom_library(search_common
  SOURCES packing.cpp simulation.cpp statistics.cpp
  PUBLIC engine_common
  PRIVATE PkgConfig::zstd)

if(KIANSOM_BARE)
  target_sources(search_common PRIVATE bare.cpp)
  target_compile_definitions(search_common PRIVATE KIANSOM_BARE)
else()
  target_sources(search_common
    PRIVATE child_process.cpp folder_lock.cpp mapped_memory.cpp threads.cpp)
  target_link_libraries(search_common PUBLIC TBB::tbb Threads::Threads)
endif()
