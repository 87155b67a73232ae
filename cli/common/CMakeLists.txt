pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

kiansom_commands(cli_common
  SOURCES arguments.cpp chart.cpp command.cpp json.cpp line_editor.cpp prose.cpp sampling.cpp
          svg.cpp table.cpp terminal.cpp
  PUBLIC search_common nlohmann_json::nlohmann_json
  PRIVATE Boost::program_options PkgConfig::libedit)
