// Projecting a drawable that has parts, or a part.
#include "base/map.h"
#include "scene/parts/parts.h"

#include <stdlib.h>

typedef struct {
    const tli_node *node;
    tli_selection selection;
    size_t size;      // how many primitives it has
    tli_affine space; // from where they were emitted to where it puts them
    bool moves;
} Piece;

typedef TLI_ARRAY(Piece) Pieces;

// ---- Finding the pieces ----

static void find_space(Piece *piece, const tl_scene *scene, const tli_sketch *sketch) {
    const tli_part *part = piece->node->state.value;
    tli_affine space = tli_node_local(scene, piece->node);
    space.origin = tli_sub(space.origin, part->home);
    bool turns_or_grows = !tli_equal(space.x, (tl_vec3){1, 0, 0}) ||
                          !tli_equal(space.y, (tl_vec3){0, 1, 0}) || !tli_equal(space.z, (tl_vec3){0, 0, 1});
    piece->moves = turns_or_grows || !tli_equal(space.origin, (tl_vec3){0, 0, 0});
    if (turns_or_grows) {
        tl_vec3 center = tli_ranges_center(&piece->selection.ranges, sketch);
        space.origin = tli_add(space.origin, tli_sub(center, tli_affine_vector(&space, center)));
    }
    piece->space = space;
}

// Parts of parts are few, and follow their parent closely.
static const tli_ranges *ranges_of(const Pieces *pieces, const tli_node *part) {
    for (size_t i = pieces->count; part->is_part && i-- > 0;)
        if (pieces->items[i].node == part) return &pieces->items[i].selection.ranges;
    return NULL;
}

static bool find_pieces(const tl_emitter *out, const tli_node *owner, const tli_marks *marks,
                        Pieces *pieces) {
    const tl_scene *scene = out->projector->scene;
    for (const tli_node *node = owner; (node = tli_next_part(scene, owner, node));) {
        if (!tli_array_reserve(pieces, pieces->count + 1)) return false;
        const tli_part *part = node->state.value;
        const tli_ranges *outer = ranges_of(pieces, tli_node_linked(scene, node->parent));
        Piece *piece = &pieces->items[pieces->count++];
        *piece = (Piece){.node = node};
        if (!tli_select(&part->selector, marks, out->sketch->count, outer, &piece->selection)) return false;
        TLI_EACH(const tli_range, range, &piece->selection.ranges) piece->size += range->end - range->first;
        find_space(piece, scene, out->sketch);
    }
    return true;
}

// A letter moves within its word, and its colour wins, so the smaller goes first. A part of a part is the
// newer of the two.
static int compare_pieces(const void *first, const void *second) {
    const Piece *a = first, *b = second;
    if (a->size != b->size) return a->size < b->size ? -1 : 1;
    return a->node->serial > b->node->serial ? -1 : 1;
}

// ---- Posing them ----

static size_t count_without_heads(const tli_sketch *sketch, const Piece *piece) {
    size_t count = 0;
    TLI_EACH(const tli_range, range, &piece->selection.ranges)
        for (uint32_t i = range->first; i < range->end; i++) count += !sketch->primitives[i].is_head;
    return count;
}

static bool pose_piece(tl_emitter *out, const Piece *piece) {
    const tli_node *node = piece->node;
    // Whoever asks for a part's own picture gives it the colours of the part and of its ancestors.
    bool recolors = !out->node->is_part || !tli_node_is_within(out->projector->scene, out->node, node);
    bool is_undrawn = out->is_shown && node->undrawn > 0;
    out->has_undrawn |= is_undrawn;
    size_t number = 0, strokes = is_undrawn ? count_without_heads(out->sketch, piece) : 0;
    TLI_EACH(const tli_range, range, &piece->selection.ranges) {
        if (node->is_warped) tli_emitter_scene(out)->warp(out, node, *range);
        if (piece->moves && tli_effects) tli_effects->transform_scopes(out->sketch, *range, &piece->space);
        for (uint32_t i = range->first; i < range->end; i++) {
            tli_primitive *primitive = &out->sketch->primitives[i];
            if (piece->moves && !tli_primitive_transform(primitive, &piece->space)) return false;
            if (recolors && !tli_primitive_recolor(primitive, (tl_vec4){0}, tli_node_opacity(node)))
                return false;
            if (recolors) primitive->own_tint = tli_tint_over(primitive->own_tint, node->tint);
            if (is_undrawn && !primitive->is_head)
                tli_primitive_hold_back(primitive, node->undrawn, number++, strokes);
        }
    }
    return true;
}

typedef struct {
    int64_t layer;
    tli_primitive primitive;
} Layered;

static int compare_layers(const void *first, const void *second) {
    const Layered *a = first, *b = second;
    if (a->layer != b->layer) return a->layer < b->layer ? -1 : 1;
    return a->primitive.number < b->primitive.number ? -1 : 1;
}

static bool sort_by_layer(tli_sketch *sketch, const Pieces *pieces) {
    bool has_layers = false;
    TLI_EACH(const Piece, piece, pieces) has_layers |= piece->node->layer != 0 && piece->size > 0;
    if (!has_layers) return true;
    Layered *all = tl_alloc_zeroed(sketch->count, sizeof *all);
    if (!all) return false;
    TLI_EACH(const Piece, piece, pieces)
        TLI_EACH(const tli_range, range, &piece->selection.ranges)
            for (uint32_t i = range->first; i < range->end; i++) all[i].layer += piece->node->layer;
    for (size_t i = 0; i < sketch->count; i++) all[i].primitive = sketch->primitives[i];
    qsort(all, sketch->count, sizeof *all, compare_layers);
    for (size_t i = 0; i < sketch->count; i++) sketch->primitives[i] = all[i].primitive;
    tl_free(all);
    return true;
}

// Leaves only the piece's primitives, in its own space.
static bool cut_out(tl_emitter *out, const Piece *piece) {
    const tl_scene *scene = out->projector->scene;
    tli_sketch *sketch = out->sketch;
    tli_affine to_owner = TLI_IDENTITY, from_owner;
    for (const tli_node *node = piece->node; node->is_part; node = tli_node_linked(scene, node->parent)) {
        tli_affine local = tli_node_local(scene, node);
        to_owner = tli_affine_within(&local, &to_owner);
    }
    sketch->count = 0;
    sketch->named.box = TLI_NO_BOUNDS;
    if (!tli_affine_invert(to_owner, &from_owner)) return true;
    TLI_EACH(const tli_range, range, &piece->selection.ranges) {
        for (uint32_t i = range->first; i < range->end; i++) {
            tli_primitive kept = sketch->primitives[i];
            sketch->primitives[i] = sketch->primitives[sketch->count];
            sketch->primitives[sketch->count] = kept;
            tli_primitive *primitive = &sketch->primitives[sketch->count++];
            if ((primitive->finish && !tli_effects->leave_scopes(primitive)) ||
                !tli_primitive_transform(primitive, &from_owner))
                return false;
        }
    }
    return true;
}

static void paint_piece(tl_emitter *out, const Piece *piece) {
    tl_vec3 center = tli_ranges_center(&piece->selection.ranges, out->sketch);
    TLI_EACH(const tli_range, range, &piece->selection.ranges)
        tli_effects->paint(out, piece->node, *range, center);
}

static bool list_piece(tl_emitter *out, const Piece *piece) {
    TLI_EACH(const tli_range, range, &piece->selection.ranges)
        if (!tli_array_push(&out->sketch->parts,
                            (tli_part_range){tli_node_handle(out->projector->scene, piece->node), *range}))
            return false;
    return true;
}

static bool pose_pieces(tl_emitter *out, Pieces *pieces) {
    if (!pieces->count) return true;
    qsort(pieces->items, pieces->count, sizeof(Piece), compare_pieces);
    for (size_t i = pieces->count; i-- > 0;)
        if (pieces->items[i].node->effects) paint_piece(out, &pieces->items[i]);
    TLI_EACH(const Piece, piece, pieces)
        if (!pose_piece(out, piece) || (out->sketch->wants_tokens && !list_piece(out, piece))) return false;
    TLI_EACH(const Piece, piece, pieces)
        if (piece->node == out->node) return cut_out(out, piece);
    return sort_by_layer(out->sketch, pieces);
}

// So that a primitive can be told wherever it goes.
static void label_primitives(tli_sketch *sketch, const tli_marks *marks) {
    for (size_t i = 0; i < sketch->count; i++) {
        tli_primitive *primitive = &sketch->primitives[i];
        primitive->number = (uint32_t)i;
        if (sketch->wants_tokens) primitive->outline = tli_path_hash(&primitive->path) + primitive->type;
    }
    for (size_t t = 0; sketch->wants_tokens && t < marks->tokens.count; t++) {
        const tli_label *token = &marks->tokens.items[t];
        uint32_t spelling = (uint32_t)tli_hash_bytes(marks->text.items + token->start, token->size);
        for (uint32_t i = token->range.first; i < token->range.end; i++) {
            sketch->primitives[i].token = (uint32_t)t + 1;
            sketch->primitives[i].spelling = spelling;
        }
    }
}

static void project_with_parts(tl_emitter *out) {
    const tli_node *owner = tli_node_owner(out->projector->scene, out->node);
    tli_marks marks = {0};
    Pieces pieces = {0};
    tli_emit_node(out, owner, &marks);
    if (!out->failed) {
        label_primitives(out->sketch, &marks);
        tli_require_memory(out, find_pieces(out, owner, &marks, &pieces) && pose_pieces(out, &pieces));
    }
    TLI_EACH(Piece, piece, &pieces) tli_array_free(&piece->selection.ranges);
    tli_array_free(&pieces);
    tli_marks_release(&marks);
}

void tli_scene_use_parts(tl_scene *scene) { scene->project_with_parts = project_with_parts; }
