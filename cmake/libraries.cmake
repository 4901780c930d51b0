# The libraries. Each is compiled once, as talus_NAME_objects, and then linked as the static
# talus::NAME and the shared talus::NAME_shared. A *.cmake file beside the sources adds what they need.

# How all of the project's own code is compiled.
function(talus_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion $<$<BOOL:${TALUS_WERROR}>:-Werror>)
  if(MINGW)
    # Its isfinite and isnan pass a double to a float function, in a branch that is never taken.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

# Lets a target use the private headers, and POSIX.
function(talus_internal target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE CGLM_ALL_UNALIGNED
    TLI_VALIDATING=$<OR:$<BOOL:${TALUS_VALIDATE}>,$<CONFIG:Debug>>)
endfunction()

# The files under the given layers that belong to this platform.
function(talus_layer_files out pattern)
  if(EMSCRIPTEN)
    set(others native posix windows)
  elseif(WIN32)
    set(others web posix)
  else()
    set(others web windows)
  endif()
  if(EMSCRIPTEN)
    list(APPEND others glfw none)
  elseif(TALUS_WINDOW)
    list(APPEND others none)
  else()
    list(APPEND others glfw)
  endif()
  list(JOIN others | others)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/${pattern}" OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${globs})
  list(FILTER files EXCLUDE REGEX "/(${others})/")
  list(TRANSFORM files PREPEND "${PROJECT_SOURCE_DIR}/")
  set(${out} ${files} PARENT_SCOPE)
endfunction()

function(talus_objects name)
  add_library(talus_${name}_objects OBJECT ${ARGN})
  talus_strict(talus_${name}_objects)
  talus_internal(talus_${name}_objects)
  target_compile_definitions(talus_${name}_objects PRIVATE TL__UNLISTED) # see talus/type_list.h
  set_target_properties(talus_${name}_objects PROPERTIES C_VISIBILITY_PRESET hidden)
  if(NOT EMSCRIPTEN)
    set_target_properties(talus_${name}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_compile_options(talus_${name}_objects PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endfunction()

function(talus_linked target type name)
  add_library(talus_${target} ${type} $<TARGET_OBJECTS:talus_${name}_objects>)
  add_library(talus::${target} ALIAS talus_${target})
  set_target_properties(talus_${target} PROPERTIES OUTPUT_NAME talus-${name} EXPORT_NAME ${target} LINKER_LANGUAGE C)
  target_include_directories(talus_${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_definitions(talus_${target} INTERFACE CGLM_ALL_UNALIGNED)
  target_compile_features(talus_${target} INTERFACE c_std_11)
  target_link_libraries(talus_${target} PUBLIC m)
  set_property(GLOBAL APPEND PROPERTY TALUS_LIBRARIES talus_${target})
endfunction()

function(talus_library name)
  cmake_parse_arguments(arg "" ABOVE LAYERS ${ARGN})
  talus_layer_files(sources *.c ${arg_LAYERS})
  list(REMOVE_ITEM sources ${helper_sources})
  talus_objects(${name} ${sources})
  talus_layer_files(shaders *.wgsl ${arg_LAYERS})
  foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM stem)
    talus_embed(talus_${name}_objects "${shader}" ${stem}_wgsl ${stem}.wgsl.h)
  endforeach()

  talus_linked(${name} STATIC ${name})
  if(arg_ABOVE)
    target_link_libraries(talus_${name} PUBLIC talus_${arg_ABOVE})
  else()
    target_sources(talus_${name} PRIVATE $<TARGET_OBJECTS:talus_helper_objects>)
  endif()

  if(TALUS_SHARED)
    talus_linked(${name}_shared SHARED ${name})
    target_sources(talus_${name}_shared PRIVATE $<TARGET_OBJECTS:talus_helper_objects>)
    # A minor release may add fields to descriptors, which keeps source working but not binaries.
    set_target_properties(talus_${name}_shared PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    # MinGW's gcc ignores visibility, so there the map alone decides what a DLL exports.
    if(CMAKE_SYSTEM_NAME STREQUAL Linux OR (MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU))
      target_link_options(talus_${name}_shared PRIVATE
        "LINKER:--no-undefined,--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
    endif()
    # Or the DLL would load only where the compiler's own libgcc_s_seh-1.dll is on PATH.
    if(MINGW)
      target_link_options(talus_${name}_shared PRIVATE -static-libgcc)
    endif()
    if(arg_ABOVE)
      target_link_libraries(talus_${name}_shared PUBLIC talus_${arg_ABOVE}_shared)
    endif()
  endif()

  talus_layer_files(extras *.cmake ${arg_LAYERS})
  foreach(extra IN LISTS extras)
    include("${extra}")
  endforeach()
endfunction()

# talus_depend(NAME TARGET...) compiles and links library NAME with other targets or libraries.
function(talus_depend name)
  foreach(target talus_${name}_objects talus_${name} talus_${name}_shared)
    if(TARGET ${target})
      target_link_libraries(${target} PRIVATE ${ARGN})
    endif()
  endforeach()
endfunction()

# The stateless part of src/base. Each shared library has a hidden copy, so none of it is exported.
talus_layer_files(helper_sources *.c base)
list(FILTER helper_sources EXCLUDE REGEX "/(color|error|log|memory|version)\\.c$")
talus_objects(helper ${helper_sources})

talus_library(core LAYERS base ecs app assets)
if(NOT EMSCRIPTEN AND NOT WIN32)
  talus_depend(core pthread)
endif()

if(TALUS_SAVE)
  include("${CMAKE_CURRENT_LIST_DIR}/jansson.cmake")
endif()
if(TALUS_SAVE)
  talus_library(save LAYERS save ABOVE core)
endif()
if(TALUS_GRAPHICS)
  talus_library(graphics LAYERS window gpu graphics ABOVE core)
endif()
if(TALUS_SCENE)
  talus_library(scene LAYERS scene ABOVE graphics)
endif()

if(EMSCRIPTEN)
  include("${CMAKE_CURRENT_LIST_DIR}/web.cmake")
elseif(TALUS_GRAPHICS)
  include("${CMAKE_CURRENT_LIST_DIR}/native.cmake")
endif()
