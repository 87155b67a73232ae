pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

# Three targets, since the games' headers reuse names such as Rules, and cpp-httplib is heavy.
kiansom_commands(cli_board_routes
  SOURCES board_routes.cpp game_state.cpp
  PUBLIC cli_play)
kiansom_commands(cli_odds_routes
  SOURCES odds_routes.cpp
  PUBLIC cli_board_routes app_sanliujiu app_shuanglu)
kiansom_commands(cli_serve
  SOURCES bounded_server.cpp search_gate.cpp serve_command.cpp web_server.cpp
  PUBLIC cli_odds_routes
  PRIVATE PkgConfig::httplib)
