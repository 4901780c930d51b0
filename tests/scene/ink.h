// What a text kind emitted, read back without drawing it.
#pragma once

#include "stage.h"

enum { MAX_MARKS = 256 };

// One glyph or rectangle.
typedef struct {
    uint64_t outline; // equal for equal glyphs, and zero for a rectangle
    tl_vec2 at, half_size;
    float scale;
    tl_color color;
} mark;

typedef struct {
    size_t count;
    mark marks[MAX_MARKS]; // the first of them, in the order emitted
    tl_metrics metrics;
} ink;

// The kind must accept the state.
#define INK(scene, T, ...) ink_of_state(scene, TL_KIND_OF(T), &(T){__VA_ARGS__})
ink ink_of_state(tl_scene *scene, const tl_kind *kind, const void *state);

// The same glyphs, in the same places.
#define assert_same_layout(a, b) assert_true(have_same_layout(a, b))
bool have_same_layout(ink a, ink b);

#define assert_refused(scene, code, message, T, ...)                        \
    do {                                                                    \
        assert_true(box_width(tl_measure(scene, T, __VA_ARGS__).box) == 0); \
        assert_error(code, message);                                        \
    } while (0)

// Makes each allocation fail in turn, in a new scene. That must give an error, or else the right picture.
#define assert_survives_failed_allocations(T, ...) check_failed_allocations(TL_KIND_OF(T), &(T){__VA_ARGS__})
void check_failed_allocations(const tl_kind *kind, const void *state);

// `text`, so many times over. Free it.
char *repeated(const char *text, size_t times);

// A font that is ready.
tl_font ready_font(stage *s, const char *name, const char *path);

static inline float box_width(tl_bounds box) { return box.max.x - box.min.x; }
static inline float box_height(tl_bounds box) { return box.max.y - box.min.y; }
static inline bool same_color(tl_color a, tl_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}
