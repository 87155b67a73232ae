pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

kiansom_commands(cli_serve
  SOURCES bounded_server.cpp commands.cpp search_gate.cpp web_server.cpp
  PUBLIC app xingshen_cli
  PRIVATE PkgConfig::httplib)
