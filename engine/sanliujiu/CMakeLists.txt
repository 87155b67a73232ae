kiansom_library(engine_sanliujiu
  SOURCES catalogue.cpp common_assumptions.cpp description.cpp drawing.cpp game_file.cpp
          moves.cpp notation.cpp position.cpp route_reader.cpp rules.cpp
  PUBLIC engine_common)
