# The few kinds of target that the project has, so that each folder only lists its files.

function(kiansom_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/released>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/kiansom>)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    -Wno-missing-field-initializers  # designated initialisers leave fields at their defaults
    -Wno-psabi  # wide vectors cross only inlined calls
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>  # GCC 12 sees overlaps in "text" + std::string
    $<$<BOOL:${KIANSOM_WERROR}>:-Werror>)
  if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # Elsewhere compilers fuse a * b + c unasked, which would change a simulation's last bits.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  endif()
  if(KIANSOM_SITE)
    # With a size_t of 32 bits, every index that is counted in 64 would be reported.
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32 -Wno-c++11-narrowing
      -Wno-unused-private-field -include${PROJECT_SOURCE_DIR}/cli/site/plain_iterators.h)
  endif()
  if(KIANSOM_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${KIANSOM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${KIANSOM_SANITIZE})
  endif()
endfunction()

# kiansom_library(NAME SOURCES file... [PUBLIC library...] [PRIVATE library...])
function(kiansom_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(${name} STATIC ${arg_SOURCES})
  kiansom_configure(${name})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# kiansom_commands(NAME SOURCES file... [PUBLIC library...] [PRIVATE library...])
# A library of the front end. Nothing in it is hot, and -O1 halves its compile time.
function(kiansom_commands name)
  kiansom_library(${name} ${ARGN})
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  set_property(GLOBAL APPEND PROPERTY KIANSOM_COMMAND_LIBRARIES ${name})
endfunction()

# kiansom_tests(NAME SOURCES file... LIBRARIES library...)
function(kiansom_tests name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  kiansom_configure(${name})
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} test_support GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 300)
endfunction()

# kiansom_benchmarks(NAME SOURCES file... LIBRARIES library...)
function(kiansom_benchmarks name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  kiansom_configure(${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} benchmark::benchmark_main)
endfunction()

# Adds every folder below the current one that has a CMakeLists.txt.
function(kiansom_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# The targets of a folder and of all below it.
function(kiansom_targets_in folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    kiansom_targets_in(${inner} more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# kiansom_export(NAME EXPORT_NAME library...)
# Kiansom::EXPORT_NAME, which links those libraries for other projects.
function(kiansom_export name export_name)
  add_library(${name} INTERFACE)
  add_library(Kiansom::${export_name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${export_name})
  target_link_libraries(${name} INTERFACE ${ARGN})
  set_property(GLOBAL APPEND PROPERTY KIANSOM_EXPORTED_LIBRARIES ${name})
endfunction()

# kiansom_add_layer(FOLDER [LOWER_LAYER])
# Adds the folder, and Kiansom::FOLDER, which links all its libraries.
function(kiansom_add_layer layer)
  add_subdirectory(${layer})
  kiansom_targets_in(${layer} libraries)
  set_property(GLOBAL APPEND PROPERTY KIANSOM_EXPORTED_LIBRARIES ${libraries})
  kiansom_export(kiansom_${layer} ${layer} ${libraries} ${ARGN})
endfunction()
