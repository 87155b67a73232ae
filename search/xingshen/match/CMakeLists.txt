kiansom_library(xingshen_match
  SOURCES elo.cpp match.cpp plain_uct.cpp player.cpp uci_player.cpp
  PUBLIC xingshen_coach)
target_compile_options(xingshen_match PRIVATE $<$<CONFIG:Release>:-O1>)  # the search does the hot work
