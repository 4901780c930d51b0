target_compile_definitions(test_base_process PRIVATE "TEST_EMULATOR=\"${CMAKE_CROSSCOMPILING_EMULATOR}\"")
