kiansom_commands(cli_sanliujiu
  SOURCES board_layout.cpp board_painter.cpp board_svg.cpp commands.cpp compare.cpp narration.cpp
          odds_report.cpp options.cpp play.cpp rule_words.cpp show.cpp strategy_report.cpp
  PUBLIC cli_common search_sanliujiu)
