if(NOT TALUS_WINDOW)
  set_tests_properties(test_gpu_surface PROPERTIES DISABLED ON)
endif()
