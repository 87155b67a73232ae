kiansom_library(xingshen_coach
  SOURCES levels.cpp only_move.cpp placing_puzzle.cpp puzzle.cpp review.cpp review_words.cpp
          drill.cpp fair_openings.cpp repertoire.cpp smallest_union.cpp swap_rule.cpp
  PUBLIC xingshen_analysis)
target_compile_options(xingshen_coach PRIVATE $<$<CONFIG:Release>:-O1>)  # the search does the hot work
