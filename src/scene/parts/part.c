// The calls that find a part, and make its drawable.
#include "scene/parts/search.h"

static void keep_part(tl_keeper *keeper, void *state) {
    tli_selector *selector = &((tli_part *)state)->selector;
    selector->name = tl_keep_text(keeper, selector->name);
}

static const tl_kind PART = {.name = "part", .size = sizeof(tli_part), .keep = keep_part};

static tl_drawable add_part(const tli_search *search) {
    tl_scene *scene = search->scene;
    tli_owner_cache *cache = search->cache;
    uint64_t key = tli_part_key(search->node, &search->selector);
    const uint64_t *known = tli_map_find(&cache->parts, key);
    if (known && tl_scene_has(scene, (tl_drawable){*known})) return (tl_drawable){*known};
    if (!tli_map_reserve(&cache->parts, cache->parts.count + 1) ||
        !tli_array_reserve(&cache->starts, cache->starts.count + 1))
        return (tl_drawable){0};

    tl_drawable parent = tli_node_handle(scene, search->node);
    tl_vec3 home = tli_sub(tli_ranges_center(&search->found.ranges, &cache->sketch),
                           tli_ranges_center(&search->outer.ranges, &cache->sketch));
    tl_drawable part = tl_scene_add_raw(scene, &PART, &(tli_part){search->selector, home});
    if (!part.id) return part;
    tl_set_parent(scene, part, parent);
    tl_set_position(scene, part, home);
    tli_node_find(scene, part)->is_part = true;
    tli_node_find(scene, cache->owner)->has_parts = true;
    tli_scene_use_parts(scene);
    (void)tli_map_put(&cache->parts, key, part.id);
    (void)tli_note_part_start(cache, part, &search->found.ranges);
    return part;
}

// While a lesson waits for its files, it gets what it asks for, and is then run again.
static tl_drawable find_part(const char *call, tl_scene *scene, tl_drawable drawable, tli_selector selector) {
    tli_search search = {call, scene, .selector = selector};
    tl_drawable part = {0};
    if (tli_begin_search(&search, drawable)) {
        if (search.found.ranges.count || scene->awaits_files || selector.type == TLI_UNTYPED)
            part = add_part(&search);
        else if (selector.type != TLI_NO_LETTER) tli_report_missing(&search);
    }
    tli_end_search(&search);
    return part;
}

tl_drawable tl_part(tl_scene *scene, tl_drawable drawable, const char *name) {
    return find_part(__func__, scene, drawable, (tli_selector){TLI_EVERY_OCCURRENCE, .name = name});
}

tl_drawable tl_part_nth(tl_scene *scene, tl_drawable drawable, const char *name, size_t occurrence) {
    return find_part(__func__, scene, drawable,
                     (tli_selector){TLI_ONE_OCCURRENCE, .name = name, .index = occurrence});
}

tl_drawable tl_part_at(tl_scene *scene, tl_drawable drawable, tl_unit unit, size_t index) {
    return find_part(__func__, scene, drawable, (tli_selector){TLI_ONE_UNIT, unit, .index = index});
}

tl_drawable tl_part_cell(tl_scene *scene, tl_drawable drawable, size_t row, size_t column) {
    return find_part(__func__, scene, drawable, (tli_selector){TLI_ONE_CELL, .index = column, .row = row});
}

tl_drawable tl_part_column(tl_scene *scene, tl_drawable drawable, size_t column) {
    return find_part(__func__, scene, drawable, (tli_selector){TLI_ONE_COLUMN, .index = column});
}

tl_drawable tli_part_beside_letters(tl_scene *scene, tl_drawable drawable, const char *call) {
    return find_part(call, scene, drawable, (tli_selector){.type = TLI_NO_LETTER});
}

tl_drawable tli_part_last_letters(tl_scene *scene, tl_drawable drawable, size_t first, const char *call) {
    return find_part(call, scene, drawable, (tli_selector){TLI_LAST_UNITS, TL_UNIT_LETTER, .index = first});
}

tl_drawable tli_part_untyped(tl_scene *scene, tl_drawable drawable, const char *call) {
    tl_drawable part =
        find_part(call, scene, drawable, (tli_selector){TLI_UNTYPED, TL_UNIT_LETTER, .typed = 1});
    if (part.id) tl_set_visible(scene, part, false);
    return part;
}

bool tli_part_count(tl_scene *scene, tl_drawable drawable, tl_unit unit, const char *call, size_t *count) {
    tli_search search = {call, scene, .selector = {.type = TLI_ONE_UNIT, .unit = unit}};
    bool is_counted = tli_begin_search(&search, drawable);
    *count = is_counted ? search.found.choices : 0;
    tli_end_search(&search);
    return is_counted;
}

size_t tl_part_count(tl_scene *scene, tl_drawable drawable, tl_unit unit) {
    size_t count;
    tli_part_count(scene, drawable, unit, __func__, &count);
    return count;
}
