foreach(source active.cpp bpo.cpp classify.cpp co2.c first.c first_cpp.cpp lab.cpp minimize.c regret.cpp robot.cpp sensors.cpp)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE kriga::kriga Threads::Threads m)
endforeach()

# A target that runs an example and draws its picture in the build folder.
function(add_picture target example)
  add_custom_target(${target}
    COMMAND ${example} ${ARGN}
    COMMAND gnuplot ${CMAKE_CURRENT_SOURCE_DIR}/${example}.gnuplot
    COMMAND ${CMAKE_COMMAND} -E echo "The picture is ${PROJECT_BINARY_DIR}/${example}.png"
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL VERBATIM)
endfunction()
add_picture(forecast co2 ${CMAKE_CURRENT_SOURCE_DIR}/data/co2_monthly.csv co2.dat)
add_picture(figures bpo)
add_picture(map classify)
add_picture(placement sensors)
add_picture(curve active)
add_picture(service regret)

add_custom_target(plates COMMAND lab USES_TERMINAL)
add_custom_target(drive COMMAND robot WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL)
