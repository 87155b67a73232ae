# Beast is slow to compile, so it stands alone and includes nothing of the project's.
kiansom_commands(cli_http
  SOURCES http.cpp
  PRIVATE Boost::headers Threads::Threads)

pkg_check_modules(codings REQUIRED IMPORTED_TARGET libbrotlidec zlib)

kiansom_commands(cli_serve
  SOURCES commands.cpp content_coding.cpp search_gate.cpp web_server.cpp
  PUBLIC app xingshen_cli
  PRIVATE cli_http PkgConfig::codings)
