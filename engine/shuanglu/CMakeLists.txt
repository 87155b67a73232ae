kiansom_library(engine_shuanglu
  SOURCES dice.cpp gnubg_id.cpp mat_reader.cpp mat_writer.cpp notation.cpp outcome.cpp
    partial_play.cpp play_text.cpp plays.cpp record.cpp rule_keys.cpp rules.cpp rules_file.cpp
    shapes.cpp transcript.cpp turn.cpp xgid.cpp
  PUBLIC engine_common
  PRIVATE absl::strings PkgConfig::xxhash)
