kiansom_library(learning
  SOURCES learner.cpp self_play.cpp training.cpp
  PUBLIC xingshen_search)
