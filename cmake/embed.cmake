# talus_embed(TARGET FILE NAME HEADER) lets TARGET's sources include HEADER, which defines
# `static const char NAME[]` as the bytes of FILE and a closing zero.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${FILE}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  # A string, longer than ISO C promises, compiles many times faster than a list of bytes.
  file(WRITE "${HEADER}" "__extension__ static const char ${NAME}[] = \"${bytes}\";\n")
  return()
endif()

function(talus_embed target file name header)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded/${target}")
  add_custom_command(
    OUTPUT "${folder}/${header}"
    COMMAND "${CMAKE_COMMAND}" "-DFILE=${file}" "-DNAME=${name}" "-DHEADER=${folder}/${header}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${file}"
    COMMENT "Embedding ${header}"
    VERBATIM)
  target_sources(${target} PRIVATE "${folder}/${header}")
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
