// Cloning. All that can fail comes first, and out of the world's sight: ids are reserved, values are copied
// to a block of their own, and room is made. Only then are the copies spawned.
#include <talus/clone.h>

#include "base/hook.h"
#include "base/invariant.h"
#include "ecs/care.h"
#include "ecs/commands.h"
#include "ecs/dormancy.h"
#include "ecs/graph.h"

// One entity to copy, and the table that its copy goes to.
typedef struct twin {
    tl_entity original, copy;
    tli_table *table;
    size_t first_value, value_count;
} twin;

// A clone under way. Until its copies are spawned, it owns their ids and the first `copied` of the values.
typedef struct cloning {
    tl_world *world;
    TLI_ARRAY(twin) twins;      // parents first, and siblings in order
    tli_map twin_of;            // from an original's id to an index
    TLI_ARRAY(tl_value) values; // the originals' at first, and then their copies, which lie in `block`
    size_t copied;
    size_t size, align; // of the block
    tli_aligned block;
} cloning;

static const twin *find_twin(const cloning *clone, tl_entity original) {
    const uint64_t *index = tli_map_find(&clone->twin_of, original.id);
    return index ? &clone->twins.items[*index] : NULL;
}

static size_t round_up(size_t size, size_t align) { return (size + align - 1) / align * align; }

// ---- What to copy ----

static bool list_value(cloning *clone, tl_entity original, tl_value value) {
    const tl_type *type = value.type;
    if (type->drop && !type->copy)
        return tl_fail(TL_ERROR_UNSUPPORTED,
                       "cannot clone entity %#llx: its %s has a drop, so give its TL_TYPE a .copy",
                       (unsigned long long)original.id, type->name);
    clone->size = round_up(clone->size, type->align) + type->size;
    if (clone->align < type->align) clone->align = type->align;
    return tli_array_push(&clone->values, value);
}

static bool list_entity(cloning *clone, tl_entity original) {
    tl_world *world = clone->world;
    uint64_t record = tli_entities_find(&world->entities, original);
    const tli_table *from = tli_world_table(world, record);
    bool is_root = clone->twins.count == 0;
    twin added = {.original = original, .first_value = clone->values.count};
    for (const tli_column *column = from->columns; column < from->columns + from->type_count; column++) {
        if (column->type == tli_type_id(&tli_dormant) ||
            (is_root && column->type == TLI_TYPE_ID(tl_disabled)))
            continue;
        tl_value value = {tli_types[column->type], tli_column_at(column, tli_record_row(record))};
        if (!list_value(clone, original, value)) return false;
        added.value_count++;
    }

    tl_entity parent = tl_world_parent(world, original);
    const tl_child_of *link = tli_world_read(world, original, TLI_TYPE_ID(tl_child_of));
    if (link && link->parent.id != parent.id)
        return tl_fail(TL_ERROR_STATE,
                       "cannot clone entity %#llx: its tl_child_of was written in place; use tl_insert",
                       (unsigned long long)original.id);
    bool is_dormant = is_root ? tli_is_off(world, parent) : find_twin(clone, parent)->table->is_off;
    added.table = tli_graph_add(world, world->tables.items[TLI_EMPTY_TABLE],
                                clone->values.items + added.first_value, added.value_count);
    if (added.table) added.table = tli_dormancy_twin(world, added.table, is_dormant);
    return added.table && tli_map_put(&clone->twin_of, original.id, clone->twins.count) &&
           tli_array_push(&clone->twins, added);
}

static bool list_tree(cloning *clone, tl_entity root) {
    if (!tli_array_reserve(&clone->values, TL_MAX_COMPONENTS)) return false;
    for (tl_entity at = root; at.id; at = tl_world_next_descendant(clone->world, root, at))
        if (!list_entity(clone, at)) return false;
    return true;
}

// ---- Getting ready ----

// `root` is the id for the root's copy, if commands have reserved one.
static bool reserve_ids(cloning *clone, tl_entity root) {
    if (!tli_world_prepare_ids(clone->world, clone->twins.count)) return false;
    TLI_EACH(twin, next, &clone->twins)
        next->copy =
            next == clone->twins.items && root.id ? root : tli_entities_reserve(&clone->world->entities);
    return true;
}

// It recurses only as deep as the program's structs are nested.
static void redirect_references(const cloning *clone, const tl_field *fields, char *value) {
    for (const tl_field *field = fields; field && field->name; field++) {
        if (field->kind != TL_FIELD_ENTITY && field->kind != TL_FIELD_STRUCT) continue;
        for (size_t i = 0; i < (field->count ? field->count : 1); i++) {
            char *item = value + field->offset + i * field->size;
            if (field->kind == TL_FIELD_STRUCT) {
                if (field->type) redirect_references(clone, field->type->fields, item);
                continue;
            }
            tl_entity target;
            memcpy(&target, item, sizeof target);
            const twin *inside = find_twin(clone, target);
            if (inside) memcpy(item, &inside->copy, sizeof inside->copy);
        }
    }
}

static bool copy_value(const cloning *clone, tl_value *value, char *place) {
    const tl_type *type = value->type;
    memcpy(place, value->data, type->size);
    if (type->copy && !TLI_HOOK(type, copy)(place, value->data))
        return tl_fail(TL_ERROR_MEMORY, "cannot clone: the copy function of %s failed", type->name);
    redirect_references(clone, type->fields, place);
    value->data = place;
    return true;
}

static bool copy_values(cloning *clone) {
    if (!tli_aligned_resize(&clone->block, 0, 1, clone->size + 1, clone->align)) return false;
    for (size_t offset = 0; clone->copied < clone->values.count; clone->copied++) {
        tl_value *value = &clone->values.items[clone->copied];
        offset = round_up(offset, value->type->align);
        if (!copy_value(clone, value, clone->block.data + offset)) return false;
        offset += value->type->size;
    }
    return true;
}

static bool make_room_for(tl_world *world, const twin *next, tli_map *arrivals) {
    tli_table *table = next->table;
    const uint64_t *earlier = tli_map_find(arrivals, table->index);
    size_t rows = earlier ? (size_t)*earlier + 1 : 1;
    if (!tli_map_put(arrivals, table->index, rows) || !tli_world_grow(world, table, rows, NULL, 0))
        return false;
    // The indices have room for every id that is issued, and a copy brings no new name.
    const tl_child_of any_parent = {next->original};
    const tl_name *name = tli_world_read(world, next->original, TLI_TYPE_ID(tl_name));
    return (!tli_table_has(table, TLI_TYPE_ID(tl_child_of)) ||
            tli_hierarchy_admit(world, (tl_entity){0}, &any_parent, 1)) &&
           (!name || tli_names_admit(world, name, 1));
}

static bool make_room(const cloning *clone) {
    tli_map arrivals = {0}; // by table
    bool has_room = tli_world_prepare_ids(clone->world, 0);
    for (size_t i = 0; has_room && i < clone->twins.count; i++)
        has_room = make_room_for(clone->world, &clone->twins.items[i], &arrivals);
    tli_map_free(&arrivals);
    return has_room;
}

// ---- The clone ----

static void spawn_copies(const cloning *clone) {
    TLI_EACH(const twin, next, &clone->twins) {
        const tl_value *values = clone->values.items + next->first_value;
        tl_entity spawned =
            tli_spawn_with_care(clone->world, next->table, next->copy, values, next->value_count);
        TLI_ASSERT(spawned.id);
    }
}

static void give_up(const cloning *clone, tl_entity reserved) {
    for (const tl_value *value = clone->values.items; value < clone->values.items + clone->copied; value++)
        if (value->type->drop) TLI_HOOK(value->type, drop)((void *)value->data);
    TLI_EACH(const twin, next, &clone->twins)
        if (next->copy.id && next->copy.id != reserved.id) tli_world_cancel(clone->world, next->copy);
}

// `reserved` is the id for the copy, or zero for a new one. After a failure it is still the caller's.
static tl_entity clone_tree(tl_world *world, tl_entity root, tl_entity reserved) {
    cloning clone = {.world = world, .align = 1};
    world->holds++; // for the types' `copy` and `drop`
    bool is_ready =
        list_tree(&clone, root) && reserve_ids(&clone, reserved) && copy_values(&clone) && make_room(&clone);
    if (!is_ready && clone.twins.count) give_up(&clone, reserved);
    world->holds--;
    if (is_ready) spawn_copies(&clone);

    tl_entity copy = is_ready ? clone.twins.items[0].copy : (tl_entity){0};
    tli_array_free(&clone.twins);
    tli_array_free(&clone.values);
    tli_map_free(&clone.twin_of);
    tli_aligned_free(&clone.block);
    return copy;
}

tl_entity tl_world_clone(tl_world *world, tl_entity entity) {
    if (!tli_world_may(world, "clone")) return (tl_entity){0};
    if (tl_world_alive(world, entity)) return clone_tree(world, entity, (tl_entity){0});
    tl_fail(TL_ERROR_STALE, "cannot clone entity %#llx: it is not alive", (unsigned long long)entity.id);
    return (tl_entity){0};
}

// ---- The command ----

// It owns the id that it has reserved, so that this is freed if the command is discarded.
typedef struct clone_order {
    tl_world *world;
    tl_entity original, copy;
} clone_order;

static void cancel_order(void *value) {
    const clone_order *order = value;
    tli_world_cancel(order->world, order->copy);
}
TL_PRIVATE_TYPE(clone_order, .drop = cancel_order);

static bool apply_order(tl_world *world, tl_value value) {
    clone_order order = *(const clone_order *)value.data;
    bool is_skipped = !tl_world_alive(world, order.original);
    if (!is_skipped && clone_tree(world, order.original, order.copy).id) return true;
    cancel_order(&order);
    return is_skipped;
}

tl_entity tl_commands_clone(tl_commands *commands, tl_entity entity) {
    if (!commands) {
        tl_fail(TL_ERROR_ARGUMENT, "the commands are NULL");
        return (tl_entity){0};
    }
    tl_entity copy = tli_commands_reserve(commands);
    if (!copy.id) return copy;
    bool recorded =
        tli_commands_give(commands, apply_order, TL_VALUE(clone_order, commands->world, entity, copy));
    return recorded ? copy : (tl_entity){0};
}
