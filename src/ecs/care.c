#include "ecs/care.h"

#include "base/hook.h"
#include "ecs/dormancy.h"
#include "ecs/rows.h"

static const tl_value *find_value(const tl_value *values, size_t count, uint32_t type) {
    for (size_t i = 0; i < count; i++)
        if (tli_type_cached_id(values[i].type) == type) return &values[i];
    return NULL;
}

// Checks the parents and names among values that are `rows` long. `entity` is zero unless it is alive.
static bool admit(tl_world *world, tl_entity entity, const tl_value *values, size_t count, size_t rows) {
    const tl_value *parents = find_value(values, count, TLI_TYPE_ID(tl_child_of));
    const tl_value *names = find_value(values, count, TLI_TYPE_ID(tl_name));
    return (!parents || tli_hierarchy_admit(world, entity, parents->data, rows)) &&
           (!names || tli_names_admit(world, names->data, rows));
}

// The table in which the values leave the entity, as their parent may switch it on or off. NULL if refused.
static tli_table *admit_one(tl_world *world, tl_entity entity, tli_table *to, const tl_value *values,
                            size_t count) {
    if (!(to->care & TLI_CARE_LINKED)) return to;
    if (!admit(world, entity, values, count, 1)) return NULL;
    const tl_value *given = find_value(values, count, TLI_TYPE_ID(tl_child_of));
    if (!given) return to;
    const tl_child_of *child_of = given->data;
    return tli_dormancy_twin(world, to, tli_is_off(world, child_of->parent));
}

// A component has been stored. `is_new` unless it replaced one.
static void enrol(tl_world *world, tl_entity entity, const tli_column *column, uint32_t row, bool is_new) {
    const void *value = tli_column_at(column, row);
    if (column->type == TLI_TYPE_ID(tl_child_of)) {
        const tl_child_of *child_of = value;
        tli_hierarchy_attach(&world->hierarchy, tli_member_of(entity), tli_member_of(child_of->parent));
    } else if (column->type == TLI_TYPE_ID(tl_name)) {
        tli_names_set(&world->names, tli_member_of(entity), value);
    }
    if (is_new && tli_world_interest(world, column->type).is_observed)
        world->listener->added(world, entity, tli_types[column->type]);
}

static void drop(tl_world *world, const tli_column *column, uint32_t row) {
    if (!tli_types[column->type]->drop) return;
    world->holds++;
    TLI_HOOK(tli_types[column->type], drop)(tli_column_at(column, row));
    world->holds--;
}

// A component is about to go.
static void dismiss(tl_world *world, tl_entity entity, const tli_column *column, uint32_t row) {
    if (column->type == TLI_TYPE_ID(tl_child_of))
        tli_hierarchy_detach(&world->hierarchy, tli_member_of(entity));
    else if (column->type == TLI_TYPE_ID(tl_name)) tli_names_forget(&world->names, tli_member_of(entity));

    tl_value value = {tli_types[column->type], tli_column_at(column, row)};
    if (tli_world_interest(world, column->type).is_observed) world->listener->removed(world, entity, value);
    else drop(world, column, row);
}

static bool has_listeners(const tli_table *table) {
    return table->care & (TLI_CARE_LINKED | TLI_CARE_OBSERVED);
}

static void enrol_values(tl_world *world, tl_entity entity, const tli_table *from, const tli_table *to,
                         uint32_t row, const tl_value *values, size_t count) {
    for (size_t i = 0; has_listeners(to) && i < count; i++) {
        uint32_t type = tli_type_cached_id(values[i].type);
        enrol(world, entity, tli_table_own_column(to, type), row, !from || !tli_table_has(from, type));
    }
}

static bool make_room_to_move(tl_world *world, tl_entity entity, const tli_table *from, tli_table *to,
                              tl_value *values, size_t count) {
    if (to == from) return true;
    return tli_world_grow(world, to, 1, values, count) &&
           (to->is_off == from->is_off || tli_dormancy_make_room(world, entity, to->is_off, values, count));
}

// The values may lie in a table, so they are copied to a list that can follow it as it grows.
tl_entity tli_spawn_with_care(tl_world *world, tli_table *table, tl_entity entity, const tl_value *given,
                              size_t count) {
    tl_value values[TL_MAX_COMPONENTS];
    for (size_t i = 0; i < count; i++) values[i] = given[i];
    table = admit_one(world, (tl_entity){0}, table, values, count);
    if (!table || !tli_world_grow(world, table, 1, values, count) ||
        !tli_world_prepare_ids(world, !entity.id)) {
        tli_drop_values(values, count);
        return (tl_entity){0};
    }
    if (!entity.id) entity = tli_entities_reserve(&world->entities);
    uint32_t row = tli_rows_fill(world, table, entity, values, count);
    if (table->care & TLI_CARE_TRACKED) tli_history_begin(world, table, row, 1);
    enrol_values(world, entity, NULL, table, row, values, count);
    return entity;
}

bool tli_insert_with_care(tl_world *world, tl_entity entity, tli_table *to, const tl_value *given,
                          size_t count) {
    tl_value values[TL_MAX_COMPONENTS];
    for (size_t i = 0; i < count; i++) values[i] = given[i];
    uint64_t record = tli_entities_find(&world->entities, entity);
    tli_table *from = tli_world_table(world, record);
    uint32_t old_row = tli_record_row(record);
    to = admit_one(world, entity, to, values, count);
    if (!to || !make_room_to_move(world, entity, from, to, values, count))
        return tli_drop_values(values, count);

    for (size_t i = 0; from->care & TLI_CARE_DROPS && i < count; i++) {
        const tli_column *old = tli_table_column(from, tli_type_cached_id(values[i].type));
        if (old && values[i].data != tli_column_at(old, old_row)) drop(world, old, old_row);
    }
    uint32_t row = old_row;
    if (to != from) {
        tli_world_touch(world, to);
        row = tli_rows_copy(world, entity, from, old_row, to);
    }
    tli_rows_store(to, row, values, count);
    if (to->care & TLI_CARE_TRACKED) tli_history_follow(world, to, row, from, old_row);
    enrol_values(world, entity, from, to, row, values, count);
    for (size_t i = 0; world->note_edit && i < count; i++)
        world->note_edit(world, entity, tli_type_cached_id(values[i].type));
    // Last, as the values may point into the old table.
    if (to != from) tli_rows_leave(world, from, old_row);
    if (to->is_off != from->is_off) tli_dormancy_spread(world, entity, to->is_off);
    return true;
}

bool tli_remove_with_care(tl_world *world, tl_entity entity, tli_table *to, uint32_t type) {
    uint64_t record = tli_entities_find(&world->entities, entity);
    const tli_table *from = tli_world_table(world, record);
    if (type == TLI_TYPE_ID(tl_child_of)) to = tli_dormancy_twin(world, to, false);
    if (!to || !make_room_to_move(world, entity, from, to, NULL, 0)) return false;

    dismiss(world, entity, tli_table_own_column(from, type), tli_record_row(record));
    tli_rows_move(world, entity, to);
    if (world->note_edit) world->note_edit(world, entity, type);
    if (to->is_off != from->is_off) tli_dormancy_spread(world, entity, to->is_off);
    return true;
}

static void despawn_childless(tl_world *world, tl_entity entity) {
    uint64_t record = tli_entities_find(&world->entities, entity);
    tli_table *table = tli_world_table(world, record);
    uint32_t row = tli_record_row(record);
    if (has_listeners(table)) {
        for (size_t i = 0; i < table->type_count; i++) dismiss(world, entity, &table->columns[i], row);
    } else if (table->care & TLI_CARE_DROPS) {
        world->holds++;
        tli_table_drop_row(table, row);
        world->holds--;
    }
    tli_rows_leave(world, table, row);
    tli_entities_end(&world->entities, entity);
}

// Goes down to a leaf, ends it and steps back up, so that any depth takes no stack.
void tli_despawn_with_care(tl_world *world, tl_entity entity) {
    tli_member root = tli_member_of(entity), at = root;
    for (;;) {
        tli_relatives relatives = tli_relatives_of(&world->hierarchy, at);
        if (relatives.first_child) {
            at = relatives.first_child;
            continue;
        }
        despawn_childless(world, tli_member_entity(&world->entities, at));
        if (at == root) return;
        at = relatives.parent;
    }
}

bool tli_batch_admit(tl_world *world, tli_table *table, tl_value *arrays, size_t count, size_t rows) {
    if (!(table->care & TLI_CARE_LINKED)) return true;
    if (!admit(world, (tl_entity){0}, arrays, count, rows)) return false;
    const tl_value *given = find_value(arrays, count, TLI_TYPE_ID(tl_child_of));
    const tl_child_of *parents = given ? given->data : NULL;
    size_t dormant = 0;
    for (size_t i = 0; parents && i < rows; i++) dormant += tli_is_off(world, parents[i].parent);
    if (!dormant) return true;
    tli_table *twin = tli_dormancy_twin(world, table, true);
    return twin && tli_world_grow(world, twin, dormant, arrays, count);
}

void tli_batch_enrol(tl_world *world, tli_table *table, uint32_t rows) {
    uint32_t first = table->count - rows;
    if (table->care & TLI_CARE_TRACKED) tli_history_begin(world, table, first, rows);
    if (!has_listeners(table)) return;
    for (uint32_t row = first; row < table->count; row++) {
        tl_entity entity = tli_member_entity(&world->entities, table->slots[row] + 1);
        for (size_t i = 0; i < table->type_count; i++) enrol(world, entity, &table->columns[i], row, true);
    }
    // Backwards, so that a gap is filled by a row that stays.
    for (uint32_t row = table->count; row-- > first;) {
        tl_entity entity = tli_member_entity(&world->entities, table->slots[row] + 1);
        if (tli_is_off(world, tl_world_parent(world, entity)))
            tli_rows_move(world, entity, tli_dormancy_twin(world, table, true));
    }
}
