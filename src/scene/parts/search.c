#include "scene/parts/search.h"

enum { MAX_PART_DEPTH = 16 };

static bool select_in(const tli_search *search, const tli_node *node, const tli_selector *selector,
                      tli_selection *outer, tli_selection *found) {
    const tli_owner_cache *cache = search->cache;
    if (node->is_part) {
        tli_selection further = {0};
        const tli_part *part = node->state.value;
        bool has_memory =
            select_in(search, tli_node_linked(search->scene, node->parent), &part->selector, &further, outer);
        tli_array_free(&further.ranges);
        if (!has_memory) return false;
    }
    return tli_select(selector, &cache->marks, cache->sketch.count, node->is_part ? &outer->ranges : NULL,
                      found);
}

static bool check_search(const tli_search *search) {
    int depth = 0;
    for (const tli_node *node = search->node; node->is_part;
         node = tli_node_linked(search->scene, node->parent))
        depth++;
    if (depth == MAX_PART_DEPTH)
        return tl_fail(TL_ERROR_LIMIT, "%s: parts of parts nest at most %d deep", search->call,
                       MAX_PART_DEPTH);
    if ((unsigned)search->selector.unit >= TLI_UNITS)
        return tl_fail(TL_ERROR_ARGUMENT, "%s: %d is no tl_unit", search->call, (int)search->selector.unit);
    bool is_by_name =
        search->selector.type == TLI_EVERY_OCCURRENCE || search->selector.type == TLI_ONE_OCCURRENCE;
    if (is_by_name && (!search->selector.name || !*search->selector.name))
        return tl_fail(TL_ERROR_ARGUMENT, "%s: the name is NULL or empty", search->call);
    return true;
}

bool tli_begin_search(tli_search *search, tl_drawable drawable) {
    tl_scene *scene = search->scene;
    search->node = tli_node_to_change(scene, drawable, search->call);
    if (!search->node || !check_search(search)) return false;
    search->cache = tli_owner_cache_of(scene, tli_node_owner(scene, search->node));
    return search->cache &&
           (tli_require_loaded(scene, &search->cache->sketch, search->call) || scene->awaits_files) &&
           select_in(search, search->node, &search->selector, &search->outer, &search->found);
}

void tli_end_search(tli_search *search) {
    tli_array_free(&search->outer.ranges);
    tli_array_free(&search->found.ranges);
}
