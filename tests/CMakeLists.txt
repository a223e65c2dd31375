find_package(GTest 1.11 REQUIRED)
include(GoogleTest)

# A folder for each folder of src/, and capi/ for what goes through the shared library.
file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp */*/*_test.cpp support/*.cpp)
add_executable(kriga_tests ${test_sources})
target_include_directories(kriga_tests PRIVATE .)
target_compile_definitions(kriga_tests PRIVATE
  KRIGA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KRIGA_SYSTEM_BLAS=$<BOOL:${KRIGA_SYSTEM_BLAS}>)
target_compile_options(kriga_tests PRIVATE -O1)  # they compile in half the time
target_link_libraries(kriga_tests PRIVATE kriga kriga_logic GTest::gmock_main)
gtest_discover_tests(kriga_tests DISCOVERY_MODE PRE_TEST)

set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/package)
add_test(NAME Package.Layers COMMAND ${scripts}/layers.sh ${PROJECT_SOURCE_DIR})
add_test(NAME Package.Exports
  COMMAND ${scripts}/exports.sh $<TARGET_FILE:kriga> ${PROJECT_SOURCE_DIR}/include/kriga)
add_test(NAME Package.InstallAndMove
  COMMAND ${scripts}/install.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
set_property(TEST Package.InstallAndMove PROPERTY ENVIRONMENT
  "CC=${CMAKE_C_COMPILER}" "CFLAGS=${CMAKE_C_FLAGS}"
  "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
if(KRIGA_BUILD_EXAMPLES)
  add_test(NAME Package.Co2Example
    COMMAND ${scripts}/co2.sh $<TARGET_FILE:co2> ${PROJECT_SOURCE_DIR}/examples/data/co2_monthly.csv)
  add_test(NAME Package.BpoExample
    COMMAND ${scripts}/figures.sh $<TARGET_FILE:bpo> ${PROJECT_SOURCE_DIR}/examples/bpo.gnuplot)
endif()
