# scripts/test installs Node.js, Chromium and playwright-core, and may do so after this is read.
foreach(name routes parity board openings)
  add_test(NAME web_${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
  set_tests_properties(web_${name} PROPERTIES ENVIRONMENT KIANSOM=$<TARGET_FILE:kiansom> TIMEOUT 300)
endforeach()
