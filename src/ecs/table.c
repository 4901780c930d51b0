#include "ecs/table.h"

#include "base/hook.h"
#include "ecs/dormancy.h"

#include <talus/memory.h>

enum { FIRST_CAPACITY = 8 };

static void add_column(tli_table *table, uint16_t type) {
    static char tag; // gives a tag an address that is not NULL
    size_t size = tli_types[type]->size;
    table->column_of[type] = (uint16_t)((char *)&table->columns[table->type_count] - (char *)table);
    table->columns[table->type_count++] =
        (tli_column){.memory.data = size ? NULL : &tag, .size = size, .type = type};
    if (tli_types[type]->drop) table->care |= TLI_CARE_DROPS;
    if (tli_type_is_indexed(type) || type == TLI_TYPE_ID(tl_disabled)) table->care |= TLI_CARE_LINKED;
    table->is_off |= type == TLI_TYPE_ID(tl_disabled) || type == tli_type_id(&tli_dormant);
}

tli_table *tli_table_new(const uint16_t *types, size_t count) {
    uint32_t type_limit = count ? types[count - 1] + 1u : 0;
    tli_table *table =
        tl_alloc_zeroed(1, sizeof *table + count * sizeof(tli_column) + type_limit * sizeof(uint16_t));
    if (!table) return NULL;
    table->care = TLI_CARE_SEEN;
    table->type_limit = table->untracked_limit = type_limit;
    table->column_of = (uint16_t *)(table->columns + count);

    for (size_t i = 0; i < count; i++)
        if (tli_types[types[i]]->size) add_column(table, types[i]);
    table->data_count = table->type_count;
    for (size_t i = 0; i < count; i++)
        if (!tli_types[types[i]]->size) add_column(table, types[i]);
    return table;
}

void tli_table_free(tli_table *table) {
    for (size_t i = 0; i < table->data_count; i++) tli_aligned_free(&table->columns[i].memory);
    tli_history_free(table);
    tl_free(table->slots);
    tl_free(table);
}

static bool grow_column(tli_column *column, size_t kept, size_t capacity, tl_value *values,
                        size_t value_count) {
    uintptr_t old_start = (uintptr_t)column->memory.data;
    size_t align = tli_types[column->type]->align;
    if (align < TLI_COLUMN_ALIGN) align = TLI_COLUMN_ALIGN;
    if (!tli_aligned_resize(&column->memory, kept, capacity, column->size, align)) return false;

    for (size_t i = 0; i < value_count; i++) {
        uintptr_t offset = (uintptr_t)values[i].data - old_start;
        if (offset < kept * column->size) values[i].data = column->memory.data + offset;
    }
    return true;
}

bool tli_table_grow(tli_table *table, size_t total, tl_value *values, size_t value_count) {
    size_t capacity = table->capacity ? (size_t)table->capacity * 2 : FIRST_CAPACITY;
    if (capacity < total) capacity = total;

    uint32_t *slots = tli_resize_large(table->slots, capacity * sizeof *slots);
    if (!slots) return false;
    table->slots = slots;
    for (size_t i = 0; i < table->data_count; i++)
        if (!grow_column(&table->columns[i], table->count, capacity, values, value_count)) return false;
    if (!tli_history_grow(table, capacity)) return false;
    table->capacity = (uint32_t)capacity;
    return true;
}

void tli_table_drop_row(const tli_table *table, uint32_t row) {
    for (const tli_column *column = table->columns; column < table->columns + table->type_count; column++) {
        const tl_type *type = tli_types[column->type];
        if (type->drop) TLI_HOOK(type, drop)(tli_column_at(column, row));
    }
}
