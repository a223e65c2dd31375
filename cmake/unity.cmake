# With CMAKE_UNITY_BUILD, each folder's sources are compiled as one, so that headers are read once.
# Their private names must therefore differ. A file that Highway includes again stays apart.
function(unite_by_folder target)
  set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    file(STRINGS ${source} dispatched REGEX HWY_TARGET_INCLUDE)
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(group "${folder}" NAME)
    if(NOT dispatched)
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
