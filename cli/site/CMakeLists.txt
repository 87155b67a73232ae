add_executable(engine downloads.cpp exports.cpp)
kiansom_configure(engine)
target_link_libraries(engine PRIVATE app)
target_link_options(engine PRIVATE
  -O2 --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js
  -sENVIRONMENT=worker -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_add_file,_answer,_clip_body,_search_routes
  -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8
  -sSTACK_SIZE=2MB -sINITIAL_MEMORY=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=112MB
  -sMEMORY_GROWTH_LINEAR_STEP=2MB)
set_target_properties(engine PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)

# The rest is compiled for size.
foreach(hot engine_shuanglu search_sanliujiu search_shuanglu xingshen_eval xingshen_tree)
  target_compile_options(${hot} PRIVATE -O3)
endforeach()
