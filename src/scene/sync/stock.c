#include "scene/sync/stock.h"

#include "base/invariant.h"

TL_QUERY(Meshes, write(tli_quad_entity, mesh), write(tli_mesh_source, source), write(tli_color, color),
         write(tli_transform, transform), write(tli_sibling, sibling));
TL_QUERY(Lines, write(tli_line, line), write(tli_color, color), write(tli_transform, transform),
         write(tli_sibling, sibling));

#define SHARED_COLUMNS \
    TL_COLUMN(tli_color, NULL), TL_COLUMN(tli_transform, NULL), TL_COLUMN(tli_sibling, NULL)

// A batch may move some columns even if it then fails, so these two always look again.
static bool spawn_meshes(tli_stock *stock, size_t count) {
    TL_QUERY_OF(Meshes) *query = tl_get_query(stock->world, Meshes);
    bool spawned = query && tl_spawn_batch(stock->world, NULL, count, TL_COLUMN(tli_quad_entity, NULL),
                                           TL_COLUMN(tli_mesh_source, NULL), SHARED_COLUMNS);
    TL_FOR_CHUNK(Meshes, columns, chunk, query) {
        stock->meshes = columns.mesh;
        stock->sources = columns.source;
        stock->colors = columns.color;
        stock->transforms = columns.transform;
        stock->siblings = columns.sibling;
    }
    return spawned;
}

static bool spawn_lines(tli_stock *stock, size_t count) {
    TL_QUERY_OF(Lines) *query = tl_get_query(stock->world, Lines);
    bool spawned =
        query && tl_spawn_batch(stock->world, NULL, count, TL_COLUMN(tli_line, NULL), SHARED_COLUMNS);
    TL_FOR_CHUNK(Lines, columns, chunk, query) {
        stock->lines = columns.line;
        stock->colors = columns.color;
        stock->transforms = columns.transform;
        stock->siblings = columns.sibling;
    }
    return spawned;
}

bool tli_stock_reserve(tli_stock *stock, size_t spare) {
    size_t total = tli_stock_used(stock) + spare;
    if (total > tli_stock_limit(stock)) total = tli_stock_limit(stock);
    if (total <= stock->count) return true;
    size_t count = total - stock->count;
    if (!tli_mirror_cover(&stock->mirror, total * TLI_QUAD_SIZE) ||
        !(stock->is_of_lines ? spawn_lines(stock, count) : spawn_meshes(stock, count)))
        return false;

    for (uint32_t row = stock->count; row < total; row++)
        stock->siblings[row].next = row + 1 < total ? row + 2 : stock->spare.first;
    stock->spare = (tli_chain){stock->count + 1, stock->spare.count + (uint32_t)count};
    stock->count = (uint32_t)total;
    return true;
}

// From the front of one to the front of the other, in the same order, so that neighbours in memory stay
// together.
static void move_entities(tli_sibling *siblings, tli_chain *from, tli_chain *to, uint32_t count) {
    TLI_ASSERT(count <= from->count);
    uint32_t first = from->first, last = first;
    for (uint32_t i = 1; i < count; i++) last = siblings[last - 1].next;
    *from = (tli_chain){siblings[last - 1].next, from->count - count};
    siblings[last - 1].next = to->first;
    *to = (tli_chain){first, to->count + count};
}

void tli_stock_resize(tli_stock *stock, tli_chain *chain, uint32_t count) {
    if (count > chain->count) move_entities(stock->siblings, &stock->spare, chain, count - chain->count);
    else if (count < chain->count) move_entities(stock->siblings, chain, &stock->spare, chain->count - count);
}

tl_bytes tli_stock_bytes(const tli_stock *stock) {
    const void *column = stock->is_of_lines ? (const void *)stock->lines : stock->meshes;
    return (tl_bytes){column, (size_t)stock->count * TLI_QUAD_SIZE};
}
