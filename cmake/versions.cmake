# The versions that Talus builds with. The set-up scripts read these lines too.
set(talus_wgpu_major 27)
set(talus_least_glfw 3.3)
set(talus_least_harfbuzz 4.0)
set(talus_least_unibreak 1.1)
set(talus_least_jansson 2.11)
set(talus_least_cglm 0.8.3)
set(talus_least_stb 2.27)
set(talus_least_emscripten 3.1.58)
