// Turns UTF-8 into placed glyphs: lines, then runs of one direction, script and font, each shaped alone.
#pragma once

#include "scene/text/face.h"

enum { TLI_MAX_FACES = 5 };

// The faces to take characters from, best first. The first sets the lines' height.
typedef struct {
    tli_face *faces[TLI_MAX_FACES];
    size_t count;
} tli_face_list;

typedef struct {
    tli_face *face;
    uint32_t id;
    tl_vec2 at; // in ems, from the left end of its line's baseline
} tli_glyph;

typedef struct {
    size_t end;  // of its glyphs, which start where the line before ends
    float width; // in ems
} tli_text_line;

typedef struct {
    uint32_t start, length;
    uint8_t level; // odd for right to left
    hb_script_t script;
    tli_face *face;
} tli_text_run;

// All zero is empty. Laying out again reuses the memory.
typedef struct {
    TLI_ARRAY(tli_glyph) glyphs; // each line's from left to right
    TLI_ARRAY(tli_text_line) lines;

    // Of the line in hand.
    TLI_ARRAY(uint32_t) characters;
    TLI_ARRAY(uint8_t) levels;
    TLI_ARRAY(tli_text_run) runs;
    hb_buffer_t *buffer;
} tli_layout;

// The text must be valid UTF-8. False if memory runs out.
bool tli_layout_text(tli_layout *layout, const char *text, size_t size, const tli_face_list *faces);
void tli_layout_release(tli_layout *layout);
