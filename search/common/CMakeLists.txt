kiansom_library(search_common
  SOURCES control.cpp folder_lock.cpp large_memory.cpp packing.cpp simulation.cpp statistics.cpp
  PUBLIC engine_common TBB::tbb Threads::Threads
  PRIVATE PkgConfig::zstd)
