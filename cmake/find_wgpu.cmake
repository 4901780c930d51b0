# Looks for wgpu-native in the folder that scripts/setup fills, and wherever CMake looks.
set(talus_deps "${CMAKE_CURRENT_LIST_DIR}/../.deps")
if(DEFINED ENV{TALUS_DEPS})
  set(talus_deps "$ENV{TALUS_DEPS}")
endif()
find_library(TALUS_WGPU_LIBRARY wgpu_native HINTS "${talus_deps}/wgpu/lib")
find_path(TALUS_WGPU_INCLUDE_DIR wgpu.h HINTS "${talus_deps}/wgpu/include" PATH_SUFFIXES webgpu)
