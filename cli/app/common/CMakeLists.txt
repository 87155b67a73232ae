# The catalogue, and the Simplified one that is derived from it, are compiled into a source file.
file(GLOB words CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/words/*)
add_custom_command(OUTPUT zh-Hant.mo zh-Hans.mo
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/compile-words ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${words} ${PROJECT_SOURCE_DIR}/scripts/compile-words
  COMMENT "Compiling the catalogues")
set(catalogues ${CMAKE_CURRENT_BINARY_DIR}/catalogues.cpp)
kiansom_embed(${catalogues} compiled_catalogues ${CMAKE_CURRENT_BINARY_DIR} zh-Hant.mo zh-Hans.mo)

kiansom_commands(app_common
  SOURCES chart.cpp dialogue.cpp fields.cpp numbers.cpp other_files.cpp prose.cpp provenance.cpp
          sampling.cpp svg.cpp table.cpp verdict_words.cpp voice.cpp ${catalogues}
  PUBLIC search_common nlohmann_json::nlohmann_json
  PRIVATE absl::strings PkgConfig::unibreak)
target_compile_definitions(app_common PRIVATE KIANSOM_VERSION="${PROJECT_VERSION}")
