# The parsers live here, and no sanitizer sees an index past the end of a std::array.
if(KIANSOM_SANITIZE)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

kiansom_add_folders()
