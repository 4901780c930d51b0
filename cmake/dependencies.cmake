# The libraries under Talus's own: talus::wgpu, and each "NAME>=VERSION" of talus_modules as
# PkgConfig::talus_NAME. The installed package reads this file too, and its core needs none of them.
if(TALUS_WGPU_LIBRARY AND NOT TARGET talus::wgpu)
  add_library(talus::wgpu SHARED IMPORTED GLOBAL)
  set_target_properties(talus::wgpu PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${TALUS_WGPU_INCLUDE_DIR}")
  if(WIN32)
    # TALUS_WGPU_LIBRARY is the import library. Upstream puts the DLL beside it, and a prefix puts it in bin/.
    get_filename_component(talus_wgpu_dll "${TALUS_WGPU_LIBRARY}/../wgpu_native.dll" ABSOLUTE)
    if(NOT EXISTS "${talus_wgpu_dll}")
      get_filename_component(talus_wgpu_dll "${TALUS_WGPU_LIBRARY}/../../bin/wgpu_native.dll" ABSOLUTE)
    endif()
    set_target_properties(talus::wgpu PROPERTIES IMPORTED_LOCATION "${talus_wgpu_dll}" IMPORTED_IMPLIB "${TALUS_WGPU_LIBRARY}")
  else()
    # It has no SONAME, so linking it by path would bake the path in.
    set_target_properties(talus::wgpu PROPERTIES IMPORTED_LOCATION "${TALUS_WGPU_LIBRARY}" IMPORTED_NO_SONAME TRUE)
  endif()
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  foreach(module IN LISTS talus_modules)
    string(REGEX REPLACE ">=.*" "" talus_module_name "${module}")
    pkg_check_modules(talus_${talus_module_name} QUIET IMPORTED_TARGET GLOBAL "${module}")
  endforeach()
endif()
