# The test plays the window manager's part through Xlib.
if(TALUS_WINDOW AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
  target_link_libraries(test_window_desktop PRIVATE PkgConfig::x11)
  # GLFW 3.3 is built for one window system. scripts/setup leaves one for Wayland here.
  set(talus_deps "$ENV{TALUS_DEPS}")
  if(NOT talus_deps)
    set(talus_deps "${PROJECT_SOURCE_DIR}/.deps")
  endif()
  set_property(TARGET test_window_wayland APPEND PROPERTY BUILD_RPATH "${talus_deps}/glfw-wayland")
  # mold makes a weak reference strong where the GLFW that it links against has the symbol.
  target_link_options(test_window_wayland PRIVATE -fuse-ld=bfd)
else()
  set_target_properties(test_window_desktop test_window_wayland PROPERTIES EXCLUDE_FROM_ALL ON)
  set_tests_properties(test_window_desktop test_window_wayland PROPERTIES DISABLED ON)
endif()
