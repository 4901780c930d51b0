target_link_libraries(test_support_imgui PUBLIC talus::imgui)
