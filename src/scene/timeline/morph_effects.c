// Carries the clips and the isolation of a morph's ends through it, so that neither end jumps.
#include <talus/booleans.h>

#include "scene/effects/props.h"
#include "scene/timeline/morph.h"

bool tli_push_blended_clip(tl_emitter *out, const tl_path *from, const tl_path *to, float amount) {
    tl_path parts[TLI_BLEND_PARTS] = {0}, all = {0};
    bool has_memory =
        tli_path_blend(parts, (tli_blend_end){.path = from}, (tli_blend_end){.path = to}, amount);
    for (int i = 0; i < TLI_BLEND_PARTS; i++) {
        tli_path_append(&all, &parts[i], 1, (tl_vec3){0, 0, 0});
        tli_path_release(&parts[i]);
    }
    if (has_memory) tl_emit_push_clip(out, &all, TL_FILL_NONZERO);
    tli_path_release(&all);
    return has_memory;
}

void tli_add_open_clip(tl_path *clip, tl_bounds bounds) {
    if (tli_bounds_empty(&bounds)) return;
    float margin = tli_length(tli_half_size(&bounds)) / 2; // since outlines swerve on their way
    float left = bounds.min.x - margin, right = bounds.max.x + margin;
    float bottom = bounds.min.y - margin, top = bounds.max.y + margin;
    const tl_vec2 corners[] = {{right, top}, {left, top}, {left, bottom}, {right, bottom}};
    tli_path_add_points(clip, TL_SLICE(corners));
    tl_path_close(clip);
}

// What its clips and its ancestors' let through. False if it has none.
static bool find_clip(tl_emitter *out, tl_drawable end, tl_path *clip) {
    tl_scene *scene = tli_emitter_scene(out);
    tl_path outer = {0};
    bool is_clipped = false;
    for (tl_drawable at = end; at.id; at = tl_get_parent(scene, at)) {
        tl_drawable next = tl_get_clip(scene, at);
        if (!next.id || tli_emitter_needs_main_thread(out) ||
            !tl_get_outline(scene, next, is_clipped ? &outer : clip))
            continue;
        if (is_clipped) tl_path_combine(clip, clip, TL_COMBINE_INTERSECTION, &outer, NULL);
        is_clipped = true;
    }
    tli_path_release(&outer);
    return is_clipped;
}

static bool push_clips(tl_emitter *out, const tli_morph *morph) {
    tl_scene *scene = tli_emitter_scene(out);
    const tl_drawable ends[] = {morph->source, morph->target};
    tl_path clips[2] = {0};
    bool is_shared = tl_get_parent(scene, ends[0]).id == tl_get_parent(scene, ends[1]).id &&
                     tl_get_clip(scene, ends[0]).id == tl_get_clip(scene, ends[1]).id;
    bool is_clipped[2] = {find_clip(out, ends[0], &clips[0])};
    is_clipped[1] = is_shared ? is_clipped[0] : find_clip(out, ends[1], &clips[1]);
    if (!is_clipped[0] && !is_clipped[1]) return true;
    if (is_shared) tli_path_append(&clips[1], &clips[0], 1, (tl_vec3){0, 0, 0});
    for (int i = 0; i < 2; i++) {
        tli_affine space = tli_space_of_end(out, ends[i]);
        if (!is_clipped[i]) tli_add_open_clip(&clips[i], tl_get_bounds(scene, ends[i]));
        tli_path_transform(&clips[i], &space);
    }
    bool has_memory = true;
    if (tli_path_hash(&clips[0]) == tli_path_hash(&clips[1]))
        tl_emit_push_clip(out, &clips[0], TL_FILL_NONZERO);
    else has_memory = tli_push_blended_clip(out, &clips[0], &clips[1], (float)morph->amount);
    tli_path_release(&clips[0]);
    tli_path_release(&clips[1]);
    return has_memory;
}

static float opacity_as_one(const tl_scene *scene, tl_drawable end) {
    return tl_get_isolated(scene, end) ? tl_get_opacity(scene, end) : 1;
}

bool tli_begin_morph(tl_emitter *out, const tli_morph *morph) {
    const tl_scene *scene = tli_emitter_scene(out);
    if (morph->fraction < 0 || morph->fraction >= 1) return false;
    tli_emitter_reads_others(out);
    if (!scene->has_effects) return true;
    if (out->is_shown && tli_clip_around(scene, tli_node_find(scene, morph->source))) return false;
    if (!tli_require_memory(out, push_clips(out, morph))) return false;
    float opacity = tli_mix(opacity_as_one(scene, morph->source), opacity_as_one(scene, morph->target),
                            tli_fraction((float)morph->amount));
    if (opacity < 1) tl_emit_push_opacity(out, opacity);
    return !out->failed;
}
