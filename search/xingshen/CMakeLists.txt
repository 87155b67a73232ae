kiansom_library(xingshen_search
  SOURCES alphabeta.cpp analysis.cpp features.cpp mcts.cpp mcts_tree.cpp network.cpp
          parallel_perft.cpp patterns.cpp weights_file.cpp
  PUBLIC tablebase absl::inlined_vector
  PRIVATE PkgConfig::zstd)
# Its loops are short, and packing a freshly written position into a vector stalls the load.
target_compile_options(xingshen_search PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
