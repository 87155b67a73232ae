kiansom_library(engine_shuanglu
  SOURCES dice.cpp gnubg_id.cpp notation.cpp outcome.cpp play_text.cpp plays.cpp record.cpp
    rule_keys.cpp rules.cpp rules_file.cpp shapes.cpp turn.cpp
  PUBLIC engine_common
  PRIVATE absl::strings PkgConfig::xxhash)
