kiansom_commands(app_sanliujiu
  SOURCES board_layout.cpp board_painter.cpp board_svg.cpp compare.cpp narration.cpp odds_report.cpp
          play_dialogue.cpp request.cpp routes.cpp rule_words.cpp session.cpp show.cpp
          strategy_report.cpp
  PUBLIC app_common search_sanliujiu)
