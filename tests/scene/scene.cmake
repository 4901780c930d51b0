pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
target_link_libraries(test_scene_cairo PRIVATE PkgConfig::cairo)
target_link_libraries(test_scene_text PRIVATE PkgConfig::talus_harfbuzz)

# Beside the default font: one with fewer characters, and one with CFF outlines.
find_file(TALUS_TEST_SERIF DejaVuSerif.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-serif-fonts TTF)
find_file(TALUS_TEST_OTF NAMES Cantarell-Regular.otf Cantarell-VF.otf
  PATHS /usr/share/fonts PATH_SUFFIXES opentype/cantarell cantarell abattis-cantarell-fonts)
foreach(test test_scene_text test_scene_spans test_scene_number test_scene_rich_text)
  target_compile_definitions(${test} PRIVATE "SERIF_FONT=\"${TALUS_TEST_SERIF}\"" "OTF_FONT=\"${TALUS_TEST_OTF}\"")
endforeach()

find_path(TALUS_TEST_UNICODE BidiCharacterTest.txt PATHS /usr/share/unicode PATH_SUFFIXES ucd)
target_compile_definitions(test_scene_bidi PRIVATE "UNICODE_DATA=\"${TALUS_TEST_UNICODE}\"")

add_test(NAME test_scene_only_text_links_text COMMAND sh -c
  "nm \"$0\" | grep -q default_font && ! nm \"$1\" | grep -E 'default_font|hb_shape'"
  $<TARGET_FILE:test_scene_text> $<TARGET_FILE:test_scene_cairo>)

# Plain text links no other typeface, and no markup, mathematics or lexer; a listing links its one typeface.
add_test(NAME test_scene_only_named_typefaces_are_linked COMMAND sh -c
  "! nm \"$0\" | grep -E '(bold|italic|monospace)_font|tli_markup|kind_tl_math|tli_lexer' &&
   nm \"$1\" | grep -q monospace_font && ! nm \"$1\" | grep -E '(bold|italic)_font'"
  $<TARGET_FILE:test_scene_text> $<TARGET_FILE:test_scene_code>)

if(TALUS_SVG)
  find_program(TALUS_TEST_RESVG resvg HINTS "${talus_deps}/resvg/bin")
  target_compile_definitions(test_scene_svg_oracle PRIVATE "RESVG=\"${TALUS_TEST_RESVG}\"")
endif()
