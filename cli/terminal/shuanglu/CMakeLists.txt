kiansom_commands(cli_shuanglu
  SOURCES commands.cpp play.cpp train.cpp
  PUBLIC cli_common app_shuanglu)
