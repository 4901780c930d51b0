# What the libraries need under Emscripten. Their link options are public, so any program that links
# them becomes a JavaScript module; talus_add_page adds a page that starts it.

function(talus_add_page target)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/app/web/page.html" page)
  string(REPLACE "@name@" "$<TARGET_FILE_BASE_NAME:${target}>" page "${page}")
  file(GENERATE OUTPUT "$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>.html" CONTENT "${page}")
endfunction()

function(talus_link_scripts name)
  talus_layer_files(scripts *.js ${ARGN})
  foreach(script IN LISTS scripts)
    target_link_options(talus_${name} INTERFACE "--js-library=${script}")
    set_property(TARGET talus_${name} APPEND PROPERTY INTERFACE_LINK_DEPENDS "${script}")
  endforeach()
endfunction()

# Sets `variable` to the host's folder that holds `file`. `scripts/setup-web JOB` brings it if there is none.
function(talus_find_on_host variable file)
  cmake_parse_arguments(arg "" JOB SUFFIXES ${ARGN})
  set(deps "${PROJECT_BINARY_DIR}/deps")
  set(where NAMES ${file} NO_CMAKE_FIND_ROOT_PATH PATH_SUFFIXES ${arg_SUFFIXES}
      HINTS "${deps}" ENV TALUS_DEPS "${PROJECT_SOURCE_DIR}/.deps" "${talus_prefix}/include/talus"
      PATHS /usr/local/include /usr/include /opt/homebrew/include)
  find_path(${variable} ${where})
  if(NOT ${variable} AND arg_JOB)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E env "TALUS_DEPS=${deps}" "${PROJECT_SOURCE_DIR}/scripts/setup-web" ${arg_JOB})
    find_path(${variable} ${where})
  endif()
  if(NOT ${variable})
    message(FATAL_ERROR "${file} was not found. Run ${PROJECT_SOURCE_DIR}/scripts/setup-web, or set ${variable}.")
  endif()
endfunction()

# The host's include folder would shadow Emscripten's libc, so only what is needed of it is linked into this one.
function(talus_share_header folder name)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/host_include")
  file(CREATE_LINK "${folder}/${name}" "${PROJECT_BINARY_DIR}/host_include/${name}" SYMBOLIC COPY_ON_ERROR)
endfunction()

talus_link_scripts(core base app assets)
target_include_directories(talus_core SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/host_include")
target_compile_options(talus_core INTERFACE -msimd128)
target_link_options(talus_core INTERFACE
  -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  -Wno-version-check) # conda-forge's Emscripten works only with a binaryen that it does not expect

# A published page must not name the folder that it was built in.
foreach(objects talus_helper_objects talus_core_objects talus_graphics_objects talus_scene_objects)
  if(TARGET ${objects})
    target_compile_options(${objects} PRIVATE "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
  endif()
endforeach()

if(TALUS_GRAPHICS)
  talus_find_on_host(TALUS_WEBGPU_INCLUDE_DIR webgpu.h JOB webgpu SUFFIXES wgpu/include webgpu)
  talus_find_on_host(TALUS_CGLM_INCLUDE_DIR cglm/cglm.h)
  talus_share_header("${TALUS_WEBGPU_INCLUDE_DIR}" webgpu.h)
  talus_share_header("${TALUS_CGLM_INCLUDE_DIR}" cglm)

  target_include_directories(talus_graphics_objects SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/host_include")
  include("${CMAKE_CURRENT_LIST_DIR}/stb.cmake")
  talus_link_scripts(graphics window gpu graphics)
endif()

if(TALUS_SCENE)
  talus_find_on_host(TALUS_HARFBUZZ_SOURCE_DIR src/harfbuzz.cc JOB harfbuzz SUFFIXES harfbuzz)
  # HB_TINY, less what text needs: outlines of both kinds, metrics, and the kerning of older fonts.
  file(CONFIGURE OUTPUT harfbuzz/config-override.h CONTENT
    "#undef HB_NO_CFF\n#undef HB_NO_DRAW\n#undef HB_NO_LEGACY\n#undef HB_NO_METRICS\n")
  # C++ by a flag, so that a user's project need not enable the language.
  file(CONFIGURE OUTPUT harfbuzz/all.c CONTENT "#include <harfbuzz.cc>\n")
  add_library(talus_harfbuzz STATIC "${PROJECT_BINARY_DIR}/harfbuzz/all.c")
  set_property(TARGET talus_harfbuzz PROPERTY C_STANDARD)
  target_compile_options(talus_harfbuzz PRIVATE -xc++ -Oz -w -fno-exceptions -fno-rtti -fno-threadsafe-statics)
  target_compile_definitions(talus_harfbuzz PRIVATE HB_TINY HAVE_CONFIG_OVERRIDE_H HB_NO_PRAGMA_GCC_DIAGNOSTIC)
  target_include_directories(talus_harfbuzz SYSTEM PUBLIC "${TALUS_HARFBUZZ_SOURCE_DIR}/src"
                             PRIVATE "${PROJECT_BINARY_DIR}/harfbuzz")
  target_include_directories(talus_scene_objects SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/host_include")
  talus_depend(scene talus_harfbuzz)
endif()
