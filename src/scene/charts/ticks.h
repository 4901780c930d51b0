// The ticks of an axis, and labels that keep clear of each other.
#pragma once

#include "scene/charts/mapping.h"
#include "scene/labels/label.h"

enum { TLI_MOST_TICKS = 1000 };

#define TLI_AXES_LABEL_SIZE 0.25f

typedef struct {
    double value;
    const char *chosen;  // its label, or NULL for `numeral`
    tli_numeral numeral; // may be empty
    bool is_minor;
} tli_tick;

typedef TLI_ARRAY(tli_tick) tli_ticks;

typedef struct {
    char name; // 'x', 'y' or 'z'
    const tl_axis *axis;
    tl_slice chosen;
    double ems;           // its length, in those of its labels
    bool is_side_by_side; // its numbers are
    bool no_numbers;
} tli_tick_wish;

// False if it refuses the state.
bool tli_find_ticks(tl_emitter *out, const tli_tick_wish *wish, tli_ticks *ticks);

// The first of 1, 2 and 5 times a power of ten that is not below `least`.
double tli_round_up(double least);

// The room that labels have taken, as the camera sees it.
typedef struct {
    tli_lettering lettering;
    tli_affine facing;
    TLI_ARRAY(tl_bounds) taken;
} tli_page;

// Takes the room for a label. False if there is no label, or if it would overprint an earlier one.
bool tli_claim_room(tl_emitter *out, tli_page *page, const char *text, tl_vec3 at, tl_vec2 anchor);
// Emits a label, if there is room for it.
void tli_print(tl_emitter *out, tli_page *page, const char *text, tl_vec3 at, tl_vec2 anchor);
void tli_print_tick(tl_emitter *out, tli_page *page, const tli_tick *tick, tl_vec3 at, tl_vec2 anchor);

// polar.c
void tli_emit_polar_axes(tl_emitter *out, const tl_axes *axes, tli_page *page, tl_stroke stroke);
