kiansom_commands(cli_help
  SOURCES completion.cpp manual_page.cpp
  PUBLIC cli_common
  PRIVATE engine_sanliujiu search_shuanglu engine_xingshen)
