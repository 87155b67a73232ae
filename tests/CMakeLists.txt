find_package(GTest REQUIRED)
include(GoogleTest)

if(KIANSOM_BARE)
  add_subdirectory(common)
  add_subdirectory(pins)
else()
  kiansom_add_folders()
endif()
