# Headers, libraries, the CMake package and pkg-config files. Every path in them is relative, so an
# installed tree can be moved.
include(CMakePackageConfigHelpers)
set(package_folder lib/cmake/talus)

get_property(libraries GLOBAL PROPERTY TALUS_LIBRARIES)
set_target_properties(${libraries} PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
install(TARGETS ${libraries} EXPORT talus ARCHIVE DESTINATION lib LIBRARY DESTINATION lib RUNTIME DESTINATION bin
  INCLUDES DESTINATION include)
install(EXPORT talus NAMESPACE talus:: FILE talus-targets.cmake DESTINATION ${package_folder})
install(DIRECTORY include/talus DESTINATION include)
install(FILES LICENSE-APACHE LICENSE-MIT README.md DESTINATION share/talus)
install(DIRECTORY docs examples licenses template DESTINATION share/talus)

if(TALUS_GRAPHICS)
  cmake_path(GET TALUS_WGPU_LIBRARY FILENAME wgpu_file)
  install(FILES "${TALUS_WGPU_LIBRARY}" DESTINATION lib)
  if(WIN32)
    install(FILES $<TARGET_FILE:talus::wgpu> DESTINATION bin)
  endif()
  install(FILES "${TALUS_WGPU_INCLUDE_DIR}/webgpu.h" "${TALUS_WGPU_INCLUDE_DIR}/wgpu.h" DESTINATION include/talus/webgpu)
  # Machine code is of no use to emcmake, which builds the library from these instead.
  install(DIRECTORY cmake include scripts src DESTINATION share/talus/source USE_SOURCE_PERMISSIONS)
  install(FILES CMakeLists.txt DESTINATION share/talus/source)
endif()

configure_file(cmake/talus-config.cmake.in talus-config.cmake @ONLY)
# Releases only add, so any later one will do; and one package serves both native and wasm32 builds.
write_basic_package_version_file(talus-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/talus-config.cmake" "${PROJECT_BINARY_DIR}/talus-config-version.cmake"
              cmake/app.cmake cmake/dependencies.cmake
        DESTINATION ${package_folder})

if(NOT WIN32)
  set(threads -pthread)
  set(run_path [[-Wl,-rpath,${libdir} ]])
endif()

function(talus_pkg_config name description libs private_libs)
  list(JOIN private_libs " " private_libs)
  if(NOT TALUS_SHARED) # every link is then static, with or without --static
    string(APPEND libs " ${private_libs}")
    set(private_libs "")
  endif()
  configure_file(cmake/talus.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION lib/pkgconfig)
endfunction()

talus_pkg_config(talus-core "The ECS and app core of Talus" -ltalus-core "${threads}")
if(TALUS_SAVE)
  set(save_libs "-ltalus-save ")
  list(TRANSFORM talus_jansson_LIBRARIES PREPEND -l OUTPUT_VARIABLE private_save_libs)
  talus_pkg_config(talus-save "The core of Talus, and saves" "${save_libs}-ltalus-core" "${private_save_libs};${threads}")
endif()
if(TALUS_GRAPHICS)
  set(libs "-ltalus-graphics ${save_libs}-ltalus-core")
  if(TALUS_SCENE)
    set(libs "-ltalus-scene ${libs}")
  endif()
  set(private_libs -lwgpu_native ${private_save_libs} ${threads})
  if(APPLE AND TALUS_WINDOW)
    list(APPEND private_libs -lobjc "-framework QuartzCore")
  endif()
  foreach(module IN LISTS talus_modules)
    string(REGEX REPLACE ">=.*" "" module "${module}")
    list(TRANSFORM talus_${module}_LIBRARIES PREPEND -l OUTPUT_VARIABLE flags)
    list(APPEND private_libs ${flags})
  endforeach()
  talus_pkg_config(talus "${PROJECT_DESCRIPTION}" "${libs}" "${private_libs}")
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
string(TOLOWER "talus-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
include(CPack)
