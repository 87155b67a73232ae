kiansom_commands(cli_sanliujiu SOURCES commands.cpp PUBLIC cli_common app_sanliujiu)
