cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)

find_package(kriga 1 REQUIRED)

add_executable(from_c ../../../examples/first.c)
target_link_libraries(from_c PRIVATE kriga::kriga m)

add_executable(from_cpp ../../../examples/first_cpp.cpp)
target_compile_features(from_cpp PRIVATE cxx_std_20)
target_link_libraries(from_cpp PRIVATE kriga::kriga)
