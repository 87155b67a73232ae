kiansom_library(xingshen_analysis
  SOURCES accuracy.cpp advice.cpp analyser.cpp benchmark.cpp chance.cpp draw_rules.cpp ideas.cpp
          move_proofs.cpp practical_play.cpp proof_cost.cpp solution.cpp studies.cpp table_play.cpp
          tactics.cpp
  PUBLIC xingshen_proof xingshen_learning)
