# The system's libraries, each as PkgConfig::talus_NAME.
find_package(PkgConfig REQUIRED)
pkg_check_modules(talus_stb REQUIRED IMPORTED_TARGET GLOBAL stb)
if(TALUS_WINDOW)
  pkg_check_modules(talus_glfw3 REQUIRED IMPORTED_TARGET GLOBAL glfw3>=3.3)
endif()
if(TALUS_SCENE)
  pkg_check_modules(talus_harfbuzz REQUIRED IMPORTED_TARGET GLOBAL harfbuzz)
endif()
