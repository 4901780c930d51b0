# talus_speak(TARGET FILE TEXT) has espeak-ng read TEXT into FILE, beside the example TARGET.
function(talus_speak target file text)
  set(folder "${PROJECT_BINARY_DIR}/speech/${target}")
  file(CONFIGURE OUTPUT "${folder}/${file}.txt" CONTENT "${text}" @ONLY)
  add_custom_command(OUTPUT "${folder}/${file}" DEPENDS "${folder}/${file}.txt" VERBATIM
    COMMAND "${TALUS_ESPEAK}" -s 150 -f "${folder}/${file}.txt" -w "${folder}/${file}")
  string(MAKE_C_IDENTIFIER "${target}_${file}" step)
  add_custom_target(${step} DEPENDS "${folder}/${file}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${folder}/${file}" "$<TARGET_FILE_DIR:${target}>/${file}")
  add_dependencies(${target} ${step})
endfunction()
