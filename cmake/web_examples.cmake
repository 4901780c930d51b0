# Puts the examples, a page for each and an index in one folder that any static server can host.
set(TALUS_SITE "${PROJECT_BINARY_DIR}/examples" CACHE PATH "Where the browser build of the examples goes")

# The first sentence of the comment that an example starts with, as HTML.
function(talus_example_summary out name)
  file(GLOB source "${PROJECT_SOURCE_DIR}/examples/${name}.c" "${PROJECT_SOURCE_DIR}/examples/${name}/main.c")
  file(READ "${source}" text LIMIT 1000)
  string(REGEX MATCH "^(//[^\n]*\n)+" text "${text}")
  string(REGEX REPLACE "\n?// ?" " " text "${text}")
  string(REGEX REPLACE "\\.[ \n].*" "." text "${text}")
  string(REPLACE "&" "&amp;" text "${text}")
  string(REPLACE "<" "&lt;" text "${text}")
  string(STRIP "${text}" text)
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

set(entries "")
foreach(name IN LISTS talus_examples)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${TALUS_SITE}")
  talus_add_page(${name})
  talus_example_summary(summary ${name})
  string(APPEND entries "    <dt><a href=\"${name}.html\">${name}</a></dt><dd>${summary}</dd>\n")
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/web_index.html" "${TALUS_SITE}/index.html" @ONLY)
