cmake_minimum_required(VERSION 3.22)
project(kriga VERSION 1.0.0 DESCRIPTION "Gaussian processes behind a C ABI" LANGUAGES C CXX)

option(KRIGA_BUILD_TESTS "Build the tests (needs GoogleTest)" OFF)
option(KRIGA_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(KRIGA_SYSTEM_BLAS "Link the shared system OpenBLAS instead of a private copy" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic)
add_compile_options($<$<CONFIG:>:-O3>)  # a parent project may have no build type

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/unity.cmake)

# All the logic. The tests link it directly.
file(GLOB_RECURSE logic_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(kriga_logic STATIC ${logic_sources})
target_include_directories(kriga_logic PUBLIC src)
target_link_libraries(kriga_logic PUBLIC kriga_dependencies)

file(GLOB capi_sources CONFIGURE_DEPENDS capi/*.cpp)
add_library(kriga SHARED ${capi_sources})
add_library(kriga::kriga ALIAS kriga)
target_include_directories(kriga PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(kriga PRIVATE KRIGA_VERSION="${PROJECT_VERSION}")
target_link_libraries(kriga PRIVATE kriga_logic)
target_link_options(kriga PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_property(TARGET kriga PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/exports.map)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")  # Clang leaves a sanitizer's symbols to the program
  target_link_options(kriga PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(kriga PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(kriga kriga_logic PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

unite_by_folder(kriga)
unite_by_folder(kriga_logic)

include(cmake/install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()

if(KRIGA_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(KRIGA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
