# The header-only libraries, stb and cglm, for every platform.

# Gives the target talus_NAME_headers a copy of the files in `folder` that match. The folder itself may be the
# host's /usr/include, which would shadow the libc of a cross build.
function(talus_copy_headers name folder)
  set(copy "${PROJECT_BINARY_DIR}/headers/${name}")
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB headers RELATIVE "${folder}" ${patterns})
  foreach(header IN LISTS headers)
    configure_file("${folder}/${header}" "${copy}/${header}" COPYONLY)
  endforeach()
  add_library(talus_${name}_headers INTERFACE)
  target_include_directories(talus_${name}_headers SYSTEM INTERFACE "${copy}")
endfunction()

talus_require(stb JOB stb WHAT "stb_image.h ${talus_least_stb} or later, and stb_image_write.h")
talus_copy_headers(stb "${TALUS_STB_INCLUDE_DIR}" stb_image.h stb_image_write.h)
target_link_libraries(talus_graphics_objects PRIVATE talus_stb_headers)

# The examples need cglm. Other programs in this build get it too, if it is there.
if(TALUS_EXAMPLES)
  talus_require(cglm WHAT "the headers of cglm ${talus_least_cglm} or later")
else()
  talus_search(cglm named deps system)
endif()
if(TALUS_CGLM_INCLUDE_DIR)
  talus_copy_headers(cglm "${TALUS_CGLM_INCLUDE_DIR}" cglm/*.h cglm/*/*.h cglm/*/*/*.h)
  foreach(target talus_graphics talus_graphics_shared)
    if(TARGET ${target})
      target_link_libraries(${target} PUBLIC $<BUILD_INTERFACE:talus_cglm_headers>)
    endif()
  endforeach()
endif()
