find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  set(environment KIANSOM=$<TARGET_FILE:kiansom> KIANSOM_SANITIZE=${KIANSOM_SANITIZE}
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/common)
  foreach(name cases faults files foreign formats limits pitfalls spelling text)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)
  endforeach()
endif()
