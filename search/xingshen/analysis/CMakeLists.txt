kiansom_library(xingshen_analysis
  SOURCES accuracy.cpp advice.cpp analyser.cpp benchmark.cpp draw_rules.cpp move_proofs.cpp
          proof_cost.cpp solution.cpp studies.cpp table_play.cpp
  PUBLIC xingshen_proof xingshen_learning)
