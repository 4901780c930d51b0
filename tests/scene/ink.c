#include "ink.h"

#include <stdlib.h>

#include "scene/scene.h"

static ink ink_of_sketch(const tli_sketch *sketch) {
    ink result = {.count = sketch->count};
    for (size_t i = 0; i < sketch->count && i < MAX_MARKS; i++) {
        const tli_primitive *primitive = &sketch->primitives[i];
        result.marks[i] = (mark){
            .outline = primitive->type == TLI_GLYPH ? tli_path_hash(&primitive->path) : 0,
            .at = {primitive->offset.x, primitive->offset.y},
            .half_size = primitive->half_size,
            .scale = primitive->scale,
            .color = primitive->style.fill,
        };
    }
    return result;
}

ink ink_of_state(tl_scene *scene, const tl_kind *kind, const void *state) {
    tl_drawable drawable = tl_scene_add_raw(scene, kind, state);
    tli_sketch sketch = {0};
    if (!tli_scene_sketch(scene, drawable, &sketch)) fail_msg("%s", tl_last_error().message);
    ink result = ink_of_sketch(&sketch);
    result.metrics = tl_measure_raw(scene, kind, state);
    tli_sketch_release(&sketch);
    tl_scene_remove(scene, drawable);
    return result;
}

bool have_same_layout(ink a, ink b) {
    for (size_t i = 0; i < a.count && i < MAX_MARKS; i++) {
        mark left = a.marks[i], right = b.marks[i];
        float distance = fabsf(left.at.x - right.at.x) + fabsf(left.at.y - right.at.y);
        if (left.outline != right.outline || distance > 1e-4f || fabsf(left.scale - right.scale) > 1e-6f)
            return false;
    }
    return a.count == b.count && a.count > 0;
}

// One projection, in which the allocation after so many is to fail. False if there were fewer.
static bool project_failing(tl_scene *scene, tl_drawable drawable, long successes, ink expected,
                            size_t *refusals) {
    tli_sketch sketch = {0};
    size_t before = test_heap_now().calls;
    test_fail_allocation(successes);
    bool is_drawn = tli_scene_sketch(scene, drawable, &sketch);
    test_fail_allocation(-1);
    if (is_drawn) {
        assert_same_layout(ink_of_sketch(&sketch), expected);
    } else {
        assert_error(TL_ERROR_MEMORY, "");
        ++*refusals;
    }
    tli_sketch_release(&sketch);
    return test_heap_now().calls - before >= (size_t)successes;
}

// What succeeds stays in the scene's caches, which renumbers the rest, so it goes round several times.
void check_failed_allocations(const tl_kind *kind, const void *state) {
    stage s = stage_new(16);
    ink expected = ink_of_state(s.scene, kind, state);
    stage_free(&s);
    s = stage_new(16);
    tl_drawable drawable = tl_scene_add_raw(s.scene, kind, state);
    size_t refusals = 0;
    for (int round = 0; round < 8; round++)
        for (long successes = 0; project_failing(s.scene, drawable, successes, expected, &refusals);)
            successes++;
    assert_true(refusals > 0);
    assert_same_layout(ink_of_state(s.scene, kind, state), expected);
    stage_free(&s);
    assert_int_equal(test_heap_now().blocks, 0);
}

char *repeated(const char *text, size_t times) {
    size_t size = strlen(text);
    char *all = calloc(size * times + 1, 1);
    assert_non_null(all);
    for (size_t i = 0; i < times; i++) memcpy(all + i * size, text, size + 1);
    return all;
}

tl_font ready_font(stage *s, const char *name, const char *path) {
    tl_font font = tl_font_add(s->app.assets, name, &(tl_font_desc){.path = path});
    gpu_app_tick(&s->app);
    if (!tl_asset_value(s->app.assets, tl_font, font)) fail_msg("%s is missing; run scripts/setup", path);
    return font;
}
