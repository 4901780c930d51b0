# The only user of assimp, so a build without it leaves this example out.
if(NOT EMSCRIPTEN)
  pkg_check_modules(assimp QUIET IMPORTED_TARGET assimp)
endif()
if(assimp_FOUND)
  target_link_libraries(skinning PRIVATE PkgConfig::assimp)
else()
  set_target_properties(skinning PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
