# libunibreak's line breaking compiled into the scene library: for the browser, and for a system that has none.
talus_require(unibreak JOB unibreak WHAT "libunibreak")

# Older releases lack some of these files.
set(sources unibreakbase unibreakdef linebreak linebreakdata linebreakdef eastasianwidthdef)
list(TRANSFORM sources REPLACE "(.+)" "${TALUS_UNIBREAK_SOURCE_DIR}/src/\\1.c")
file(GLOB sources ${sources})
add_library(talus_unibreak OBJECT ${sources})
set_target_properties(talus_unibreak PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
  set_target_properties(talus_unibreak PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_compile_options(talus_unibreak PRIVATE -w "-ffile-prefix-map=${TALUS_UNIBREAK_SOURCE_DIR}/=")
target_compile_definitions(talus_unibreak PRIVATE NDEBUG)
target_include_directories(talus_unibreak SYSTEM PUBLIC "${TALUS_UNIBREAK_SOURCE_DIR}/src")
talus_compile_in(scene talus_unibreak)
