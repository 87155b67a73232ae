kiansom_library(analysis
  SOURCES accuracy.cpp advice.cpp analyser.cpp benchmark.cpp solution.cpp studies.cpp
          table_play.cpp
  PUBLIC solver learning)
