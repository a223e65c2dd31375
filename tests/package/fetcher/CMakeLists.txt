cmake_minimum_required(VERSION 3.22)
project(fetcher LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(kriga GIT_REPOSITORY ${KRIGA_URL} GIT_TAG origin/trial)
FetchContent_MakeAvailable(kriga)

add_executable(from_cpp ../../../examples/first_cpp.cpp)
target_compile_features(from_cpp PRIVATE cxx_std_20)
target_link_libraries(from_cpp PRIVATE kriga::kriga)
