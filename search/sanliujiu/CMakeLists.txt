kiansom_library(search_sanliujiu
  SOURCES balance.cpp equilibrium.cpp exact.cpp fairness.cpp forfeit.cpp graph.cpp habits.cpp
          match.cpp plans.cpp position_codec.cpp replies.cpp restricted_game.cpp sensitivity.cpp
          simulator.cpp stage_game.cpp strategy.cpp tally.cpp values.cpp
  PUBLIC engine_sanliujiu search_common
  PRIVATE absl::flat_hash_map Eigen3::Eigen)
