// What the text kinds share. Each describes a passage, has it typeset, and emits the result:
//
//     check → read → looks → lines → block → glyphs and marks
//
// A call that gives false or NULL has refused the state, or found a font pending. Either way the kind
// returns.
#pragma once

#include "scene/text/layout.h"

#define TLI_TEXT_SIZE 0.4f

// The table of a kind whose state is a tl_text.
#define TLI_TEXT_FIELDS(T)                                                                                   \
    TL_FIELDS(T, text, zero_is(size, TLI_TEXT_SIZE), zero_is(color, 1, 1, 1, 1), fonts,                      \
              typed(tl_align, align), zero_is(line_spacing, 1), anchor, background,                          \
              zero_is(padding, TL_DEPENDS), radius, face_camera, width, opaque(tab_stops), opaque(typeface), \
              opaque(spans))

typedef struct tli_passage tli_passage;

// Draws something of the kind's own, number `index` of its sort, from a point on a baseline.
typedef void tli_passage_hook(tl_emitter *out, const tli_passage *passage, size_t index, tl_vec2 at);

struct tli_passage {
    const tl_text *text;
    tli_genre genre;
    tl_slice spans;                // the kind's own, which come before the text's
    size_t blank_start, blank_end; // bytes that take their room, and are not drawn
    float margin;                  // room on the left of the lines, in ems
    tli_passage_hook *emit_margin; // for each line; may be NULL
    tli_passage_hook *emit_inset;
    void *user;
    tli_layout *layout;
};

// typeset.c

// Checks the text's fields. An empty text is false too, with no error.
bool tli_check_text(tl_emitter *out, const tl_text *text);

// Gives the layout the characters and the looks of a checked text. A kind may then add insets.
bool tli_read_passage(tl_emitter *out, const tli_passage *passage);

// Lays out what was read, and emits it.
void tli_emit_passage(tl_emitter *out, const tli_passage *passage);

// False, having refused the state, unless there was enough.
bool tli_require_text_memory(tl_emitter *out, bool enough);

// The `keep` of a tl_text.
void tli_keep_text_fields(tl_keeper *keeper, void *state);

static inline float tli_text_em(const tl_text *text) { return text->size != 0 ? text->size : TLI_TEXT_SIZE; }

// faces.c

// A layout that this thread reuses, for a kind that emits no other while it is in use.
tli_layout *tli_shared_layout(tl_emitter *out);

// The faces for a text, after those of a span, which may be NULL.
bool tli_find_faces(tl_emitter *out, const tl_text *text, const tl_span *span, tli_face_list *list);

// spans.c

bool tli_check_spans(tl_emitter *out, tl_slice spans, const char *text, size_t size);
tl_slice tli_keep_spans(tl_keeper *keeper, tl_slice spans);

// Fills the layout's looks, and gives each character one.
bool tli_find_looks(tl_emitter *out, const tli_passage *passage);
