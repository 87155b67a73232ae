kiansom_library(xingshen_learning
  SOURCES learner.cpp self_play.cpp training.cpp
  PUBLIC xingshen_tree)
