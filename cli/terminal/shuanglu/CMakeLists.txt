kiansom_commands(cli_shuanglu
  SOURCES commands.cpp play.cpp review.cpp train.cpp wrong_files.cpp
  PUBLIC cli_common app_shuanglu)
