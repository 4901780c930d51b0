cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Debug, RelWithDebInfo, Release or MinSizeRel")
project(app C)

# An installed Talus, or with -DTALUS_GIT=URL one fetched and built here.
set(TALUS_GIT "" CACHE STRING "A git URL to fetch Talus from")
set(TALUS_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")
if(TALUS_GIT)
  include(FetchContent)
  FetchContent_Declare(talus GIT_REPOSITORY "${TALUS_GIT}" GIT_TAG "${TALUS_GIT_TAG}")
  FetchContent_MakeAvailable(talus)
else()
  # The last option lets emcmake look outside its own system root.
  find_package(talus 0.2 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
endif()

talus_add_app(app main.c IMGUI ASSETS assets)
talus_install_app(app)
