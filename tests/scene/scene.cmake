pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
target_link_libraries(test_scene_cairo PRIVATE PkgConfig::cairo)
target_link_libraries(test_scene_text PRIVATE PkgConfig::talus_harfbuzz)

# Beside the default font: one with fewer characters, and one with CFF outlines.
find_file(TALUS_TEST_SERIF DejaVuSerif.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-serif-fonts TTF)
find_file(TALUS_TEST_OTF NAMES Cantarell-Regular.otf Cantarell-VF.otf
  PATHS /usr/share/fonts PATH_SUFFIXES opentype/cantarell cantarell abattis-cantarell-fonts)
target_compile_definitions(test_scene_text PRIVATE "SERIF_FONT=\"${TALUS_TEST_SERIF}\"" "OTF_FONT=\"${TALUS_TEST_OTF}\"")

add_test(NAME test_scene_only_text_links_text COMMAND sh -c
  "nm \"$0\" | grep -q default_font && ! nm \"$1\" | grep -E 'default_font|hb_shape'"
  $<TARGET_FILE:test_scene_text> $<TARGET_FILE:test_scene_cairo>)
