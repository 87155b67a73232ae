kiansom_commands(cli_match
  SOURCES match_command.cpp uci_command.cpp uci_line.cpp
  PUBLIC xingshen_cli xingshen_match)
