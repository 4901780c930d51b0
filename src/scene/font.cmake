# Embeds the default font, from the system's package unless TALUS_DEFAULT_FONT names another file. DejaVu's
# licence, licenses/DejaVu.txt, must go with every copy; the font's own name table holds it too.
# Homebrew puts fonts in ~/Library/Fonts, and MSYS2 in its prefix.
find_file(TALUS_DEFAULT_FONT DejaVuSans.ttf
  PATHS "$ENV{MINGW_PREFIX}/share/fonts" "$ENV{HOME}/Library/Fonts" /Library/Fonts /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype
  DOC "The TTF or OTF file that text uses by default"
  NO_CMAKE_FIND_ROOT_PATH)
if(NOT EXISTS "${TALUS_DEFAULT_FONT}")
  message(FATAL_ERROR "The default font was not found. Run scripts/setup, or install DejaVu Sans, or "
                      "pass -DTALUS_DEFAULT_FONT=/path/to/a/font.ttf.")
endif()
talus_embed(talus_scene_objects "${TALUS_DEFAULT_FONT}" default_font default_font.h)
