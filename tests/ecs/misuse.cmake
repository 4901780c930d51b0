if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME test_ecs_misuse COMMAND "${CMAKE_CURRENT_LIST_DIR}/misuse/run" "${CMAKE_C_COMPILER}")
endif()
