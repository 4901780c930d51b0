# Finds the dependencies that pkg-config does not, and checks their versions. A copy that will not do is passed over.
#
# Dependency NAME has a list talus_NAME_variables of cache variables, and a function talus_look_for_NAME(PLACE). That
# fills them from PLACE, and if what it found will not do, sets `flaw` to the reason.
include("${CMAKE_CURRENT_LIST_DIR}/versions.cmake")

# The folder that scripts/setup fills.
get_filename_component(talus_deps "${CMAKE_CURRENT_LIST_DIR}/../.deps" ABSOLUTE)
if(DEFINED ENV{TALUS_DEPS})
  get_filename_component(talus_deps "$ENV{TALUS_DEPS}" ABSOLUTE)
endif()

# The places, as arguments of find_path. `named` keeps what the cache holds, and looks nowhere.
set(talus_in_named NO_DEFAULT_PATH)
set(talus_in_deps PATHS "${talus_deps}" "${PROJECT_BINARY_DIR}/deps" NO_DEFAULT_PATH)
set(talus_in_system PATHS /usr/local/include /usr/include /opt/homebrew/include)
if(talus_prefix)
  list(INSERT talus_in_deps 1 "${talus_prefix}/include/talus")
endif()

# Sets `found` to whether one of the places has a good copy.
function(talus_search name)
  list(GET talus_${name}_variables 0 copy)
  foreach(place IN LISTS ARGN)
    set(flaw "")
    cmake_language(CALL talus_look_for_${name} ${place})
    if(flaw)
      message(NOTICE "Passing over ${${copy}}: ${flaw}.")
      foreach(variable IN LISTS talus_${name}_variables)
        unset(${variable} CACHE)
      endforeach()
    elseif(${copy})
      set(found TRUE PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(found FALSE PARENT_SCOPE)
endfunction()

# Finds NAME, or stops unless it is OPTIONAL. With JOB, `scripts/setup JOB` first gets a copy if there is no good one.
function(talus_require name)
  cmake_parse_arguments(arg OPTIONAL "JOB;WHAT" "" ${ARGN})
  talus_search(${name} named deps system)
  if(NOT found AND arg_JOB)
    # Under Emscripten the source may be an installed copy, which is not ours to write in.
    set(folder "${talus_deps}")
    if(EMSCRIPTEN)
      set(folder "${PROJECT_BINARY_DIR}/deps")
    endif()
    find_program(TALUS_BASH bash REQUIRED)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E env "TALUS_DEPS=${folder}"
                            "${TALUS_BASH}" "${PROJECT_SOURCE_DIR}/scripts/setup" ${arg_JOB})
    talus_search(${name} deps)
  endif()
  if(NOT found AND NOT arg_OPTIONAL)
    list(JOIN talus_${name}_variables " and " variables)
    message(FATAL_ERROR "Talus needs ${arg_WHAT}. Run ${PROJECT_SOURCE_DIR}/scripts/setup ${arg_JOB}\n"
                        "or get a copy yourself, and set ${variables}.")
  endif()
endfunction()

# Sets `flaw` unless the numbers on the matching lines of a header make version `least` or a later one.
function(talus_check_header_version header lines least)
  if(NOT EXISTS "${header}")
    set(flaw "there is no ${header}" PARENT_SCOPE)
    return()
  endif()
  file(STRINGS "${header}" text REGEX "${lines}")
  string(REGEX MATCHALL "[0-9]+" numbers "${text}")
  list(JOIN numbers . version)
  if(NOT version VERSION_GREATER_EQUAL least)
    set(flaw "it is version ${version}, and Talus needs ${least} or later" PARENT_SCOPE)
  endif()
endfunction()

# Headers and source serve every platform, so a cross build takes the host's.
set(talus_stb_variables TALUS_STB_INCLUDE_DIR)
function(talus_look_for_stb place)
  find_path(TALUS_STB_INCLUDE_DIR stb_image.h ${talus_in_${place}} PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH)
  if(TALUS_STB_INCLUDE_DIR)
    talus_check_header_version("${TALUS_STB_INCLUDE_DIR}/stb_image.h" "^/\\* stb_image - v" ${talus_least_stb})
    if(NOT flaw AND NOT EXISTS "${TALUS_STB_INCLUDE_DIR}/stb_image_write.h")
      set(flaw "it has no stb_image_write.h")
    endif()
  endif()
  set(flaw "${flaw}" PARENT_SCOPE)
endfunction()

set(talus_cglm_variables TALUS_CGLM_INCLUDE_DIR)
function(talus_look_for_cglm place)
  find_path(TALUS_CGLM_INCLUDE_DIR cglm/cglm.h ${talus_in_${place}} NO_CMAKE_FIND_ROOT_PATH)
  if(TALUS_CGLM_INCLUDE_DIR)
    talus_check_header_version("${TALUS_CGLM_INCLUDE_DIR}/cglm/version.h" "^#define CGLM_VERSION_" ${talus_least_cglm})
  endif()
  set(flaw "${flaw}" PARENT_SCOPE)
endfunction()

set(talus_harfbuzz_variables TALUS_HARFBUZZ_SOURCE_DIR)
function(talus_look_for_harfbuzz place)
  find_path(TALUS_HARFBUZZ_SOURCE_DIR src/harfbuzz.cc ${talus_in_${place}} PATH_SUFFIXES harfbuzz NO_CMAKE_FIND_ROOT_PATH)
  if(TALUS_HARFBUZZ_SOURCE_DIR)
    talus_check_header_version("${TALUS_HARFBUZZ_SOURCE_DIR}/src/hb-version.h" "^#define HB_VERSION_STRING"
                               ${talus_least_harfbuzz})
  endif()
  set(flaw "${flaw}" PARENT_SCOPE)
endfunction()

# Its source has had this header since 3.0, and any such release will do.
set(talus_unibreak_variables TALUS_UNIBREAK_SOURCE_DIR)
function(talus_look_for_unibreak place)
  find_path(TALUS_UNIBREAK_SOURCE_DIR src/unibreakbase.h ${talus_in_${place}} PATH_SUFFIXES unibreak NO_CMAKE_FIND_ROOT_PATH)
  if(TALUS_UNIBREAK_SOURCE_DIR AND NOT EXISTS "${TALUS_UNIBREAK_SOURCE_DIR}/src/unibreakbase.h")
    set(flaw "it has no src/unibreakbase.h" PARENT_SCOPE)
  endif()
endfunction()

set(talus_expat_variables TALUS_EXPAT_SOURCE_DIR)
function(talus_look_for_expat place)
  find_path(TALUS_EXPAT_SOURCE_DIR lib/xmlrole.c ${talus_in_${place}} PATH_SUFFIXES expat expat/expat NO_CMAKE_FIND_ROOT_PATH)
  if(TALUS_EXPAT_SOURCE_DIR AND NOT EXISTS "${TALUS_EXPAT_SOURCE_DIR}/lib/xmlrole.c")
    set(flaw "it has no lib/xmlrole.c" PARENT_SCOPE)
  endif()
endfunction()

set(talus_jansson_variables TALUS_JANSSON_SOURCE_DIR)
function(talus_look_for_jansson place)
  find_path(TALUS_JANSSON_SOURCE_DIR src/jansson_config.h.in ${talus_in_${place}} PATH_SUFFIXES jansson NO_CMAKE_FIND_ROOT_PATH)
  if(TALUS_JANSSON_SOURCE_DIR)
    talus_check_header_version("${TALUS_JANSSON_SOURCE_DIR}/src/jansson.h" "^#define JANSSON_VERSION " ${talus_least_jansson})
  endif()
  set(flaw "${flaw}" PARENT_SCOPE)
endfunction()

function(talus_check_imgui folder)
  talus_check_header_version("${folder}/imgui.h" "^#define IMGUI_VERSION " ${talus_least_imgui})
  set(flaw "${flaw}" PARENT_SCOPE)
endfunction()

set(talus_imgui_variables TALUS_IMGUI_SOURCE_DIR)
function(talus_look_for_imgui place)
  find_path(TALUS_IMGUI_SOURCE_DIR imgui_widgets.cpp ${talus_in_${place}} PATH_SUFFIXES imgui NO_CMAKE_FIND_ROOT_PATH)
  if(TALUS_IMGUI_SOURCE_DIR)
    talus_check_imgui("${TALUS_IMGUI_SOURCE_DIR}")
  endif()
  set(flaw "${flaw}" PARENT_SCOPE)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/search_wgpu.cmake")
