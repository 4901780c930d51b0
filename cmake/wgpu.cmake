# Finds wgpu-native, in the folder that scripts/setup fills or wherever CMake looks, as talus::wgpu.
set(wgpu_hint "${CMAKE_CURRENT_LIST_DIR}/../.deps/wgpu")
find_library(TALUS_WGPU_LIBRARY wgpu_native HINTS "${wgpu_hint}/lib")
find_path(TALUS_WGPU_INCLUDE_DIR wgpu.h HINTS "${wgpu_hint}/include" PATH_SUFFIXES webgpu)
if(NOT TALUS_WGPU_LIBRARY OR NOT TALUS_WGPU_INCLUDE_DIR)
  message(FATAL_ERROR "wgpu-native was not found. Run ${PROJECT_SOURCE_DIR}/scripts/setup, or add its folder "
                      "to CMAKE_PREFIX_PATH. -DTALUS_GRAPHICS=OFF builds the core without it.")
endif()

add_library(talus::wgpu SHARED IMPORTED GLOBAL)
# It has no SONAME, so linking it by path would bake the path in.
set_target_properties(talus::wgpu PROPERTIES
  IMPORTED_LOCATION "${TALUS_WGPU_LIBRARY}"
  IMPORTED_NO_SONAME TRUE
  INTERFACE_INCLUDE_DIRECTORIES "${TALUS_WGPU_INCLUDE_DIR}")
