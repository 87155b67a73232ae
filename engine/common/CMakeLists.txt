include(${PROJECT_SOURCE_DIR}/cmake/embed_data.cmake)
set(embedded_data ${CMAKE_CURRENT_BINARY_DIR}/embedded_data.cpp)
kiansom_embed_data(${embedded_data})
set_source_files_properties(${embedded_data} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

kiansom_library(engine_common
  SOURCES builtin_data.cpp cpu.cpp file.cpp line_reader.cpp text.cpp toml_reader.cpp ${embedded_data}
  PUBLIC fmt::fmt
  PRIVATE absl::strings PkgConfig::utf8proc tomlplusplus::tomlplusplus)
