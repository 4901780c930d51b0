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
// Gives the end time, or takes the clips back and gives 0.
double tli_call_finish(const tli_call *call);
void tli_call_add(tli_call *call, tli_property property, tli_clip clip);
// A clip that fills the call's time.
tli_clip tli_call_lasting(const tli_call *call, tli_course course, tli_value to);
// A jump at the call's start or, if it is closing, at its end.
tli_clip tli_call_jump(const tli_call *call, tli_rank rank, double to, bool entrance);
