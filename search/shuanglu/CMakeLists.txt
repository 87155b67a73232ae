kiansom_library(search_shuanglu
  SOURCES aim.cpp bounds.cpp contest.cpp deep_learner.cpp deep_network.cpp evaluator.cpp
    expectimax.cpp hint.cpp learner.cpp network_evaluator.cpp race_graph.cpp race_solver.cpp
    review.cpp rollout.cpp self_play.cpp simple_player.cpp strategies.cpp training.cpp
    weights_file.cpp
  PUBLIC engine_shuanglu search_common
  PRIVATE absl::flat_hash_map PkgConfig::xxhash)
# Multiplications and additions are never fused, so that play and training give the same bits on
# every processor. The other two flags let the optimiser's loop be vectorised.
target_compile_options(search_shuanglu
  PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
