// What the calls that add animations share. Each checks what it is given, and adds all of its clips or none.
#pragma once

#include "scene/timeline/timeline.h"

// One call. Once `is_valid` is false, the steps below do nothing.
typedef struct {
    const char *name;
    tl_scene *scene;
    tli_timeline *timeline;
    tl_when when;
    size_t clips_before; // since the last pose
    bool is_valid;
} tli_call;

static inline tli_property tli_prop(tl_drawable drawable, tli_property_type type) {
    return (tli_property){drawable, type, 0};
}

void tli_call_refuse(tli_call *call, tl_error_code code, const char *why);
tli_call tli_call_begin(const char *name, tl_scene *scene, tl_when when);
void tli_call_need(tli_call *call, tl_drawable drawable);
tli_call tli_call_begin_on(const char *name, tl_scene *scene, tl_drawable drawable, tl_when when);
// For a call that animates nothing, and so neither lengthens the timeline nor turns its keys on.
bool tli_call_commit(const tli_call *call);
// Gives the end time, or takes the clips back and gives 0.
double tli_call_finish(const tli_call *call);
void tli_call_add(tli_call *call, tli_property property, tli_clip clip);
// A clip that fills the call's time.
tli_clip tli_call_lasting(const tli_call *call, tli_course course, tli_value to);
// A jump at the call's start or, if it is closing, at its end.
tli_clip tli_call_jump(const tli_call *call, tli_rank rank, double to, bool entrance);
// A clip that fills the call's time, and lies over the others.
tli_clip tli_call_passing(const tli_call *call, tli_manner manner, tli_course course, tli_value to);
// False for an easing that returns, such as tl_ease_there_and_back.
bool tli_call_arrives(const tli_call *call);

// A drawable of the animation's own, which is drawn right after `leader`. Its state starts with a tli_morph.
tl_drawable tli_call_add_follower(tli_call *call, const tl_kind *kind, const void *state, tl_drawable leader);
// Takes its `fraction` and its `amount` from 0 to 1.
void tli_call_add_progress(tli_call *call, tl_drawable follower);
double tli_call_finish_follower(const tli_call *call, tl_drawable follower);

// ---- entrances.c ----

// Multiplies its scale in passing, and moves it so that its centre stays still.
void tli_call_scale_in_place(tli_call *call, tl_drawable drawable, tli_manner manner, float factor);

// ---- tweens.c ----

// For the `size` bytes at `offset` in the state of a drawable of this kind.
tli_call tli_call_begin_tween(const char *name, tl_scene *scene, tl_drawable drawable, const tl_kind *kind,
                              size_t offset, size_t size, tl_when when);
// A clip for the number at `offset`, which keeps off a zero that would stand for something else.
tli_clip tli_call_number(const tli_call *call, const tl_kind *kind, size_t offset, double to);
