# kiansom_embed(OUTPUT FUNCTION FOLDER file...)
# Writes a source file in which FUNCTION returns those files, through the assembler's .incbin:
# a byte array of several megabytes would take the compiler minutes. The site keeps its data
# apart from its code, so there the source file is empty.
function(kiansom_embed output function folder)
  set(blobs "")
  set(entries "")
  set(paths "")
  foreach(file IN LISTS ARGN)
    list(LENGTH paths number)
    list(APPEND paths ${folder}/${file})
    string(APPEND blobs "KIANSOM_EMBED(${number}, \"${folder}/${file}\");\n")
    string(APPEND entries "      KIANSOM_ENTRY(${number}, \"${file}\"),\n")
  endforeach()
  if(KIANSOM_SITE)
    file(CONFIGURE OUTPUT ${output} CONTENT "")
    return()
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_data.cpp.in ${output} @ONLY)
  set_source_files_properties(${output} PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
