foreach(source co2.c first.c first_cpp.cpp)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE kriga::kriga m)
endforeach()

# Runs the main example and draws its picture, co2.png, in the build folder.
add_custom_target(forecast
  COMMAND co2 ${CMAKE_CURRENT_SOURCE_DIR}/data/co2_monthly.csv co2.dat
  COMMAND gnuplot ${CMAKE_CURRENT_SOURCE_DIR}/co2.gnuplot
  COMMAND ${CMAKE_COMMAND} -E echo "The picture is ${PROJECT_BINARY_DIR}/co2.png"
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL VERBATIM)
