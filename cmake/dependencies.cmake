# What engine/ and search/ link. The installed package finds the same lists for its users.
set(KIANSOM_PACKAGES absl Eigen3 fmt TBB Threads tomlplusplus)
set(KIANSOM_PKG_CONFIG_LIBRARIES utf8proc xxhash zstd)

foreach(package IN LISTS KIANSOM_PACKAGES)
  find_package(${package} REQUIRED)
endforeach()
find_package(PkgConfig REQUIRED)
foreach(library IN LISTS KIANSOM_PKG_CONFIG_LIBRARIES)
  pkg_check_modules(${library} REQUIRED IMPORTED_TARGET lib${library})
endforeach()

if(KIANSOM_PROGRAM)
  find_package(Boost REQUIRED COMPONENTS program_options)
  find_package(nlohmann_json REQUIRED)
endif()

find_program(KIANSOM_CCACHE ccache)
if(PROJECT_IS_TOP_LEVEL AND KIANSOM_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${KIANSOM_CCACHE})
endif()
