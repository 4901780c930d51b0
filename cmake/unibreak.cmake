# libunibreak's line breaking compiled into the scene library: for the browser, and for a system that has none.
talus_require(unibreak JOB unibreak WHAT "libunibreak")

# Older releases lack some of these files.
set(sources unibreakbase unibreakdef linebreak linebreakdata linebreakdef eastasianwidthdef)
list(TRANSFORM sources REPLACE "(.+)" "${TALUS_UNIBREAK_SOURCE_DIR}/src/\\1.c")
file(GLOB sources ${sources})
talus_foreign_objects(talus_unibreak "${TALUS_UNIBREAK_SOURCE_DIR}" ${sources})
target_include_directories(talus_unibreak SYSTEM PUBLIC "${TALUS_UNIBREAK_SOURCE_DIR}/src")
talus_compile_in(scene talus_unibreak)
