# HarfBuzz compiled into the scene library, as the target talus_harfbuzz: for the browser, and for a system whose
# own is too old. It needs no C++ run time.
talus_require(harfbuzz JOB harfbuzz WHAT "HarfBuzz ${talus_least_harfbuzz} or later")

# C++ by a flag, so that a user's project need not enable the language.
file(CONFIGURE OUTPUT harfbuzz/all.c CONTENT "#include <harfbuzz.cc>\n")
add_library(talus_harfbuzz OBJECT "${PROJECT_BINARY_DIR}/harfbuzz/all.c")
set_property(TARGET talus_harfbuzz PROPERTY C_STANDARD)
target_compile_options(talus_harfbuzz PRIVATE
  -xc++ -std=gnu++17 -w -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-sanitize=all -fvisibility=hidden)
target_compile_definitions(talus_harfbuzz PRIVATE HB_NO_PRAGMA_GCC_DIAGNOSTIC)
target_include_directories(talus_harfbuzz SYSTEM PUBLIC "${TALUS_HARFBUZZ_SOURCE_DIR}/src")

if(EMSCRIPTEN)
  # HB_TINY, less what text needs: outlines of both kinds, metrics, maths, and the kerning of older fonts. Releases
  # 11.5 to 13.2 do not compile outlines without variations.
  file(CONFIGURE OUTPUT harfbuzz/config-override.h CONTENT
    "#undef HB_NO_CFF\n#undef HB_NO_DRAW\n#undef HB_NO_LEGACY\n#undef HB_NO_MATH\n#undef HB_NO_METRICS\n#undef HB_NO_VAR\n")
  target_include_directories(talus_harfbuzz PRIVATE "${PROJECT_BINARY_DIR}/harfbuzz")
  target_compile_definitions(talus_harfbuzz PRIVATE HB_TINY HAVE_CONFIG_OVERRIDE_H)
  target_compile_options(talus_harfbuzz PRIVATE -Oz)
else()
  file(CONFIGURE OUTPUT harfbuzz/probe.c CONTENT "#include <utility>\nint main() {}\n")
  try_compile(talus_compiles_cxx "${PROJECT_BINARY_DIR}" "${PROJECT_BINARY_DIR}/harfbuzz/probe.c" COMPILE_DEFINITIONS -xc++ -w)
  if(NOT talus_compiles_cxx)
    message(FATAL_ERROR "HarfBuzz is C++, which ${CMAKE_C_COMPILER} cannot compile. Run scripts/setup, or install g++.")
  endif()
  set_target_properties(talus_harfbuzz PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(talus_harfbuzz PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:HAVE_PTHREAD>)
  target_compile_options(talus_harfbuzz PRIVATE -g0)
endif()

target_link_libraries(talus_scene_objects PRIVATE talus_harfbuzz)
foreach(library talus_scene talus_scene_shared)
  if(TARGET ${library})
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:talus_harfbuzz>)
  endif()
endforeach()
