# The library, its headers, and descriptions for pkg-config and CMake that hold no absolute path.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/kriga)
install(TARGETS kriga EXPORT kriga INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/kriga TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
if(NOT KRIGA_SYSTEM_BLAS)  # the notices of what is linked in, where Debian keeps them
  install(FILES /usr/share/doc/libopenblas-pthread-dev/copyright TYPE DOC RENAME OpenBLAS OPTIONAL)
  install(FILES /usr/share/doc/liblapacke-dev/copyright TYPE DOC RENAME LAPACKE OPTIONAL)
endif()
install(EXPORT kriga NAMESPACE kriga:: FILE kriga-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(kriga-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/kriga-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH libdir_to_includedir
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(pkgconfig/kriga.pc.in kriga.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/kriga.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
