# Embeds the default maths font, from the system's package unless TALUS_MATH_FONT names another file. Latin Modern's
# licence is licenses/GUST.txt. Without the font Talus still builds, and each formula must be given one.
find_file(TALUS_MATH_FONT latinmodern-math.otf
  PATHS "$ENV{MINGW_PREFIX}/share" "$ENV{HOME}/Library/Fonts" /Library/Fonts /usr/share /usr/local/share
  PATH_SUFFIXES texmf/fonts/opentype/public/lm-math texmf-dist/fonts/opentype/public/lm-math
                texlive/texmf-dist/fonts/opentype/public/lm-math fonts/lm-math fonts/OTF fonts
  DOC "The OpenType MATH font that formulas use by default"
  NO_CMAKE_FIND_ROOT_PATH)
if(EXISTS "${TALUS_MATH_FONT}")
  talus_embed(talus_scene_objects "${TALUS_MATH_FONT}" default_math_font default_math_font.h)
else()
  message(STATUS "Latin Modern Math was not found, so formulas have no default font; see docs/maths.md")
  set_property(SOURCE "${CMAKE_CURRENT_LIST_DIR}/default_math_font.c" APPEND PROPERTY COMPILE_DEFINITIONS TLI_NO_MATH_FONT)
endif()
