target_link_libraries(bench_save PRIVATE talus::jansson)
