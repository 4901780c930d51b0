// Keeping world transforms. An entity is stale if its tl_transform has changed, which its history tells, or
// if it has gained or lost a parent or a transform, which the world reports. An update climbs from each stale
// entity to the highest stale one above it, and computes that one's whole tree. Nothing is kept sorted, so a
// spawn or a new parent costs no more than the entities that it moves.
#undef TL__UNLISTED
#include "app/matrix.h"
#include "base/invariant.h"
#include "ecs/world.h"

#include <talus/plugins.h>

typedef enum mark {
    UNMARKED,
    STALE,
    SOUND, // during an update: neither it nor an ancestor is stale
} mark;

// An entity, and the matrix that it counts from.
typedef struct step {
    tli_member member;
    const tl_mat4 *base;
} step;

// A matrix to compute. These wait in a batch, so that the arithmetic never waits for a look-up or for memory.
typedef struct product {
    tl_mat4 *matrix;
    const tl_mat4 *base;
    const tl_transform *local;
} product;

enum { BATCH_SIZE = 16 };

// A world's resource from its first update on. Each array has room for every entity.
typedef struct tl_transforms {
    uint32_t local_type, world_type;
    uint64_t seen;   // the era up to which changes have been marked
    bool lost_track; // there was no memory to mark an entity, so all count as stale
    tl_query *incomplete, *left_over;
    TLI_ARRAY(uint8_t) marks;         // by member
    TLI_ARRAY(tli_member) marked;     // each entity that has a mark, once
    TLI_ARRAY(const tl_mat4 *) bases; // by member, for a SOUND one: the matrix that its children count from
    TLI_ARRAY(step) stack;
    product batch[BATCH_SIZE]; // parents first
    size_t batched;
} tl_transforms;
TL_OPAQUE_TYPE(tl_transforms);

TL_QUERY(incomplete, with(tl_transform), without(tl_world_transform), maybe_read(tl_disabled, off));
TL_QUERY(left_over, with(tl_world_transform), without(tl_transform), maybe_read(tl_disabled, off));

static const tl_mat4 IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

// ---- Finding what is stale ----

static bool make_room(tl_transforms *transforms, const tl_world *world) {
    size_t members = 1 + (size_t)world->entities.issued;
    return tli_array_extend(&transforms->marks, members) && tli_array_reserve(&transforms->marked, members) &&
           tli_array_reserve(&transforms->bases, members) && tli_array_reserve(&transforms->stack, members);
}

static inline void set_mark(tl_transforms *transforms, tli_member member, mark mark) {
    if (transforms->marks.items[member] != UNMARKED) return;
    transforms->marked.items[transforms->marked.count++] = member;
    transforms->marks.items[member] = (uint8_t)mark;
}

static void note_edit(tl_world *world, tl_entity entity, uint32_t type) {
    tl_transforms *transforms = tl_get_resource(world, tl_transforms);
    if (type != TLI_TYPE_ID(tl_child_of) && type != transforms->local_type && type != transforms->world_type)
        return;
    if (make_room(transforms, world)) set_mark(transforms, tli_member_of(entity), STALE);
    else transforms->lost_track = true;
}

static void mark_moved_rows(tl_transforms *transforms, const tli_table *table, const tli_history *history,
                            uint64_t seen) {
    for (uint32_t first = 0, end; first < table->count; first = end) {
        end = table->count - first < TLI_HISTORY_BLOCK ? table->count : first + TLI_HISTORY_BLOCK;
        if (history->block_eras[first / TLI_HISTORY_BLOCK] <= seen) continue;
        for (uint32_t row = first; row < end; row++)
            if (history->rows[row].changed > seen) set_mark(transforms, table->slots[row] + 1, STALE);
    }
}

static void mark_moved(tl_transforms *transforms, tl_world *world) {
    uint64_t seen = transforms->lost_track ? 0 : transforms->seen;
    tli_history_update(world, transforms->local_type, seen, false);
    for (const tli_table *table = tli_world_interest(world, transforms->local_type).first_tracked; table;) {
        const tli_history *history = tli_history_of(table, transforms->local_type);
        if (history->latest.changed > seen) mark_moved_rows(transforms, table, history, seen);
        table = history->next_table;
    }
    transforms->seen = world->era++;
    transforms->lost_track = false;
}

// ---- Computing ----

static void compute_batch(tl_transforms *transforms) {
    for (const product *next = transforms->batch, *end = next + transforms->batched; next < end; next++)
        tli_compose(next->matrix, next->base, next->local);
    transforms->batched = 0;
}

// Has the entity's world matrix computed, and gives its address, or the base if it has no transform.
static inline const tl_mat4 *add_to_batch(tl_transforms *transforms, const tl_world *world, step at) {
    uint64_t record = world->entities.records.items[at.member - 1];
    const tli_table *table = tli_world_table(world, record);
    const tli_column *locals = tli_table_column(table, transforms->local_type);
    if (!locals) return at.base;

    TLI_ASSERT(tli_table_has(table, transforms->world_type));
    const tli_column *results = tli_table_own_column(table, transforms->world_type);
    tli_column_mark(results, TLI_WRITTEN);
    tl_mat4 *matrix = &((tl_world_transform *)results->memory.data)[tli_record_row(record)].matrix;
    const tl_transform *local = (const tl_transform *)locals->memory.data + tli_record_row(record);
    __builtin_prefetch(matrix, 1);
    __builtin_prefetch(local);
    if (transforms->batched == BATCH_SIZE) compute_batch(transforms);
    transforms->batch[transforms->batched++] = (product){matrix, at.base, local};
    return matrix;
}

static void compute_tree(tl_transforms *transforms, const tl_world *world, step root) {
    const tli_ring_link *siblings = world->hierarchy.siblings.items;
    step *stack = transforms->stack.items;
    size_t count = 0;
    for (stack[count++] = root; count;) {
        step at = stack[--count];
        const tl_mat4 *matrix = add_to_batch(transforms, world, at);
        transforms->marks.items[at.member] = UNMARKED;
        // The last child goes in first, so that they come out in order, as they often lie in memory.
        tli_member first = tli_relatives_of(&world->hierarchy, at.member).first_child, child = first;
        if (!first) continue;
        do {
            child = siblings[child].previous;
            stack[count++] = (step){child, matrix};
        } while (child != first);
    }
}

// The highest stale entity at or above a stale one. Those above that are marked, so none is climbed past
// twice.
static step find_stale_root(tl_transforms *transforms, const tl_world *world, tli_member member) {
    const uint8_t *marks = transforms->marks.items;
    step *path = transforms->stack.items;
    size_t depth = 0;
    for (; member && marks[member] != SOUND; member = tli_relatives_of(&world->hierarchy, member).parent)
        path[depth++].member = member;

    step at = {path[--depth].member, member ? transforms->bases.items[member] : &IDENTITY};
    while (marks[at.member] != STALE) {
        set_mark(transforms, at.member, SOUND);
        tl_entity entity = tli_member_entity(&world->entities, at.member);
        const tl_world_transform *own = tli_world_read(world, entity, transforms->world_type);
        transforms->bases.items[at.member] = own ? &own->matrix : at.base;
        at = (step){path[--depth].member, transforms->bases.items[at.member]};
    }
    return at;
}

// One that was despawned since it was marked has no transform and no relatives, so it does no harm.
static void compute_stale(tl_transforms *transforms, const tl_world *world) {
    const tli_member *marked = transforms->marked.items;
    uint8_t *marks = transforms->marks.items;
    size_t stale_count = transforms->marked.count;
    for (size_t i = 0; i < stale_count; i++)
        if (marks[marked[i]] == STALE)
            compute_tree(transforms, world, find_stale_root(transforms, world, marked[i]));
    compute_batch(transforms);
    for (size_t i = stale_count; i < transforms->marked.count; i++) marks[marked[i]] = UNMARKED;
    transforms->marked.count = 0;
}

// ---- An update ----

// The matches of a query, on the stack, so that they can be changed.
static size_t list_matches(tl_transforms *transforms, tl_query *query) {
    size_t count = 0;
    tl_loop loop = tl_query_begin(query);
    for (const tl_chunk *chunk = loop.next; chunk != loop.end; chunk++)
        for (size_t i = 0; i < chunk->count; i++)
            transforms->stack.items[count++].member = tli_member_of(tl_chunk_entity(chunk, i));
    tl_query_end(query);
    return count;
}

// Leaves each entity with both transforms or neither.
static bool pair_up(tl_transforms *transforms, tl_world *world) {
    for (size_t i = 0, count = list_matches(transforms, transforms->incomplete); i < count; i++) {
        tl_entity entity = tli_member_entity(&world->entities, transforms->stack.items[i].member);
        if (!tl_insert(world, entity, TL_VALUE(tl_world_transform, IDENTITY))) return false;
    }
    for (size_t i = 0, count = list_matches(transforms, transforms->left_over); i < count; i++) {
        tl_entity entity = tli_member_entity(&world->entities, transforms->stack.items[i].member);
        if (!tl_remove(world, entity, tl_world_transform)) return false;
    }
    return true;
}

static void free_transforms(void *resource) {
    tl_transforms *transforms = resource;
    tli_array_free(&transforms->marks);
    tli_array_free(&transforms->marked);
    tli_array_free(&transforms->bases);
    tli_array_free(&transforms->stack);
    tl_free(transforms);
}

static tl_transforms *start(tl_world *world) {
    tl_transforms fresh = {.local_type = TLI_TYPE_ID(tl_transform),
                           .world_type = TLI_TYPE_ID(tl_world_transform),
                           .incomplete = (tl_query *)tl_get_query(world, incomplete),
                           .left_over = (tl_query *)tl_get_query(world, left_over)};
    if (!fresh.incomplete || !fresh.left_over || !tli_history_track(world, fresh.local_type)) return NULL;
    tl_transforms *transforms = tli_copy(&fresh, sizeof fresh);
    if (!transforms || !tl_adopt_resource(world, tl_transforms, transforms, .drop = free_transforms))
        return NULL;
    world->note_edit = note_edit;
    return transforms;
}

bool tl_world_update_transforms(tl_world *world) {
    if (!tli_world_may(world, "update transforms")) return false;
    tl_transforms *transforms = tl_get_resource(world, tl_transforms);
    if (!transforms) transforms = start(world);
    if (!transforms || !make_room(transforms, world) || !pair_up(transforms, world)) return false;

    mark_moved(transforms, world);
    compute_stale(transforms, world);
    return true;
}

tl_vec3 tl_transform_point(const tl_world_transform *transform, tl_vec3 point) {
    float placed[4];
    tli_store_point(placed, transform ? &transform->matrix : &IDENTITY, point);
    return (tl_vec3){placed[0], placed[1], placed[2]};
}

TL_SYSTEM(tl_transform_update, world(world), write(tl_app, app)) {
    if (!tl_update_transforms(world)) tl_app_fail(app);
}

void tl_transform_plugin(tl_app *app, const void *options) {
    (void)options;
    tl_add_system(app, TL_PRE_UPDATE, tl_transform_update, .order = TL_ORDER_FIRST);
    tl_add_system(app, TL_PRE_RENDER, tl_transform_update, .order = TL_ORDER_FIRST);
}
TL_PLUGIN(tl_transform_plugin);
