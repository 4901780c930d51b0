# Embeds the typefaces, from the system's DejaVu unless TALUS_DEFAULT_FONT and the like name other files. DejaVu's
# licence, licenses/DejaVu.txt, must go with every copy; each font's own name table holds it too.

# Homebrew puts fonts in ~/Library/Fonts, and MSYS2 in its prefix.
function(talus_find_dejavu variable file purpose)
  find_file(${variable} ${file}
    PATHS "$ENV{MINGW_PREFIX}/share/fonts" "$ENV{HOME}/Library/Fonts" /Library/Fonts /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu-sans-mono-fonts dejavu TTF truetype
    DOC "The TTF or OTF file ${purpose}"
    NO_CMAKE_FIND_ROOT_PATH)
endfunction()

talus_find_dejavu(TALUS_DEFAULT_FONT DejaVuSans.ttf "that text uses by default")
if(NOT EXISTS "${TALUS_DEFAULT_FONT}")
  message(FATAL_ERROR "The default font was not found. Run scripts/setup, or install DejaVu Sans, or "
                      "pass -DTALUS_DEFAULT_FONT=/path/to/a/font.ttf.")
endif()
talus_embed(talus_scene_objects "${TALUS_DEFAULT_FONT}" default_font default_font.h)

# A build that has only its default font still works, with that in place of the others.
function(talus_embed_typeface name file)
  string(TOUPPER ${name} upper)
  talus_find_dejavu(TALUS_${upper}_FONT ${file} "of TL_${upper}")
  set(font "${TALUS_${upper}_FONT}")
  if(NOT EXISTS "${font}")
    message(WARNING "No font was found for TL_${upper}, so it will look like the default font. Run scripts/setup, "
                    "or install ${file}, or pass -DTALUS_${upper}_FONT=/path/to/a/font.ttf.")
    set(font "${TALUS_DEFAULT_FONT}")
  endif()
  talus_embed(talus_scene_objects "${font}" ${name}_font ${name}_font.h)
endfunction()

talus_embed_typeface(bold DejaVuSans-Bold.ttf)
talus_embed_typeface(italic DejaVuSans-Oblique.ttf)
talus_embed_typeface(bold_italic DejaVuSans-BoldOblique.ttf)
talus_embed_typeface(monospace DejaVuSansMono.ttf)
