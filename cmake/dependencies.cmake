# The libraries under talus::graphics and talus::scene: talus::wgpu, and the system's as PkgConfig::talus_NAME.
# The installed package reads this file too, with talus_need QUIET, so that the core needs none of them.
if(NOT TARGET talus::wgpu)
  add_library(talus::wgpu SHARED IMPORTED GLOBAL)
  # It has no SONAME, so linking it by path would bake the path in.
  set_target_properties(talus::wgpu PROPERTIES
    IMPORTED_LOCATION "${TALUS_WGPU_LIBRARY}"
    IMPORTED_NO_SONAME TRUE
    INTERFACE_INCLUDE_DIRECTORIES "${TALUS_WGPU_INCLUDE_DIR}")
endif()

find_package(PkgConfig ${talus_need})
if(PKG_CONFIG_FOUND)
  foreach(module IN LISTS talus_modules)
    pkg_check_modules(talus_${module} ${talus_need} IMPORTED_TARGET GLOBAL ${module})
  endforeach()
endif()
