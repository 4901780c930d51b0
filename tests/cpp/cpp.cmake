# C++ programs, built by each compiler that is there, as a user would build them.
if(TALUS_SHARED AND TALUS_SAVE)
  foreach(compiler g++ clang++)
    add_test(NAME test_cpp_${compiler}
      COMMAND "${CMAKE_CURRENT_LIST_DIR}/run" ${compiler} "${PROJECT_BINARY_DIR}" "${TALUS_WGPU_LIBRARY}"
              "$<$<BOOL:${TALUS_INSPECTOR}>:${talus_imgui_include}>" ${talus_imgui_libraries})
  endforeach()
endif()
