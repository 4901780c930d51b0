// Copying a drawable with its descendants.
#include "base/map.h"
#include "scene/effects/props.h"
#include "scene/parts/parts.h"

// ---- The copy of a part: its pieces, as they look now ----

typedef struct {
    const tli_primitive *primitives;
    size_t count;
} Excerpt;

static void keep_excerpt(tl_keeper *keeper, void *state) {
    Excerpt *excerpt = state;
    tli_primitive *all = tl_keep_data(keeper, excerpt->primitives, excerpt->count * sizeof *all);
    excerpt->primitives = all;
    for (size_t i = 0; all && i < excerpt->count; i++) {
        all[i].path.steps =
            tl_keep_data(keeper, all[i].path.steps, all[i].path.count * sizeof *all->path.steps);
        all[i].vertices = tl_keep_data(keeper, all[i].vertices, all[i].vertex_count * sizeof *all->vertices);
        all[i].indices = tl_keep_data(keeper, all[i].indices, all[i].index_count * sizeof *all->indices);
        all[i].finish = NULL; // it lasts no longer than the projection
    }
}

static void project_excerpt(const void *state, tl_emitter *out) {
    const Excerpt *excerpt = state;
    for (size_t i = 0; i < excerpt->count; i++) {
        tl_emit_begin_unit(out, TL_UNIT_LETTER);
        tli_emit_primitive(out, &excerpt->primitives[i], 1);
    }
}

static const tl_kind EXCERPT = {"copy of a part", sizeof(Excerpt), project_excerpt, keep_excerpt,
                                .parallel = true};

// Its own colour goes over those of the parts around it, and of its owner.
static tl_vec4 tint_of(const tl_scene *scene, const tli_node *part) {
    tl_vec4 tint = part->tint;
    while (part->is_part) {
        part = tli_node_linked(scene, part->parent);
        tint = tli_tint_over(tint, part->tint);
    }
    return tint;
}

// It is a sibling of the owner, so what the owner does to the pieces becomes part of them.
static tl_drawable copy_part(tl_scene *scene, tl_drawable part) {
    const tli_node *node = tli_node_find(scene, part), owner = *tli_node_owner(scene, node);
    tli_affine space = TLI_IDENTITY;
    tli_node_seen_by(scene, node, tli_node_owner(scene, node), &space);
    const tli_affine stance = {space.x, space.y, space.z, {0, 0, 0}};
    tli_sketch sketch = {0};
    bool is_drawn = tli_scene_sketch(scene, part, &sketch);
    for (size_t i = 0; is_drawn && i < sketch.count; i++)
        is_drawn = tli_primitive_settle_colors(&sketch.primitives[i], tint_of(scene, node), 1) &&
                   tli_primitive_transform(&sketch.primitives[i], &stance);
    tl_drawable copy = is_drawn
                           ? tl_scene_add_raw(scene, &EXCERPT, &(Excerpt){sketch.primitives, sketch.count})
                           : (tl_drawable){0};
    tli_sketch_release(&sketch);
    if (!copy.id) return copy;
    tl_set_parent(scene, copy, tli_node_handle(scene, tli_node_linked(scene, owner.parent)));
    tl_set_position(scene, copy, space.origin);
    tl_set_layer(scene, copy, owner.layer);
    if (!tli_node_has_pin(&owner) || tl_pin_to_frame(scene, copy, owner.effects->pin)) return copy;
    tl_scene_remove(scene, copy);
    return (tl_drawable){0};
}

// ---- The copy of a family ----

typedef struct {
    tl_scene *scene;
    tli_drawables originals; // parents first
    tli_map twins;
} Copying;

// One from outside the family stands for itself.
static tl_drawable twin_of(const Copying *copying, tl_drawable original) {
    const uint64_t *twin = tli_map_find(&copying->twins, original.id);
    return twin ? (tl_drawable){*twin} : original;
}

static bool add_twin(Copying *copying, tl_drawable original) {
    tl_scene *scene = copying->scene;
    const tli_node node = *tli_node_find(scene, original);
    tl_drawable twin = tl_scene_add_raw(scene, node.kind, node.state.value);
    if (!twin.id) return false;
    (void)tli_map_put(&copying->twins, original.id, twin.id);
    tli_props props;
    tli_get_props(scene, original, &props);
    tli_set_props(scene, twin, &props);
    tl_set_layer(scene, twin, node.layer);
    tl_set_parent(scene, twin, twin_of(copying, tl_get_parent(scene, original)));
    tli_node_find(scene, twin)->is_part = node.is_part;
    tli_node_find(scene, twin)->has_parts = node.has_parts;
    return true;
}

// So that the copy of a plot lies on the copy of its axes.
static bool redirect_fields(const Copying *copying, tl_drawable twin) {
    const tl_kind *kind = tli_scene_kind(copying->scene, twin);
    for (const tl_field *field = kind->fields; field && field->name; field++) {
        if (field->kind != TL_FIELD_OPAQUE || field->size != sizeof(tl_drawable)) continue;
        tl_drawable named;
        memcpy(&named, (const char *)tl_scene_get_raw(copying->scene, twin, kind) + field->offset,
               sizeof named);
        named = twin_of(copying, named);
        if (!tl_scene_edit_raw(copying->scene, twin, kind, field->offset, &named, sizeof named)) return false;
    }
    return true;
}

static const tl_gradient *shown_gradient(const tli_gradient_track *track) {
    if (!track || !track->steps.count) return NULL;
    const tl_gradient *gradient =
        &track->steps.items[track->pose.amount < 0.5f ? track->pose.from : track->pose.to];
    return gradient->stops.count ? gradient : NULL;
}

static bool copy_effects(const Copying *copying, tl_drawable original, tl_drawable twin) {
    tl_scene *scene = copying->scene;
    const tli_node_effects *effects = tli_node_find(scene, original)->effects;
    if (!effects) return true;
    const tl_gradient *fill = shown_gradient(effects->gradients[TLI_FOR_FILL]),
                      *stroke = shown_gradient(effects->gradients[TLI_FOR_STROKE]);
    return (!fill || tl_set_gradient(scene, twin, fill)) &&
           (!stroke || tl_set_stroke_gradient(scene, twin, stroke)) &&
           (!effects->clip.id || tl_set_clip(scene, twin, twin_of(copying, effects->clip))) &&
           (!effects->is_isolated || tl_set_isolated(scene, twin, true)) &&
           (!effects->is_pinned || tl_pin_to_frame(scene, twin, effects->pin));
}

// The originals are listed first, since a twin may start out as a child of one of them.
static bool copy_family(Copying *copying, const tli_node *root) {
    tl_scene *scene = copying->scene;
    for (const tli_node *node = root; node; node = tli_node_walk(scene, root, node))
        if (!tli_array_push(&copying->originals, tli_node_handle(scene, node))) return false;
    if (!tli_map_reserve(&copying->twins, copying->originals.count)) return false;
    TLI_EACH(const tl_drawable, original, &copying->originals)
        if (!add_twin(copying, *original)) return false;
    TLI_EACH(const tl_drawable, original, &copying->originals)
        if (!redirect_fields(copying, twin_of(copying, *original)) ||
            !copy_effects(copying, *original, twin_of(copying, *original)))
            return false;
    return true;
}

tl_drawable tl_scene_copy(tl_scene *scene, tl_drawable drawable) {
    const tli_node *root = tli_node_to_change(scene, drawable, __func__);
    if (!root) return (tl_drawable){0};
    if (root->is_part) return copy_part(scene, drawable);
    Copying copying = {.scene = scene};
    bool is_copied = copy_family(&copying, root);
    tl_drawable twin = twin_of(&copying, drawable);
    if (!is_copied && twin.id != drawable.id) tl_scene_remove(scene, twin);
    tli_array_free(&copying.originals);
    tli_map_free(&copying.twins);
    return is_copied ? twin : (tl_drawable){0};
}
