cmake_minimum_required(VERSION 3.22)
project(Example LANGUAGES CXX)

if(KIANSOM_URL)
  include(FetchContent)
  FetchContent_Declare(Kiansom GIT_REPOSITORY ${KIANSOM_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(Kiansom)
else()
  find_package(Kiansom 0.1 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE Kiansom::search)
