# Fails the build when a lower layer includes a header of a higher one: cli -> search -> engine;
# or when the application layer includes one that prints, waits or opens files.
# Included, this file adds the check as a target; that target runs it again as a script.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  add_custom_target(check_layers ALL
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_FILE}
    COMMENT "Checking that dependencies run one way")
  return()
endif()

function(forbid layer headers)
  file(GLOB_RECURSE files ${ROOT}/${layer}/*.h ${ROOT}/${layer}/*.cpp)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include [<\"](${headers}|tests/|bench/)")
    if(includes)
      message(SEND_ERROR "${file} may not have: ${includes}")
    endif()
  endforeach()
endfunction()

forbid(engine "search/|cli/")
forbid(search "cli/")
forbid(cli/app "cli/terminal/|cli/serve/|cli/site/|boost/|(oneapi/)?tbb/|engine/common/file\\.h|\
iostream>|fstream>|cstdio>|thread>|unistd\\.h")
