# libFuzzer targets. They link only where the flags instrument the library for it, as `run` does;
# elsewhere they are just compiled, so that they stay current.
foreach(name formula_fuzzer load_fuzzer)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${name} ${name}.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(${name} PRIVATE kriga)
  target_include_directories(${name} PRIVATE ..)
endforeach()
