# A test that calls startHost() runs against both the server and the folder that scripts/site writes;
# one whose name starts with "site" needs that folder. scripts/test makes it, and installs Node.js,
# Chromium and playwright-core, and may do so after this is read.
function(kiansom_web_test name file)
  add_test(NAME ${name} COMMAND node ${file})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "KIANSOM=$<TARGET_FILE:kiansom>;${ARGN}" TIMEOUT 300)
endfunction()

file(GLOB files CONFIGURE_DEPENDS *.test.js)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  file(STRINGS ${file} uses_host REGEX "startHost")
  if(NOT name MATCHES "^site")
    kiansom_web_test(web_${name} ${file})
  endif()
  if(uses_host OR name MATCHES "^site")
    string(REGEX REPLACE "^site-" "" name ${name})
    kiansom_web_test(site_${name} ${file} KIANSOM_SITE=${PROJECT_SOURCE_DIR}/build/site)
  endif()
endforeach()
