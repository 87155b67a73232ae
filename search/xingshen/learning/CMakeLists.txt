kiansom_library(xingshen_learning
  SOURCES learner.cpp self_play.cpp training.cpp
  PUBLIC xingshen_tree)
# A fused multiply-and-add rounds differently, and the weights would depend on the processor.
target_compile_options(xingshen_learning PRIVATE -ffp-contract=off)
