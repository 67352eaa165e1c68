# Compiles the sources of each folder as one, so that Eigen's and pybind11's templates are instantiated once for it.
# Private names must therefore differ within a folder. -DCMAKE_UNITY_BUILD=OFF compiles each file by itself.
function(compile_by_folder target)
  if(DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source ${sources})
    # A SIMD kernel includes itself once for each instruction set, which works for only one file at a time.
    file(STRINGS ${source} is_kernel REGEX "foreach_target")
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    if(NOT is_kernel AND path MATCHES "^(cpp/src/(sources/)?)?(segment/published|[a-z]+)/")
      cmake_path(GET CMAKE_MATCH_3 FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
