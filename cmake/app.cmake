# talus_add_app(NAME SOURCE... [IMGUI] [ASSETS FILE_OR_FOLDER...])
#
# Adds the program NAME, linked with Talus, and copies its assets beside it. IMGUI adds Dear ImGui and the inspector,
# where Talus has them. Under emcmake the program is NAME.js and NAME.wasm, with NAME.html to run them.
function(talus_add_app name)
  cmake_parse_arguments(PARSE_ARGV 1 arg IMGUI "" ASSETS)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  if(arg_IMGUI AND TARGET talus::imgui AND NOT talus_lacks_imgui)
    target_link_libraries(${name} PRIVATE talus::imgui)
  endif()
  foreach(library talus::scene talus::graphics talus::core)
    if(TARGET ${library})
      target_link_libraries(${name} PRIVATE ${library})
      break()
    endif()
  endforeach()
  if(TARGET talus::save AND NOT talus_lacks_jansson)
    target_link_libraries(${name} PRIVATE talus::save)
  endif()
  if(TARGET talus::sound AND NOT talus_lacks_sound)
    target_link_libraries(${name} PRIVATE talus::sound)
  endif()
  if(WIN32)
    talus_copy_dlls(${name})
    talus_use_utf8(${name})
  endif()
  if(arg_ASSETS)
    talus_copy_assets(${name} ${arg_ASSETS})
  endif()
  if(EMSCRIPTEN)
    talus_add_page(${name})
  endif()
endfunction()

# talus_install_app(NAME) has `cmake --install` make a folder that runs on another machine: the program, its assets,
# and the libraries that a desktop does not bring. Those that talk to the drivers, the display and the sound server
# must be the other machine's own.
function(talus_install_app name)
  get_property(assets TARGET ${name} PROPERTY TALUS_ASSETS)
  foreach(asset IN LISTS assets)
    if(IS_DIRECTORY "${asset}")
      install(DIRECTORY "${asset}" DESTINATION .)
    else()
      install(FILES "${asset}" DESTINATION .)
    endif()
  endforeach()
  if(EMSCRIPTEN)
    set(stem "$<TARGET_FILE_DIR:${name}>/$<TARGET_FILE_BASE_NAME:${name}>")
    install(FILES "${stem}.html" "${stem}.js" "${stem}.wasm" DESTINATION .)
    return()
  endif()
  set_target_properties(${name} PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/lib")
  # The older kind of run path also serves the libraries' own needs.
  target_link_options(${name} PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>")
  install(TARGETS ${name} RUNTIME_DEPENDENCY_SET ${name}_libraries RUNTIME DESTINATION .)
  install(RUNTIME_DEPENDENCY_SET ${name}_libraries
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|X11|xcb|wayland-[a-z]+|vulkan|E?GL|asound|pulse)\\.so" "^(api|ext)-ms-"
    POST_EXCLUDE_REGEXES "[Ss]ystem32" "^/System/"
    LIBRARY DESTINATION lib RUNTIME DESTINATION .)
endfunction()

# Windows has no run path: a program finds its DLLs beside it.
function(talus_copy_dlls target)
  set(dlls $<TARGET_RUNTIME_DLLS:${target}>)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND_EXPAND_LISTS
    COMMAND "${CMAKE_COMMAND}" -E $<IF:$<BOOL:${dlls}>,copy_if_different,true> ${dlls} $<TARGET_FILE_DIR:${target}>)
endfunction()

# Asks Windows for `argv` in UTF-8, as Talus takes paths. A program with its own .rc file keeps its own manifest.
function(talus_use_utf8 target)
  get_target_property(sources ${target} SOURCES)
  if(sources MATCHES "\\.rc(;|$)")
    return()
  endif()
  if(NOT TARGET talus_utf8_manifest)
    file(CONFIGURE OUTPUT talus_utf8.manifest CONTENT [[
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <application xmlns="urn:schemas-microsoft-com:asm.v3"><windowsSettings>
    <activeCodePage xmlns="http://schemas.microsoft.com/SMI/2019/WindowsSettings">UTF-8</activeCodePage>
  </windowsSettings></application>
</assembly>
]])
    # Resource 1, of type 24, is a program's manifest.
    file(CONFIGURE OUTPUT talus_utf8.rc CONTENT "1 24 \"talus_utf8.manifest\"\n")
    add_library(talus_utf8_manifest OBJECT "${CMAKE_CURRENT_BINARY_DIR}/talus_utf8.rc")
    target_include_directories(talus_utf8_manifest PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
  endif()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:talus_utf8_manifest>)
endfunction()

# Copies at every build, so that an edited asset needs no new link.
function(talus_copy_assets target)
  add_custom_target(${target}_assets)
  add_dependencies(${target} ${target}_assets)
  foreach(asset IN LISTS ARGN)
    get_filename_component(asset "${asset}" ABSOLUTE)
    cmake_path(GET asset FILENAME name)
    set_property(TARGET ${target} APPEND PROPERTY TALUS_ASSETS "${asset}")
    if(IS_DIRECTORY "${asset}")
      set(copy copy_directory)
    elseif(EXISTS "${asset}")
      set(copy copy_if_different)
    else()
      message(FATAL_ERROR "talus_add_app(${target}): the asset ${asset} does not exist")
    endif()
    add_custom_command(TARGET ${target}_assets POST_BUILD VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E ${copy} "${asset}" "$<TARGET_FILE_DIR:${target}>/${name}")
  endforeach()
endfunction()
