// Turns UTF-8 into placed glyphs, in three steps: read the characters, give them looks, and break them into
// lines. A line is runs of one direction, script, font and size, each shaped alone. Lengths are in the text's
// ems.
#pragma once

#include "scene/text/bidi.h"
#include "scene/text/face.h"

enum { TLI_MAX_FACES = 8 };

// The faces to take characters from, best first. The first sets the line's height.
typedef struct {
    tli_face *faces[TLI_MAX_FACES];
    size_t count;
} tli_face_list;

// How a stretch of the text is drawn.
typedef struct {
    tli_face_list faces;
    float scale; // its em
    tl_color color;
    bool underline;
} tli_look;

// Room in a line for a picture that another kind draws, in place of one character.
typedef struct {
    float width, ascent, descent;
    float left, baseline; // in the picture's own space
} tli_inset;

typedef struct {
    uint32_t byte;       // where it is in the UTF-8
    uint32_t look;       // its place in `looks`
    uint32_t inset;      // its place in `insets`, counted from 1; else 0
    uint8_t level;       // odd for right to left
    bool starts_cluster; // these two are found only to wrap it
    float advance;
} tli_character;

typedef struct {
    tli_face *face; // NULL for a tab or an inset
    uint32_t id;
    uint32_t cluster;    // the first of the characters that it stands for
    tl_vec2 at;          // from the left end of its line's baseline
    float left, advance; // the room that it takes
} tli_glyph;

// Its glyphs and its characters start where those of the line before end.
typedef struct {
    size_t glyphs_end, characters_end;
    float width;
    float above, below; // how far it reaches past the ascent and the descent of the first look
} tli_text_line;

typedef enum { TLI_RUN_TEXT, TLI_RUN_DIGITS, TLI_RUN_SIGN, TLI_RUN_TAB, TLI_RUN_INSET } tli_run_type;

typedef struct {
    tli_run_type type;
    uint32_t start, length;
    uint8_t level;
    hb_script_t script;
    tli_face *face;
    float scale;
    size_t glyphs_start, glyphs_end; // these come with shaping
    float width;
} tli_text_run;

typedef enum {
    TLI_PROSE,
    TLI_CODE,   // left to right, with no ligatures
    TLI_FIGURE, // all digits are of one width, and both signs
} tli_genre;

typedef struct {
    tli_genre genre;
    float em;           // the unit of the next two
    float width;        // zero does not wrap
    tl_slice tab_stops; // rising floats; with none, a tab is read as spaces
} tli_layout_rules;

// All zero is empty. Laying out again reuses the memory.
typedef struct {
    tli_layout_rules rules;
    TLI_ARRAY(uint32_t) codes;           // with '\n' at the end of each paragraph
    TLI_ARRAY(tli_character) characters; // one for each code
    TLI_ARRAY(tli_look) looks;           // the first is the text's own
    TLI_ARRAY(tli_inset) insets;

    TLI_ARRAY(tli_glyph) glyphs; // in reading order
    TLI_ARRAY(tli_text_line) lines;

    // Of the paragraph or the line in hand.
    tli_bidi bidi;
    TLI_ARRAY(uint32_t) safe_codes; // as libunibreak gets them
    TLI_ARRAY(char) breaks;
    TLI_ARRAY(tli_text_run) runs;
    TLI_ARRAY(tli_bidi_item) run_order;
    hb_buffer_t *buffer;
} tli_layout;

// Each call that gives a bool gives false if memory runs out.

// Starts afresh, with no looks or insets. The text must be valid UTF-8. Control characters are dropped.
bool tli_layout_read(tli_layout *layout, const char *text, size_t size, tli_layout_rules rules);

// The first character that came from this byte or a later one.
size_t tli_layout_character_at(const tli_layout *layout, size_t byte);

// Finds the glyphs and the lines, once there is a look.
bool tli_layout_lines(tli_layout *layout);
void tli_layout_release(tli_layout *layout);

// The steps of tli_layout_lines, each for the characters from `start` up to `end`.

// runs.c: fills `runs`.
bool tli_find_runs(tli_layout *layout, size_t start, size_t end);

// shape.c: adds their glyphs as one line.
bool tli_shape_line(tli_layout *layout, size_t start, size_t end, float *width);

// Where a tab at `pen` leads.
float tli_next_tab_stop(const tli_layout_rules *rules, float pen);

// wrap.c: adds a paragraph as lines of the rules' width.
bool tli_wrap_paragraph(tli_layout *layout, size_t start, size_t end);

// Makes a line of the glyphs added since the last one, and the characters up to `end`.
bool tli_end_line(tli_layout *layout, size_t end, float width);
