kiansom_commands(cli_shuanglu
  SOURCES board_svg.cpp board_text.cpp commands.cpp contest_reports.cpp options.cpp play.cpp
          position_commands.cpp position_reports.cpp report_text.cpp setting.cpp
          strategy_commands.cpp tournament.cpp train.cpp
  PUBLIC cli_common search_shuanglu)
