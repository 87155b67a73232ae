kiansom_commands(app_sanliujiu
  SOURCES board_json.cpp board_key.cpp board_layout.cpp board_pages.cpp board_painter.cpp
          board_plan.cpp board_svg.cpp compare.cpp hint.cpp narration.cpp odds_report.cpp
          play_dialogue.cpp record.cpp request.cpp routes.cpp rule_words.cpp sensitivity_report.cpp
          session.cpp show.cpp sitting.cpp sitting_json.cpp strategy_report.cpp
  PUBLIC app_common search_sanliujiu
  PRIVATE PkgConfig::xxhash)
