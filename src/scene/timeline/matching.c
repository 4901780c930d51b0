// The morph in which equal symbols travel whole, and the rest fades.
#include "base/map.h"
#include "scene/timeline/morph.h"
#include "scene/timeline/symbols.h"

#include <stdlib.h>

enum { MAX_PAIRS = 1000 };

// What leaves is gone, and what arrives begins to show, this far from the other end.
static const float FADE_SHARE = 0.6f;

typedef struct {
    tli_morph morph;
    tl_slice pairs;
} Matching;

// One end, in the scene's space.
typedef struct {
    const Matching *matching;
    bool is_target;
    TLI_ARRAY(tli_primitive) primitives;
    TLI_ARRAY(uint32_t) pairs; // for each primitive: the caller's that it is in, from 1; or zero
    tli_map pair_of;           // the same for each drawable that is in one
    tli_symbols symbols;       // of those that are in no pair
    uint32_t tokens;           // so far; they are numbered on through all of the end's drawables
} End;

// ---- Gathering the ends ----

static bool index_pairs(End *end) {
    const tl_morph_pair *given = end->matching->pairs.data;
    for (uint32_t k = 0; k < end->matching->pairs.count; k++)
        if (!tli_map_put(&end->pair_of, (end->is_target ? given[k].to : given[k].from).id, k + 1))
            return false;
    return true;
}

// Finds the pair that each of a drawable's primitives is in, by its ancestors or by its parts.
static bool find_pairs(const tl_scene *scene, End *end, tl_drawable drawable, const tli_sketch *sketch) {
    const uint64_t *whole = NULL;
    for (; drawable.id && !whole; drawable = tl_get_parent(scene, drawable))
        whole = tli_map_find(&end->pair_of, drawable.id);
    TLI_ARRAY(uint32_t) by_number = {0};
    bool has_memory = true;
    TLI_EACH(const tli_part_range, piece, &sketch->parts) {
        const uint64_t *pair = tli_map_find(&end->pair_of, piece->part.id);
        has_memory = has_memory && (!pair || tli_array_extend(&by_number, piece->range.end));
        for (uint32_t i = piece->range.first; pair && has_memory && i < piece->range.end; i++)
            by_number.items[i] = (uint32_t)*pair;
    }
    for (size_t i = 0; i < sketch->count; i++) {
        uint32_t number = sketch->primitives[i].number,
                 own = number < by_number.count ? by_number.items[number] : 0;
        end->pairs.items[end->primitives.count + i] = own || !whole ? own : (uint32_t)*whole;
    }
    tli_array_free(&by_number);
    return has_memory;
}

static bool gather(tl_emitter *out, const tli_inherited_props *look, tli_sketch *sketch, void *user) {
    End *end = user;
    size_t total = end->primitives.count + sketch->count;
    if (!sketch->count) return true;
    if (!tli_array_reserve(&end->primitives, total) || !tli_array_extend(&end->pairs, total) ||
        !find_pairs(tli_emitter_scene(out), end, look->drawable, sketch))
        return false;
    uint32_t token = 0;
    for (size_t i = 0; i < sketch->count; i++) {
        tli_primitive *primitive = &end->primitives.items[end->primitives.count++];
        *primitive = sketch->primitives[i];
        sketch->primitives[i] = (tli_primitive){0};
        if (primitive->token != token) end->tokens++;
        token = primitive->token;
        if (token) primitive->token = end->tokens;
        if (!tli_look_apply(look, primitive)) return false;
    }
    return true;
}

static void release(End *end) {
    tli_sketch_release(&(tli_sketch){.primitives = end->primitives.items, .capacity = end->primitives.count});
    tli_array_free(&end->pairs);
    tli_map_free(&end->pair_of);
    tli_array_free(&end->symbols);
}

// ---- Symbols ----

static bool find_symbols(End *end, bool by_letter) {
    end->symbols.count = 0;
    for (uint32_t i = 0; i < end->primitives.count; i++) {
        const tli_primitive *primitive = &end->primitives.items[i];
        if (end->pairs.items[i]) continue;
        bool is_token = primitive->token && !by_letter;
        bool goes_on = i > 0 && !end->pairs.items[i - 1] &&
                       (primitive->is_head || (is_token && primitive[-1].token == primitive->token));
        if (!goes_on && !tli_array_push(&end->symbols, (tli_symbol){.range.first = i})) return false;
        tli_symbol *symbol = &end->symbols.items[end->symbols.count - 1];
        symbol->range.end = i + 1;
        symbol->shape = tli_hash_mix(symbol->shape + primitive->outline);
        // Plain bars and rules all look alike, so only their spelling pairs them.
        if (primitive->type == TLI_BOX) symbol->shape += primitive->spelling;
        symbol->spelling = is_token ? primitive->spelling : symbol->shape;
    }
    return true;
}

static bool shares_a_token(const End *end) {
    TLI_EACH(const tli_symbol, symbol, &end->symbols)
        if (symbol->partner && end->primitives.items[symbol->range.first].token) return true;
    return false;
}

static bool pair_by(End *from, End *to, bool by_letter) {
    return find_symbols(from, by_letter) && find_symbols(to, by_letter) &&
           tli_pair_symbols(&from->symbols, &to->symbols);
}

// Two texts with no word in common, such as anagrams, still share letters.
static bool pair_ends(End *from, End *to) {
    return pair_by(from, to, false) && (shares_a_token(from) || pair_by(from, to, true));
}

// ---- Emitting ----

// For two that differ by a turn or a stretch: each point goes to its twin.
static bool mix_outlines(tli_primitive *a, tli_primitive *b, float amount) {
    if (!tli_primitive_to_shape(a, &TLI_IDENTITY) || !tli_primitive_to_shape(b, &TLI_IDENTITY)) return false;
    for (size_t i = 0; i < a->path.count && a->path.count == b->path.count; i++) {
        tli_path_step *step = &a->path.steps[i], *twin = &b->path.steps[i];
        *step = (tli_path_step){step->verb, tli_mix_points(step->first, twin->first, amount),
                                tli_mix_points(step->second, twin->second, amount),
                                tli_mix_points(step->to, twin->to, amount)};
    }
    return true;
}

static bool emit_travelling(tl_emitter *out, tli_primitive *a, tli_primitive *b, float amount) {
    float share = tli_fraction(amount);
    if ((a->type != b->type || a->type == TLI_SHAPE) && !mix_outlines(a, b, amount)) return false;
    a->offset = tli_mix_points(a->offset, b->offset, amount);
    a->scale = tli_mix(a->scale, b->scale, share);
    a->half_size = (tl_vec2){tli_mix(a->half_size.x, b->half_size.x, share),
                             tli_mix(a->half_size.y, b->half_size.y, share)};
    a->radius = tli_mix(a->radius, b->radius, share);
    if (!tli_mix_paint(a, b, share)) return false;
    tli_emit_primitive(out, a, 1);
    return true;
}

// Adds those of a range that are in a pair or, for zero, in none.
static bool add_shapes(tl_emitter *out, End *end, tli_range range, uint32_t pair, float amount,
                       tli_shapes *shapes) {
    const tli_inherited_props as_it_is = {.space = TLI_IDENTITY, .opacity = 1};
    float opacity = tli_fraction(end->is_target ? amount : 1 - amount);
    for (uint32_t i = range.first; i < range.end; i++)
        if (end->pairs.items[i] == pair &&
            !tli_shapes_add(out, shapes, &end->primitives.items[i], &as_it_is, opacity))
            return false;
    return true;
}

static bool emit_melting(tl_emitter *out, End *from, tli_range a, End *to, tli_range b, uint32_t pair,
                         float amount) {
    tli_shapes first = {0}, second = {0};
    bool has_memory = add_shapes(out, from, a, pair, amount, &first) &&
                      add_shapes(out, to, b, pair, amount, &second) &&
                      tli_emit_melted(out, &first, &second, amount);
    tli_shapes_release(&first);
    tli_shapes_release(&second);
    return has_memory;
}

// One symbol may have two outlines, as a bracket that grows does.
static bool emit_paired(tl_emitter *out, End *from, tli_range a, End *to, tli_range b, float amount) {
    if (a.end - a.first != b.end - b.first || from->primitives.items[a.end - 1].is_head)
        return emit_melting(out, from, a, to, b, 0, amount);
    for (uint32_t i = a.first, j = b.first; i < a.end; i++, j++) {
        tli_primitive *first = &from->primitives.items[i], *second = &to->primitives.items[j];
        bool are_alike = first->outline == second->outline && tli_primitive_is_painted(first);
        if (!(are_alike
                  ? emit_travelling(out, first, second, amount)
                  : emit_melting(out, from, (tli_range){i, i + 1}, to, (tli_range){j, j + 1}, 0, amount)))
            return false;
    }
    return true;
}

static void emit_fading(tl_emitter *out, const End *end, tli_range range, float distance) {
    float opacity = tli_fraction(1 - distance / FADE_SHARE);
    for (uint32_t i = range.first; opacity > 0 && i < range.end; i++)
        tli_emit_primitive(out, &end->primitives.items[i], opacity);
}

// The two lists are gone through side by side, so that what lies behind in both stays behind.
static bool emit_symbols(tl_emitter *out, End *from, End *to, float amount) {
    uint64_t leaving = from->symbols.count, arriving = to->symbols.count;
    for (uint64_t i = 0, j = 0; i < leaving || j < arriving;) {
        bool is_source = j == arriving || (i < leaving && i * arriving <= j * leaving);
        const tli_symbol *symbol = is_source ? &from->symbols.items[i++] : &to->symbols.items[j++];
        if (!symbol->partner)
            emit_fading(out, is_source ? from : to, symbol->range, is_source ? amount : 1 - amount);
        else if (!is_source && !emit_paired(out, from, from->symbols.items[symbol->partner - 1].range, to,
                                            symbol->range, amount))
            return false;
    }
    return true;
}

// For each pair, the range from its first primitive to its last. NULL without memory.
static tli_range *find_reaches(const End *end) {
    tli_range *reaches = tl_alloc_zeroed(end->matching->pairs.count + 1, sizeof *reaches);
    for (uint32_t i = 0; reaches && i < end->primitives.count; i++) {
        tli_range *reach = &reaches[end->pairs.items[i]];
        *reach = (tli_range){reach->end ? reach->first : i, i + 1};
    }
    return reaches;
}

static bool emit_pairs(tl_emitter *out, End *from, End *to, float amount) {
    tli_range *sources = find_reaches(from), *targets = find_reaches(to);
    bool has_memory = sources && targets;
    for (uint32_t pair = 1; has_memory && pair <= from->matching->pairs.count; pair++)
        has_memory = emit_melting(out, from, sources[pair], to, targets[pair], pair, amount);
    tl_free(sources);
    tl_free(targets);
    return has_memory;
}

static void project(const void *state, tl_emitter *out) {
    const Matching *matching = state;
    const tli_morph *morph = &matching->morph;
    if (!tli_begin_morph(out, morph)) return;
    float amount = (float)morph->amount;
    End from = {matching, .is_target = false}, to = {matching, .is_target = true};
    tli_sketch sketch = {.wants_tokens = true};
    if (!index_pairs(&from) || !index_pairs(&to) ||
        !tli_visit_end(out, morph->source, &sketch, gather, &from) ||
        !tli_visit_end(out, morph->target, &sketch, gather, &to) || !pair_ends(&from, &to) ||
        !emit_symbols(out, &from, &to, amount) || !emit_pairs(out, &from, &to, amount))
        tl_emit_fail(out, TL_ERROR_MEMORY, "there is no memory for the symbols between its two ends");
    tli_sketch_release(&sketch);
    release(&from);
    release(&to);
}

// ---- The calls ----

static void keep(tl_keeper *keeper, void *state) {
    Matching *matching = state;
    matching->pairs = tl_keep_slice(keeper, matching->pairs);
}

// Why the pairs will not do, or NULL.
static const char *check_pairs(const tl_scene *scene, const Matching *matching) {
    tl_slice pairs = matching->pairs;
    if (pairs.count && (!pairs.data || pairs.stride != sizeof(tl_morph_pair)))
        return "pairs must be a slice of tl_morph_pair; make it with TL_SLICE";
    if (pairs.count > MAX_PAIRS) return "it takes at most 1,000 pairs";
    for (size_t i = 0; i < pairs.count; i++) {
        tl_morph_pair pair = ((const tl_morph_pair *)pairs.data)[i];
        if (!tli_scene_is_within(scene, pair.from, matching->morph.source) ||
            !tli_scene_is_within(scene, pair.to, matching->morph.target))
            return "each pair must lead from a part or a child of the source to one of the target";
    }
    return NULL;
}

static double add_matching(const char *name, tl_scene *scene, const Matching *matching, tl_when when) {
    static const tl_kind KIND = {
        .name = "morph", .size = sizeof(Matching), .project = project, .keep = keep, .parallel = true};
    if (scene) tli_scene_use_parts(scene);
    return tli_add_morph(name, scene, &KIND, &matching->morph, check_pairs(scene, matching), when);
}

double tl_morph_matching(tl_scene *scene, tl_drawable source, tl_drawable target, tl_when when) {
    return add_matching(__func__, scene, &(Matching){.morph = {source, target, .fraction = -1}}, when);
}

double tl_morph_pairing(tl_scene *scene, tl_drawable source, tl_drawable target, tl_slice pairs,
                        tl_when when) {
    return add_matching(__func__, scene, &(Matching){{source, target, .fraction = -1}, pairs}, when);
}
