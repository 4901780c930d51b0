# What the libraries need under Emscripten. Their link options are public, so any program that links
# them becomes a JavaScript module; talus_add_page adds a page that starts it.
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")

if(EMSCRIPTEN_VERSION VERSION_LESS talus_least_emscripten)
  message(FATAL_ERROR "This is Emscripten ${EMSCRIPTEN_VERSION}, and Talus needs ${talus_least_emscripten} or later. "
                      "Delete this build folder, and configure with the emcmake that this prints:\n"
                      " ${PROJECT_SOURCE_DIR}/scripts/setup-web")
endif()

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

talus_link_scripts(core base app assets)
target_compile_options(talus_core INTERFACE -msimd128)
target_link_options(talus_core INTERFACE
  -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  "$<$<CONFIG:MinSizeRel>:-Oz;-sMALLOC=emmalloc;-sBINARYEN_EXTRA_PASSES=--gufa,-Oz>"
  -Wno-version-check) # conda-forge's Emscripten works only with a binaryen that it does not expect

# A published page must not name the folder that it was built in.
foreach(objects talus_helper_objects talus_core_objects talus_save_objects talus_sound_objects talus_graphics_objects
                talus_scene_objects talus_imgui_objects)
  if(TARGET ${objects})
    target_compile_options(${objects} PRIVATE "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=" "$<$<CONFIG:MinSizeRel>:-Oz;-flto>")
  endif()
endforeach()

if(TALUS_SAVE)
  talus_link_scripts(save save)
endif()

if(TALUS_SOUND)
  talus_link_scripts(sound sound)
  target_link_options(talus_sound INTERFACE -lopenal)
endif()

if(TALUS_IMGUI)
  target_link_options(talus_imgui INTERFACE -sDEFAULT_TO_CXX)
endif()

if(TALUS_GRAPHICS)
  include("${CMAKE_CURRENT_LIST_DIR}/headers.cmake")
  talus_require(webgpu JOB wgpu WHAT "the webgpu.h of wgpu-native ${talus_wgpu_major}")
  talus_copy_headers(webgpu "${TALUS_WEBGPU_INCLUDE_DIR}" webgpu.h)
  target_link_libraries(talus_graphics_objects PRIVATE talus_webgpu_headers)
  target_link_libraries(talus_graphics PUBLIC $<BUILD_INTERFACE:talus_webgpu_headers>)
  talus_link_scripts(graphics window gpu graphics)
endif()

if(TALUS_SCENE)
  include("${CMAKE_CURRENT_LIST_DIR}/harfbuzz.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/unibreak.cmake")
endif()
