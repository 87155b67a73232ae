pkg_check_modules(unibreak REQUIRED IMPORTED_TARGET libunibreak)
include(${PROJECT_SOURCE_DIR}/cmake/words.cmake)
set(catalogues ${CMAKE_CURRENT_BINARY_DIR}/catalogues.cpp)
kiansom_compile_words(${catalogues})

kiansom_commands(app_common
  SOURCES chart.cpp dialogue.cpp fields.cpp json.cpp json_fields.cpp numbers.cpp prose.cpp
          sampling.cpp svg.cpp table.cpp voice.cpp ${catalogues}
  PUBLIC search_common nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::unibreak)
