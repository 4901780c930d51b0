# stb is outside code, and is compiled as a system library would be: unsanitized, and optimised in a Debug build too.
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/decoders.c" "${CMAKE_CURRENT_LIST_DIR}/writer.c"
  PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=all;$<$<CONFIG:Debug>:-O2>")
