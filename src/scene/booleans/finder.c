#include "scene/booleans/finder.h"

#include <stdlib.h>

enum { LEAF_ITEMS = 6 };

static const tli_cell_box NO_BOX = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};

static tli_cell_box box_with(tli_cell_box box, tli_cell cell) {
    return (tli_cell_box){
        {cell.x < box.low.x ? cell.x : box.low.x, cell.y < box.low.y ? cell.y : box.low.y},
        {cell.x > box.high.x ? cell.x : box.high.x, cell.y > box.high.y ? cell.y : box.high.y}};
}

static tli_cell twice_center(tli_cell_box box) {
    return (tli_cell){box.low.x + box.high.x, box.low.y + box.high.y};
}

// Halves the room that the centres take, which bounds the depth by the grid's bits. Returns the first half's
// count.
static uint32_t partition(tli_finder_item *items, uint32_t count) {
    tli_cell_box centers = NO_BOX;
    for (uint32_t i = 0; i < count; i++) centers = box_with(centers, twice_center(items[i].box));
    tli_cell size = tli_cell_sub(centers.high, centers.low);
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        tli_finder_item item = items[i];
        tli_cell at = tli_cell_sub(twice_center(item.box), centers.low);
        if (size.x > size.y ? at.x > size.x / 2 : at.y > size.y / 2) continue;
        items[i] = items[before];
        items[before++] = item;
    }
    return before < count ? before : count / 2;
}

static bool add_node(tli_finder *finder, uint32_t first, uint32_t count) {
    tli_finder_item *items = finder->items.items + first;
    tli_finder_node node = {NO_BOX, first, count <= LEAF_ITEMS ? count : 0, 0};
    for (uint32_t i = 0; i < count; i++)
        node.box = box_with(box_with(node.box, items[i].box.low), items[i].box.high);
    size_t index = finder->nodes.count;
    if (!tli_array_push(&finder->nodes, node)) return false;
    if (count > LEAF_ITEMS) {
        uint32_t half = partition(items, count);
        if (!add_node(finder, first, half) || !add_node(finder, first + half, count - half)) return false;
    }
    finder->nodes.items[index].next = (uint32_t)finder->nodes.count;
    return true;
}

static bool make_room(tli_finder *finder, size_t count) {
    finder->items.count = finder->nodes.count = 0;
    return tli_array_extend(&finder->items, count) && tli_array_reserve(&finder->found, count);
}

bool tli_finder_hold_cells(tli_finder *finder, const tli_cells *cells) {
    if (!make_room(finder, cells->count)) return false;
    for (uint32_t i = 0; i < cells->count; i++)
        finder->items.items[i] = (tli_finder_item){{cells->items[i], cells->items[i]}, i};
    return cells->count == 0 || add_node(finder, 0, (uint32_t)cells->count);
}

bool tli_finder_hold_edges(tli_finder *finder, const tli_edges *edges) {
    if (!make_room(finder, edges->count)) return false;
    for (uint32_t i = 0; i < edges->count; i++)
        finder->items.items[i] =
            (tli_finder_item){box_with(box_with(NO_BOX, edges->items[i].from), edges->items[i].to), i};
    return edges->count == 0 || add_node(finder, 0, (uint32_t)edges->count);
}

typedef struct {
    tli_cell_box box; // around the line, with the reach
    tli_cell twice_from, span;
    int32_t reach;
} Search;

static inline bool touches(const Search *search, tli_cell_box box) {
    if (box.low.x > search->box.high.x || box.high.x < search->box.low.x || box.low.y > search->box.high.y ||
        box.high.y < search->box.low.y)
        return false;
    tli_cell size = tli_cell_sub(box.high, box.low), span = search->span;
    int64_t aside = tli_cell_cross(span, tli_cell_sub(twice_center(box), search->twice_from));
    return llabs(aside) <=
           llabs(span.x) * (size.y + 2 * search->reach) + llabs(span.y) * (size.x + 2 * search->reach);
}

void tli_finder_search(tli_finder *finder, tli_cell from, tli_cell to, int32_t reach) {
    tli_cell_box box = box_with(box_with(NO_BOX, from), to);
    const Search search = {{{box.low.x - reach, box.low.y - reach}, {box.high.x + reach, box.high.y + reach}},
                           {2 * from.x, 2 * from.y},
                           tli_cell_sub(to, from),
                           reach};
    finder->found.count = 0;
    for (uint32_t index = 0; index < finder->nodes.count;) {
        const tli_finder_node *node = &finder->nodes.items[index];
        if (!touches(&search, node->box)) {
            index = node->next;
            continue;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            if (touches(&search, finder->items.items[i].box))
                finder->found.items[finder->found.count++] = finder->items.items[i].number;
        index++;
    }
}

void tli_finder_release(tli_finder *finder) {
    tli_array_free(&finder->items);
    tli_array_free(&finder->nodes);
    tli_array_free(&finder->found);
}
