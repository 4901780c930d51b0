// Adding to a picture.
#include "scene/svg/draw.h"

void tli_svg_picture_release(tli_svg_picture *picture) {
    TLI_EACH(tli_svg_command, command, &picture->commands) tli_path_release(&command->path);
    tli_array_free(&picture->commands);
    tli_array_free(&picture->gradients);
    tli_array_free(&picture->stops);
    tli_array_free(&picture->runs);
    tli_array_free(&picture->strings);
}

// The hash is worked out once, for all the drawables that will show the path.
static bool settle_path(tli_svg_document *document, tl_path *path) {
    if (!tli_svg_require_memory(document, path->fault != TLI_PATH_NO_MEMORY) ||
        !tli_svg_spend(document, TLI_SVG_SEGMENTS, path->count))
        return false;
    if (path->fault) tl_path_clear(path);
    tli_array_shrink(&path->steps, &path->capacity, path->count, sizeof *path->steps);
    path->hash = tli_path_hash(path);
    return true;
}

size_t tli_svg_add(tli_svg_painter *painter, tli_svg_command command) {
    tli_svg_document *document = painter->document;
    if (tli_svg_spend(document, TLI_SVG_BYTES, sizeof command / 2) && settle_path(document, &command.path) &&
        tli_svg_require_memory(document, tli_array_push(&painter->picture->commands, command)))
        return painter->picture->commands.count;
    tli_path_release(&command.path);
    return 0;
}

size_t tli_svg_add_string(tli_svg_painter *painter, const char *text, size_t size) {
    size_t start = painter->picture->strings.count;
    if (tli_svg_require_memory(painter->document,
                               tli_array_extend(&painter->picture->strings, start + size + 1)))
        memcpy(painter->picture->strings.items + start, text, size);
    return start;
}

void tli_svg_carry(tl_path *path, tli_svg_matrix matrix) {
    for (size_t i = 0; i < path->count; i++) {
        tl_vec3 *points[] = {&path->steps[i].first, &path->steps[i].second, &path->steps[i].to};
        for (size_t k = 0; k < TLI_COUNT(points); k++) {
            tli_svg_point point = tli_svg_apply(matrix, (tli_svg_point){points[k]->x, points[k]->y});
            if (!tli_svg_is_modest(fabs(point.x) + fabs(point.y))) {
                tl_path_clear(path);
                return;
            }
            *points[k] = (tl_vec3){(float)point.x, (float)point.y, 0};
        }
    }
}

void tli_svg_note_ink(tli_svg_painter *painter, const tl_path *path, float reach) {
    tl_bounds bounds = tli_svg_bounds_of(path);
    if (tli_bounds_empty(&bounds)) return;
    tli_bounds_add(&painter->ink, tli_sub(bounds.min, (tl_vec3){reach, reach, 0}));
    tli_bounds_add(&painter->ink, tli_add(bounds.max, (tl_vec3){reach, reach, 0}));
    tl_path copy = {0};
    for (tli_svg_extent *extent = painter->extents;
         extent && tli_svg_spend(painter->document, TLI_SVG_BYTES, 4 * path->count); extent = extent->outer) {
        tl_path_clear(&copy);
        tli_path_append(&copy, path, 1, (tl_vec3){0, 0, 0});
        tli_svg_carry(&copy, extent->from_picture);
        tl_bounds own = tli_svg_bounds_of(&copy);
        tli_bounds_join(&extent->bounds, &own);
    }
    tli_svg_require_memory(painter->document, copy.fault != TLI_PATH_NO_MEMORY);
    tli_path_release(&copy);
}

// ---- Clips ----

tli_svg_open_clip tli_svg_begin_clip(tli_svg_painter *painter) {
    tli_svg_open_clip clip = {tli_svg_add(painter, (tli_svg_command){.action = TLI_SVG_DO_NOTHING}),
                              painter->ink};
    painter->ink = TLI_NO_BOUNDS;
    return clip;
}

// Most viewports cut nothing, and then cost nothing.
static bool cuts_nothing(const tl_path *outline, const tl_bounds *ink) {
    if (tli_bounds_empty(ink)) return true;
    tl_bounds box = tli_svg_bounds_of(outline);
    float slack = 1e-5f * (box.max.x - box.min.x);
    return tli_path_is_upright_rectangle(outline) && ink->min.x >= box.min.x - slack &&
           ink->min.y >= box.min.y - slack && ink->max.x <= box.max.x + slack &&
           ink->max.y <= box.max.y + slack;
}

void tli_svg_end_clip(tli_svg_painter *painter, tli_svg_open_clip clip, tl_path *outline, tl_fill_rule rule) {
    bool is_needed = outline && clip.command && !cuts_nothing(outline, &painter->ink) &&
                     settle_path(painter->document, outline);
    tli_bounds_join(&painter->ink, &clip.ink_before);
    if (is_needed) {
        painter->picture->commands.items[clip.command - 1] =
            (tli_svg_command){TLI_SVG_DO_CLIP, .style.rule = rule, .path = *outline};
        tli_svg_add(painter, (tli_svg_command){.action = TLI_SVG_DO_POP});
    } else if (outline) {
        tli_path_release(outline);
    }
}

void tli_svg_end_box_clip(tli_svg_painter *painter, tli_svg_open_clip clip, tli_svg_box box,
                          tli_svg_matrix space) {
    tl_path outline = {0};
    tli_svg_add_box(&outline, box);
    tli_svg_carry(&outline, space);
    tli_svg_end_clip(painter, clip, &outline, TL_FILL_NONZERO);
}
