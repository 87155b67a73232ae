kiansom_library(xingshen_tree
  SOURCES alphabeta.cpp mcts.cpp mcts_tree.cpp parallel_perft.cpp
  PUBLIC xingshen_eval xingshen_tables absl::inlined_vector)
# Its loops are short, and packing a freshly written position into a vector stalls the load.
target_compile_options(xingshen_tree PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
