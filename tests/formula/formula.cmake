target_link_libraries(test_support_formula PUBLIC $<TARGET_NAME_IF_EXISTS:PkgConfig::talus_harfbuzz>)

find_file(TALUS_TEST_MATH DejaVuMathTeXGyre.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF)
find_file(TALUS_TEST_PLAIN DejaVuSansMono.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF)
target_compile_definitions(test_formula_kind PRIVATE
  "OTHER_MATH_FONT=\"${TALUS_TEST_MATH}\"" "PLAIN_FONT=\"${TALUS_TEST_PLAIN}\"")

add_test(NAME test_formula_only_formulas_link_their_font COMMAND sh -c
  "nm \"$0\" | grep -q default_math_font && ! nm \"$1\" | grep -E 'default_math_font|tli_tex_'"
  $<TARGET_FILE:test_formula_kind> $<TARGET_FILE:test_scene_text>)
