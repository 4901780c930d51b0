# Nothing here reads errno, and without it sqrt and lrint are single instructions.
target_compile_options(talus_scene_objects PRIVATE -fno-math-errno)
