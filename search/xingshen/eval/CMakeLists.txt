kiansom_library(xingshen_eval
  SOURCES features.cpp network.cpp patterns.cpp weights_file.cpp
  PUBLIC engine_xingshen search_common)
