// The parts that lie within a part.
#include "scene/parts/search.h"

static bool select_part(tli_search *search, tl_drawable part) {
    const tli_node *node = tli_node_find(search->scene, part);
    search->selector = ((const tli_part *)node->state.value)->selector;
    return tli_begin_search(search, tl_get_parent(search->scene, part));
}

static bool holds(const tli_ranges *outer, const tli_ranges *inner) {
    size_t at = 0;
    TLI_EACH(const tli_range, range, inner) {
        while (at < outer->count && outer->items[at].end < range->end) at++;
        if (at == outer->count || outer->items[at].first > range->first) return false;
    }
    return true;
}

static bool list_starts(tli_owner_cache *cache, tli_search *each) {
    if (cache->first_starts.count) return true;
    bool is_listed = tli_array_extend(&cache->first_starts, cache->sketch.count);
    for (tl_drawable at = cache->owner;
         is_listed && (at = tli_scene_next_part(each->scene, cache->owner, at)).id;)
        is_listed = select_part(each, at) && tli_note_part_start(cache, at, &each->found.ranges);
    if (!is_listed) tli_array_free(&cache->first_starts);
    return is_listed;
}

static bool find_parts_within(const tli_search *outer, tli_search *inner, tli_drawables *found) {
    const tli_owner_cache *cache = outer->cache;
    TLI_EACH(const tli_range, range, &outer->found.ranges)
        for (uint32_t i = range->first; i < range->end; i++)
            for (uint32_t link = cache->first_starts.items[i]; link;
                 link = cache->starts.items[link - 1].next) {
                tl_drawable part = cache->starts.items[link - 1].part;
                if (!tl_scene_has(outer->scene, part)) continue;
                if (!select_part(inner, part) ||
                    (holds(&outer->found.ranges, &inner->found.ranges) && !tli_array_push(found, part)))
                    return false;
            }
    return true;
}

bool tli_list_parts_within(tl_scene *scene, tl_drawable part, const char *call, tli_drawables *found) {
    tli_search outer = {call, .scene = scene}, inner = outer;
    bool is_listed = select_part(&outer, part) && list_starts(outer.cache, &inner) &&
                     find_parts_within(&outer, &inner, found);
    tli_end_search(&outer);
    tli_end_search(&inner);
    return is_listed;
}
