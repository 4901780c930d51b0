target_compile_definitions(bench_export PRIVATE
  "MANIM=\"${talus_deps}/manim/bin/manim\"" "MANIM_SCENES=\"${CMAKE_CURRENT_LIST_DIR}/export/manim_scenes.py\"")
