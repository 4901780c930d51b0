# scripts/check-release puts this in place of an earlier release's cmake/libraries.cmake, so that the
# release's programs are built with an installed Talus of today.
find_package(talus REQUIRED)
find_package(PkgConfig REQUIRED)
# Its tests call these themselves.
pkg_check_modules(talus_stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(talus_harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)

function(talus_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -pedantic-errors)
endfunction()

# Its private names are changed, so that they cannot meet those in today's static libraries.
file(GLOB_RECURSE files src/base/*.[ch] tests/*.[ch])
foreach(file IN LISTS files)
  file(READ "${file}" text)
  string(REPLACE tli_ released_ text "${text}")
  file(WRITE "${file}" "${text}")
endforeach()

file(READ tests/support/test.c text)
string(REPLACE "malloc_usable_size(" "size_asked_for(" text "${text}")
string(REPLACE "= realloc(block" "= resize_exactly(block" text "${text}")
string(REPLACE "#include <malloc.h>" "#include \"exact_sizes.h\"" text "${text}")
file(WRITE tests/support/test.c "${text}")

file(GLOB base_sources src/base/*.c src/base/native/*.c src/base/posix/*.c)
list(FILTER base_sources EXCLUDE REGEX "/(color|error|keeper|log|memory|version)\\.c$")
add_library(released_base STATIC ${base_sources})
target_include_directories(released_base PUBLIC src)
target_compile_definitions(released_base PUBLIC _GNU_SOURCE)
target_link_libraries(released_base PUBLIC talus::core pthread)

function(talus_internal target)
  target_link_libraries(${target} PRIVATE released_base)
endfunction()
