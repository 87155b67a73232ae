kiansom_commands(cli_shuanglu
  SOURCES commands.cpp options.cpp play.cpp position_commands.cpp strategy_commands.cpp train.cpp
  PUBLIC cli_common app_shuanglu)
