// A parsed formula: lists of atoms, as in TeX. The parser builds it, and the layout visits each node once.
#pragma once

#include <talus/base.h>

// An atom's class decides the space around it. Spaces and style switches are no atoms.
typedef enum {
    TLI_TEX_ORD,
    TLI_TEX_OP,
    TLI_TEX_BIN,
    TLI_TEX_REL,
    TLI_TEX_OPEN,
    TLI_TEX_CLOSE,
    TLI_TEX_PUNCT,
    TLI_TEX_INNER,
    TLI_TEX_NO_ATOM,
} tli_tex_class;

typedef enum {
    TLI_TEX_SAME_STYLE,
    TLI_TEX_DISPLAY,
    TLI_TEX_TEXT,
    TLI_TEX_SCRIPT,
    TLI_TEX_SCRIPT_SCRIPT,
} tli_tex_level;

// When an atom's scripts go above and below it.
typedef enum { TLI_TEX_NO_LIMITS, TLI_TEX_DISPLAY_LIMITS, TLI_TEX_LIMITS } tli_tex_limits;

// Each kind names the fields of a node that it uses.
typedef enum {
    TLI_TEX_GROUP,     // body, at level; OR_SMALLER
    TLI_TEX_SYMBOL,    // code, plain_code, in_word
    TLI_TEX_DELIMITER, // code, or 0 for none; height, or 0 to grow with its list
    TLI_TEX_ARROW,     // code; as long as its scripts
    TLI_TEX_SPACE,     // width
    TLI_TEX_SWITCH,    // level, size; for the rest of its list
    TLI_TEX_CHOICE,    // body: a group for each level
    TLI_TEX_FRACTION,  // body over second; level, code and right_code around it, and height if OWN_RULE
    TLI_TEX_ROOT,      // body, and second as its degree
    TLI_TEX_ACCENT,    // code on body; BELOW, WIDE, SPANNING
    TLI_TEX_BAR,       // over body; BELOW
    TLI_TEX_ADJUSTED,  // body, raised by shift; HIDDEN to MIRRORED; with OWN_WIDTH, width and align
    TLI_TEX_FRAME,     // around body; background, OUTLINED, ROUND
    TLI_TEX_STRIKE,    // through body; RISING to SLASHED
    TLI_TEX_RULE,      // width by height, raised by shift
    TLI_TEX_TABLE,     // table
} tli_tex_kind;

enum {
    TLI_TEX_OWN_RULE = 1 << 0,
    TLI_TEX_BELOW = 1 << 1,
    TLI_TEX_WIDE = 1 << 2,     // covers most of its body
    TLI_TEX_SPANNING = 1 << 3, // covers all of it
    TLI_TEX_HIDDEN = 1 << 4,
    TLI_TEX_NO_HEIGHT = 1 << 5,
    TLI_TEX_NO_DEPTH = 1 << 6,
    TLI_TEX_OWN_WIDTH = 1 << 7,
    TLI_TEX_ON_AXIS = 1 << 8,
    TLI_TEX_MIRRORED = 1 << 9,
    TLI_TEX_OUTLINED = 1 << 10,
    TLI_TEX_ROUND = 1 << 11,
    TLI_TEX_RISING = 1 << 12,
    TLI_TEX_FALLING = 1 << 13,
    TLI_TEX_LEVEL = 1 << 14,
    TLI_TEX_SLASHED = 1 << 15,
    TLI_TEX_OR_SMALLER = 1 << 16, // in a script, the level stays
};

// A mu is an eighteenth of an em, and shrinks in scripts, where the em of a length does not.
typedef struct {
    float em, mu;
} tli_tex_length;

// 0xRRGGBB with this bit set, or zero for the formula's own colour.
enum { TLI_TEX_COLORED = 1 << 24 };

// Something laid out, in ems from the left end of its baseline.
typedef struct {
    float width, height, depth;
    float italic;        // how much of the width a subscript tucks under
    float accent_x;      // where an accent is centred
    uint32_t glyph;      // if it is one character of the maths font, perhaps with accents
    bool is_character;   // its scripts then ignore its height
    uint32_t first, end; // its marks
} tli_tex_box;

typedef struct tli_tex_node {
    tli_tex_kind kind;
    tli_tex_class atom;
    tli_tex_limits limits;
    tli_tex_level level;
    uint32_t options;
    uint32_t origin; // the source token that draws it
    uint32_t color, background;
    uint32_t code, right_code;
    uint32_t plain_code; // without its alphabet, for a font that lacks `code`
    bool in_word;        // a letter of a text alphabet, which needs no italic correction before another
    float size, align;   // align is the share of spare room on the left
    tli_tex_length width, height, shift;
    struct tli_tex_node *next, *body, *second, *superscript, *subscript;
    struct tli_tex_table *table;
    // The layout keeps these here between measuring a list and placing it.
    tli_tex_box box;
    float space_before;
} tli_tex_node;

// Vertical rules and the material of @{...} are columns too.
typedef struct tli_tex_column {
    enum { TLI_TEX_CELLS, TLI_TEX_FILLER, TLI_TEX_SOLID_RULE, TLI_TEX_DASHED_RULE } holds;
    float align, pad_left, pad_right;
    bool is_reached;                   // by some row
    bool continues;                    // the column before, so that a leading = or + is spaced as if within
    uint32_t first_token, token_count; // of a filler, or of what starts each cell, among the stored tokens
    uint32_t number;                   // among those that hold cells, from 1
    uint32_t origin;                   // of a rule
    float rule_top;                    // where its rule goes on from; set by the layout
    float x, width;                    // set by the layout
    struct tli_tex_cell *ending_cells; // those that end here; set by the layout
    struct tli_tex_column *next;
} tli_tex_column;

typedef struct tli_tex_cell {
    tli_tex_node *content; // a group
    tli_tex_column *first, *last;
    float align;
    struct tli_tex_cell *next, *next_ending;
} tli_tex_cell;

// A row of cells, or a horizontal rule between two such rows.
typedef struct tli_tex_row {
    tli_tex_cell *cells;
    tli_tex_node *tag;
    float extra_depth;
    bool is_rule, is_dashed;
    const tli_tex_column *from, *to; // of a partial rule
    uint32_t origin;
    float y, height, depth; // set by the layout
    struct tli_tex_row *next;
} tli_tex_row;

typedef struct tli_tex_table {
    tli_tex_column *columns;
    tli_tex_row *rows;
    float strut;   // the least height and depth of a row, together
    float row_gap; // between rows
    float margin;  // on the left and the right
    enum { TLI_TEX_CENTERED, TLI_TEX_BY_FIRST_ROW, TLI_TEX_BY_LAST_ROW } position;
    bool has_lines, has_cells; // which units it may be counted in
} tli_tex_table;
