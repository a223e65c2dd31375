find_package(GTest 1.11 REQUIRED)
include(GoogleTest)

target_compile_options(kriga PRIVATE -g)  # abidiff reads the types from it

add_library(kriga_test_support STATIC support/reference.cpp support/support.cpp)
target_include_directories(kriga_test_support PUBLIC .)
target_compile_definitions(kriga_test_support PUBLIC
  KRIGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KRIGA_SYSTEM_BLAS=$<BOOL:${KRIGA_SYSTEM_BLAS}>)
target_compile_options(kriga_test_support PUBLIC -O1)  # tests compile in half the time
target_link_libraries(kriga_test_support PUBLIC kriga kriga_logic GTest::gmock_main)

function(add_gtests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE kriga_test_support)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()

# A folder for each folder of src/, and capi/ for what goes through the shared library.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER test_sources EXCLUDE REGEX /tests/host/)
add_gtests(kriga_tests ${test_sources})
unite_by_folder(kriga_tests)

add_subdirectory(host)
add_subdirectory(fuzz)

foreach(language c cpp)
  add_executable(vectors_${language} vectors/vectors.${language})
  target_link_libraries(vectors_${language} PRIVATE kriga m)
  add_test(NAME Vectors.${language} COMMAND vectors_${language} ${PROJECT_SOURCE_DIR}/bindings/vectors.txt
    ${language}.kriga ${language}.kriga)
endforeach()

set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/package)
add_test(NAME Package.Layers COMMAND ${scripts}/layers.sh ${PROJECT_SOURCE_DIR})
add_test(NAME Package.Exports
  COMMAND ${scripts}/exports.sh $<TARGET_FILE:kriga> ${PROJECT_SOURCE_DIR})
add_test(NAME Package.InstallAndMove
  COMMAND ${scripts}/install.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
add_test(NAME Package.Samples COMMAND ${scripts}/samples.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set_property(TEST Package.InstallAndMove Package.Samples PROPERTY ENVIRONMENT
  "CC=${CMAKE_C_COMPILER}" "CFLAGS=${CMAKE_C_FLAGS}"
  "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
if(KRIGA_BUILD_EXAMPLES)
  add_test(NAME Package.Co2Example
    COMMAND ${scripts}/co2.sh $<TARGET_FILE:co2> ${PROJECT_SOURCE_DIR}/examples/data/co2_monthly.csv)
  function(add_picture_test example)
    add_test(NAME Package.Picture.${example} COMMAND ${scripts}/picture.sh
      $<TARGET_FILE:${example}> ${PROJECT_SOURCE_DIR}/examples/${example}.gnuplot ${ARGN})
  endfunction()
  add_picture_test(bpo 3 "evidence -7[.](46|74)|Figure 5: xi -1[.]28")
  add_picture_test(classify 1 "^9[0-9][0-9] of 1000")
  add_picture_test(sensors 3 "variance of 0[.](09|11)")
  add_picture_test(active 1 "^[1-5][05] picked")
  add_picture_test(regret 1 "days: [5-7].., or with forgetting [1-4]..$")
  add_test(NAME Package.LabExample COMMAND lab)
  set_property(TEST Package.LabExample PROPERTY PASS_REGULAR_EXPRESSION "plate 6: yield (8[7-9]|9[0-5])")
  add_test(NAME Package.MinimizeExample COMMAND minimize)
  set_property(TEST Package.MinimizeExample PROPERTY PASS_REGULAR_EXPRESSION "near .1[.]0, 1[.]0")
  add_test(NAME Package.RobotExample COMMAND robot)
  set_property(TEST Package.RobotExample PROPERTY PASS_REGULAR_EXPRESSION "window 0\\.0[0-9]+, saved model 0\\.[2-9]")
endif()
