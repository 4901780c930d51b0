# The test plays the window manager's part through Xlib.
if(TALUS_WINDOW AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
  target_link_libraries(test_window_desktop PRIVATE PkgConfig::x11)
else()
  set_target_properties(test_window_desktop PROPERTIES EXCLUDE_FROM_ALL ON)
  set_tests_properties(test_window_desktop PROPERTIES DISABLED ON)
endif()
