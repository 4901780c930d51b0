// The state of one projection, shared by the calls that run a kind and those that it emits with.
#pragma once

#include "scene/model/model.h"
#include "scene/project/marks.h"

struct tl_emitter {
    tli_projector *projector;
    const tli_node *node; // NULL for a state that is only being measured
    tli_sketch *sketch;
    tli_marks *marks;    // NULL unless parts are wanted
    tl_metrics *metrics; // NULL unless the kind that is running is being measured
    tl_vec3 shift;
    size_t first;            // the first primitive of the kind that is running
    struct tli_scope *scope; // the innermost clip or group that is pushed
    size_t pushes;           // how many of the projector's are this projection's
    int depth;               // of kinds within kinds, from 1
    bool is_shown;           // the picture is for the screen, so it is drawn only as far as the pen has come
    bool read_warped;        // it is made from a picture that is warped already
    bool has_undrawn;        // primitives
    bool failed;
};

// Refuses the state, naming what is not finite.
bool tli_require_finite(tl_emitter *out, bool finite, const char *what);

// Refuses the state, in the words given, for a slice that has items and is not right.
bool tli_check_slice(tl_emitter *out, tl_slice slice, bool right_stride, const char *what);

// Watches a texture, and refuses the state if it cannot be shown.
void tli_check_texture(tl_emitter *out, tl_texture texture);

// A blank primitive, which keeps the memory of whatever was in its place. NULL after any failure.
tli_primitive *tli_add_primitive(tl_emitter *out, tli_primitive_type type, tl_vec3 offset);

// tl_emit_raw with no offset, for a kind that may be measured.
void tli_emit_kind(tl_emitter *out, const tl_kind *kind, const void *state);

// Runs the node's kind, and nothing after it. With `marks`, they are filled too.
void tli_emit_node(tl_emitter *out, const tli_node *node, tli_marks *marks);

// What the other sketch depends on, this picture now does too.
void tli_emitter_depend_on(tl_emitter *out, const tli_sketch *other);
