pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

kiansom_commands(cli_common
  SOURCES arguments.cpp command.cpp conversation.cpp language.cpp line_editor.cpp terminal.cpp
  PUBLIC app_common
  PRIVATE Boost::program_options PkgConfig::libedit)
