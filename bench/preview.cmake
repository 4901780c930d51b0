target_compile_definitions(bench_preview PRIVATE "TALUS=\"$<TARGET_FILE:talus_command>\""
  "SOURCE=\"${PROJECT_SOURCE_DIR}\"" "VOICE=\"$<TARGET_FILE_DIR:lesson>/voice.wav\"")
add_dependencies(bench_preview talus_command lesson)
