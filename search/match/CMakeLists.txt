kiansom_library(match
  SOURCES child_process.cpp elo.cpp match.cpp plain_uct.cpp player.cpp uci_player.cpp
  PUBLIC coach)
target_compile_options(match PRIVATE $<$<CONFIG:Release>:-O1>)  # the search does the hot work
