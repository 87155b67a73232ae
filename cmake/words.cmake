# Compiles the catalogue, and the Simplified one that is derived from it, into a source file.
function(kiansom_compile_words output)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/words/*)
  set(catalogues zh-Hant.mo zh-Hans.mo)
  add_custom_command(OUTPUT ${catalogues}
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/compile-words ${CMAKE_CURRENT_BINARY_DIR}
    DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/scripts/compile-words
    COMMENT "Compiling the catalogues")
  kiansom_embed(${output} compiled_catalogues ${CMAKE_CURRENT_BINARY_DIR} ${catalogues})
endfunction()
