target_link_libraries(bench_inspector PRIVATE talus::imgui)
