# What the graphics and scene libraries need outside a browser.
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/headers.cmake")

# Set-up gets the host's wgpu-native, which is of no use to a cross build.
if(CMAKE_CROSSCOMPILING)
  talus_require(wgpu WHAT "wgpu-native ${talus_wgpu_major} for ${CMAKE_SYSTEM_NAME}")
else()
  talus_require(wgpu JOB wgpu WHAT "wgpu-native ${talus_wgpu_major}")
endif()

set(talus_modules "")
if(TALUS_WINDOW)
  list(APPEND talus_modules glfw3>=${talus_least_glfw})
endif()
if(TALUS_SCENE)
  list(APPEND talus_modules harfbuzz>=${talus_least_harfbuzz} libunibreak>=${talus_least_unibreak} ${talus_svg_modules})
endif()
find_package(PkgConfig REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")

talus_depend(graphics talus::wgpu)
if(NOT WIN32)
  talus_depend(graphics pthread)
endif()

if(TALUS_WINDOW)
  if(NOT talus_glfw3_FOUND)
    message(FATAL_ERROR "Talus needs GLFW ${talus_least_glfw} or later. Run ${PROJECT_SOURCE_DIR}/scripts/setup\n"
                        "or add a copy to PKG_CONFIG_PATH, or pass -DTALUS_WINDOW=OFF for headless apps only.")
  endif()
  talus_depend(graphics PkgConfig::talus_glfw3)
endif()

if(TALUS_SCENE AND talus_harfbuzz_FOUND)
  talus_depend(scene PkgConfig::talus_harfbuzz)
elseif(TALUS_SCENE)
  message(STATUS "The system has no HarfBuzz ${talus_least_harfbuzz} or later, so one is compiled in")
  list(FILTER talus_modules EXCLUDE REGEX "^harfbuzz")
  include("${CMAKE_CURRENT_LIST_DIR}/harfbuzz.cmake")
  add_library(PkgConfig::talus_harfbuzz ALIAS talus_harfbuzz) # so that tests link either by one name
endif()

if(TALUS_SCENE AND talus_libunibreak_FOUND AND NOT TALUS_UNIBREAK_SOURCE_DIR)
  talus_depend(scene PkgConfig::talus_libunibreak)
elseif(TALUS_SCENE)
  message(STATUS "libunibreak is compiled in")
  list(FILTER talus_modules EXCLUDE REGEX "^libunibreak")
  include("${CMAKE_CURRENT_LIST_DIR}/unibreak.cmake")
endif()
