# Defines kriga_dependencies: everything that the library compiles and links against.
find_package(Threads REQUIRED)
find_package(ZLIB 1.2.9 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_path(KRIGA_MSGPACK_HEADERS msgpack.hpp REQUIRED)  # its package has had three names
pkg_check_modules(KRIGA_HIGHWAY REQUIRED IMPORTED_TARGET libhwy>=1.0.3)
pkg_check_modules(KRIGA_NLOPT REQUIRED IMPORTED_TARGET nlopt>=2.7)
pkg_check_modules(KRIGA_OPENBLAS REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(KRIGA_LAPACKE REQUIRED IMPORTED_TARGET lapacke)

add_library(kriga_dependencies INTERFACE)
target_include_directories(kriga_dependencies SYSTEM INTERFACE ${KRIGA_MSGPACK_HEADERS})
target_link_libraries(kriga_dependencies INTERFACE
  Threads::Threads Boost::headers ZLIB::ZLIB PkgConfig::KRIGA_HIGHWAY PkgConfig::KRIGA_NLOPT)

if(KRIGA_SYSTEM_BLAS)
  target_link_libraries(kriga_dependencies INTERFACE
    PkgConfig::KRIGA_LAPACKE PkgConfig::KRIGA_OPENBLAS)
else()
  # A private OpenBLAS, which the host cannot replace and which starts no thread. Debian's serial
  # build gives wrong products when threads call it at once, so the pthread build comes first.
  find_library(KRIGA_OPENBLAS_ARCHIVE libopenblas.a REQUIRED
    HINTS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-pthread ${KRIGA_OPENBLAS_LIBDIR})
  find_library(KRIGA_LAPACKE_ARCHIVE liblapacke.a REQUIRED HINTS ${KRIGA_LAPACKE_LIBDIR})
  target_include_directories(kriga_dependencies SYSTEM INTERFACE
    ${KRIGA_OPENBLAS_INCLUDE_DIRS} ${KRIGA_LAPACKE_INCLUDE_DIRS})
  target_link_libraries(kriga_dependencies INTERFACE
    ${KRIGA_LAPACKE_ARCHIVE} ${KRIGA_OPENBLAS_ARCHIVE} m)
  # Its start-up code is linked before ours, so that its destructor runs after ours.
  target_link_options(kriga_dependencies INTERFACE LINKER:--wrap=openblas_num_threads_env
    LINKER:--undefined=blas_memory_alloc ${KRIGA_OPENBLAS_ARCHIVE})
endif()
