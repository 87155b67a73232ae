file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/data
  ${PROJECT_SOURCE_DIR}/data/*)
list(FILTER data EXCLUDE REGEX "^words/")  # the application layer holds these, compiled
set(embedded_data ${CMAKE_CURRENT_BINARY_DIR}/embedded_data.cpp)
kiansom_embed(${embedded_data} all_builtin_files ${PROJECT_SOURCE_DIR}/data ${data})

kiansom_library(engine_common
  SOURCES atomic_file.cpp builtin_data.cpp cpu.cpp error.cpp file.cpp line_reader.cpp message.cpp
          text.cpp toml_layers.cpp toml_reader.cpp toml_writer.cpp ${embedded_data}
  PUBLIC fmt::fmt
  PRIVATE absl::strings PkgConfig::utf8proc tomlplusplus::tomlplusplus)
if(NOT KIANSOM_SITE)
  target_sources(engine_common PRIVATE builtin_parts.cpp)
endif()
