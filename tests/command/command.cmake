target_compile_definitions(test_support_command PUBLIC "TALUS=\"$<TARGET_FILE:talus_command>\"")
add_dependencies(test_support_command talus_command)
