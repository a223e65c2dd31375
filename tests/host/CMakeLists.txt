# What the shared library does to the process that loads it.
add_custom_command(OUTPUT de_DE.UTF-8/LC_NUMERIC COMMAND localedef -i de_DE -f UTF-8 ./de_DE.UTF-8)
add_gtests(kriga_host_tests host_test.cpp de_DE.UTF-8/LC_NUMERIC)
target_compile_definitions(kriga_host_tests PRIVATE KRIGA_LOCALES="${CMAKE_CURRENT_BINARY_DIR}")

add_executable(plugin_host plugin_host.c)
target_include_directories(plugin_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(plugin_host PRIVATE ${CMAKE_DL_LIBS})
set_property(TARGET plugin_host PROPERTY ENABLE_EXPORTS ON)

# Sanitizers own malloc and the address space; the system's BLAS belongs to the host.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT KRIGA_SYSTEM_BLAS)
  add_gtests(kriga_memory_tests memory_test.cpp)
  add_test(NAME Host.LoadsAndUnloadsBesideAnotherBlas COMMAND plugin_host $<TARGET_FILE:kriga>)
endif()
