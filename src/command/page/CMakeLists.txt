# What `talus web` builds: the objects in the folder SCRATCH, linked with Talus, into its folder `site`.
cmake_minimum_required(VERSION 3.22)
project(page C)
add_subdirectory(../../.. talus EXCLUDE_FROM_ALL)

file(GLOB objects "${SCRATCH}/*.o")
add_executable(talus-app ${objects})
set_target_properties(talus-app PROPERTIES LINKER_LANGUAGE C RUNTIME_OUTPUT_DIRECTORY "${SCRATCH}/site")
target_link_libraries(talus-app PRIVATE $<TARGET_NAME_IF_EXISTS:talus::imgui> talus::scene $<TARGET_NAME_IF_EXISTS:talus::save>)
if(EXISTS "${SCRATCH}/packed")
  target_link_options(talus-app PRIVATE "--embed-file=${SCRATCH}/packed@/")
endif()
