# stb's headers, as the target talus_stb_headers. They serve every platform, so a cross build takes the host's.
find_path(TALUS_STB_INCLUDE_DIR stb_image.h NO_CMAKE_FIND_ROOT_PATH PATH_SUFFIXES stb
  HINTS ENV TALUS_DEPS "${PROJECT_SOURCE_DIR}/.deps" PATHS /usr/local/include /usr/include /opt/homebrew/include)
if(NOT TALUS_STB_INCLUDE_DIR)
  message(FATAL_ERROR "stb_image.h was not found. Run ${PROJECT_SOURCE_DIR}/scripts/setup, or set TALUS_STB_INCLUDE_DIR.")
endif()
# Copies, since the rest of the host's folder could shadow the target's libc.
foreach(header stb_image.h stb_image_write.h)
  configure_file("${TALUS_STB_INCLUDE_DIR}/${header}" stb/${header} COPYONLY)
endforeach()
add_library(talus_stb_headers INTERFACE)
target_include_directories(talus_stb_headers SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/stb")
target_link_libraries(talus_graphics_objects PRIVATE talus_stb_headers)
