#include "ecs/commands.h"

#include "base/hook.h"
#include "base/log.h"

enum { FIRST_BLOCK_SIZE = 1 << 10, USUAL_BLOCK_SIZE = 1 << 16 };

typedef enum verb { SPAWN, DESPAWN, INSERT, REMOVE, REMOVE_RESOURCE, GIVE, GIVE_NOTED, CALL } verb;

typedef union target {
    tl_entity entity;
    tli_give_fn *give;
    tli_give_noted_fn *give_noted;
    tl_command_fn *call;
} target;

// After the types come their values, each aligned, unless the verb is a removal.
typedef struct command {
    target target;
    uint8_t verb, count;
    bool names_parent; // a value is a tl_child_of
    uint16_t types[];
} command;

static inline bool has_values(verb verb) { return verb != REMOVE && verb != REMOVE_RESOURCE; }

static TLI_COLD bool next_block(tl_commands *commands, size_t needed) {
    tli_command_block **link = commands->current ? &commands->current->next : &commands->first;
    while (*link && (size_t)((*link)->end - (*link)->bytes) < needed) link = &(*link)->next;
    if (!*link) {
        size_t size = commands->first ? USUAL_BLOCK_SIZE : FIRST_BLOCK_SIZE;
        if (size < needed) size = needed;
        tli_command_block *block = tl_alloc(sizeof *block + size);
        if (!block) return false;
        *block = (tli_command_block){.used = block->bytes, .end = block->bytes + size};
        *link = block;
    }
    commands->current = *link;
    return true;
}

static inline bool make_room(tl_commands *commands, const tl_value *values, size_t count) {
    if (!commands) return tl_fail(TL_ERROR_ARGUMENT, "the commands are NULL");
    if (count && !values) return tl_fail(TL_ERROR_ARGUMENT, "the list of components is NULL");
    if (count > TL_MAX_COMPONENTS)
        return tl_fail(TL_ERROR_LIMIT, "an entity has at most %d components", TL_MAX_COMPONENTS);

    size_t needed = sizeof(command) + _Alignof(command);
    for (size_t i = 0; i < count; i++) {
        if (!tli_type_id(values[i].type)) return false;
        needed += sizeof(uint16_t) + values[i].type->align + values[i].type->size;
    }
    const tli_command_block *block = commands->current;
    return (block && (size_t)(block->end - block->used) >= needed) || next_block(commands, needed);
}

static inline char *value_place(char *after, const tl_type *type) {
    return type->size ? tli_align_up(after, type->align) : after;
}

static inline void append(tl_commands *commands, verb verb, target target, const tl_value *values,
                          size_t count) {
    command *added = (command *)commands->current->used;
    added->target = target;
    added->verb = (uint8_t)verb;
    added->count = (uint8_t)count;
    added->names_parent = false;
    char *at = (char *)(added->types + count);
    for (size_t i = 0; i < count; i++) {
        tl_type *type = values[i].type;
        size_t size = type->size;
        added->types[i] = (uint16_t)tli_type_cached_id(type);
        if (!has_values(verb)) continue;
        if (added->types[i] == commands->world->child_of_id) added->names_parent = true;
        at = value_place(at, type);
        tli_store_value(at, values[i].data, size);
        at += size;
    }
    commands->current->used = tli_align_up(at, _Alignof(command));
    commands->count++;
}

// Fills `values`, and returns where the next command starts.
static inline char *unpack(command *packed, tl_value *values) {
    char *at = (char *)(packed->types + packed->count);
    for (size_t i = 0; i < packed->count; i++) {
        tl_type *type = tli_types[packed->types[i]];
        values[i] = (tl_value){type, NULL};
        if (!has_values(packed->verb)) continue;
        values[i].data = at = value_place(at, type);
        at += type->size;
    }
    return tli_align_up(at, _Alignof(command));
}

static void drop_in_place(const command *done, const tl_value *values) {
    for (size_t i = 0; has_values(done->verb) && i < done->count; i++)
        if (values[i].type->drop) TLI_HOOK(values[i].type, drop)((void *)values[i].data);
}

static void skip(tl_world *world, const command *skipped, const tl_value *values) {
    drop_in_place(skipped, values);
    if (skipped->verb == SPAWN) tli_world_cancel(world, skipped->target.entity);
}

// A parent may be despawned by an earlier command of the same stage, which the recorder could not know.
static TLI_COLD bool is_lost(const tl_world *world, const tl_child_of *child_of) {
    tl_entity parent = child_of->parent;
    return parent.id && !tl_world_alive(world, parent) && !tli_entities_is_reserved(&world->entities, parent);
}

static inline bool names_lost_parent(const tl_world *world, const command *next, const tl_value *values) {
    if (!next->names_parent) return false;
    while (tli_type_cached_id(values->type) != world->child_of_id) values++;
    return is_lost(world, values->data);
}

static bool change_entity(tl_world *world, const command *next, const tl_value *values) {
    tl_entity entity = next->target.entity;
    if (next->verb == DESPAWN) {
        tl_world_despawn(world, entity);
        return true;
    }
    if ((next->verb != SPAWN && !tl_world_alive(world, entity)) || names_lost_parent(world, next, values)) {
        skip(world, next, values);
        return true;
    }
    if (next->verb == SPAWN) return tli_world_spawn_reserved(world, entity, values, next->count);
    if (next->verb == INSERT) return tl_world_insert(world, entity, values, next->count);
    return !tl_world_has(world, entity, values->type) || tl_world_remove(world, entity, values->type);
}

static bool record(tl_commands *commands, verb verb, target target, const tl_value *values, size_t count) {
    if (!make_room(commands, values, count)) return has_values(verb) && tli_drop_values(values, count);
    append(commands, verb, target, values, count);
    return true;
}

tl_entity tli_commands_reserve(tl_commands *commands) {
    if (commands->wait_turn) commands->wait_turn(commands);
    commands->wait_turn = NULL;
    return tli_entities_reserve(&commands->world->entities);
}

tl_entity tl_commands_spawn(tl_commands *commands, const tl_value *values, size_t count) {
    if (!make_room(commands, values, count)) {
        tli_drop_values(values, count);
        return (tl_entity){0};
    }
    tl_entity entity = tli_commands_reserve(commands);
    if (entity.id) append(commands, SPAWN, (target){entity}, values, count);
    else tli_drop_values(values, count);
    return entity;
}

bool tl_commands_despawn(tl_commands *commands, tl_entity entity) {
    return record(commands, DESPAWN, (target){entity}, NULL, 0);
}

bool tl_commands_insert(tl_commands *commands, tl_entity entity, const tl_value *values, size_t count) {
    return record(commands, INSERT, (target){entity}, values, count);
}

bool tl_commands_remove(tl_commands *commands, tl_entity entity, tl_type *type) {
    return record(commands, REMOVE, (target){entity}, &(tl_value){type, NULL}, 1);
}

bool tl_commands_insert_resource(tl_commands *commands, tl_value value) {
    return tli_commands_give(commands, tl_world_insert_resource, value);
}

bool tl_commands_remove_resource(tl_commands *commands, tl_type *type) {
    return record(commands, REMOVE_RESOURCE, (target){0}, &(tl_value){type, NULL}, 1);
}

bool tli_commands_give(tl_commands *commands, tli_give_fn *function, tl_value value) {
    return record(commands, GIVE, (target){.give = function}, &value, 1);
}

void *tli_commands_give_noted(tl_commands *commands, tli_give_noted_fn *function, tl_value note,
                              tl_value value, void **value_copy) {
    tl_value values[] = {note, value};
    size_t count = value.type ? 2 : 1;
    if (!make_room(commands, values, count)) return NULL;
    command *added = (command *)commands->current->used;
    append(commands, GIVE_NOTED, (target){.give_noted = function}, values, count);
    unpack(added, values);
    if (value.type) *value_copy = (void *)values[1].data;
    return (void *)values[0].data;
}

bool tl_commands_call(tl_commands *commands, tl_command_fn *function, tl_value value) {
    if (function) return record(commands, CALL, (target){.call = function}, &value, value.type != NULL);
    tl_fail(TL_ERROR_ARGUMENT, "a custom command needs a function");
    return tli_drop_values(&value, 1);
}

static inline bool apply(tl_world *world, const command *next, const tl_value *values) {
    if (next->verb <= REMOVE) return change_entity(world, next, values);
    if (next->verb == GIVE) return next->target.give(world, *values);
    if (next->verb == GIVE_NOTED) return next->target.give_noted(world, (void *)values->data);
    uint64_t failures = tli_failure_count();
    if (next->verb == REMOVE_RESOURCE)
        return tl_world_remove_resource(world, values->type) || tli_failure_count() == failures;
    next->target.call(world, next->count ? (void *)values->data : NULL);
    drop_in_place(next, values);
    return true;
}

// Commands that are recorded meanwhile are reached too.
static inline bool drain(tl_commands *commands, bool applied) {
    bool all_worked = true;
    tl_value values[TL_MAX_COMPONENTS];
    values[0] = (tl_value){0};
    commands->applying = true;
    for (tli_command_block *block = commands->first; commands->count; block = block->next) {
        for (char *at = block->bytes; at < block->used; commands->count--) {
            command *next = (command *)at;
            at = unpack(next, values);
            if (applied) all_worked &= apply(commands->world, next, values);
            else skip(commands->world, next, values);
        }
        block->used = block->bytes;
    }
    commands->current = commands->first;
    commands->applying = false;
    return all_worked;
}

static bool check_own_and_idle(const tl_commands *commands) {
    if (!commands) return tl_fail(TL_ERROR_ARGUMENT, "the commands are NULL");
    if (!commands->is_own)
        return tl_fail(TL_ERROR_ARGUMENT, "a system's commands belong to the app, which applies them at the "
                                          "end of the stage; for a change at once, take `world`");
    return !commands->applying || tl_fail(TL_ERROR_STATE, "these commands are being applied");
}

bool tli_commands_apply(tl_commands *commands) {
    return tli_world_may(commands->world, "apply commands") && drain(commands, true);
}

bool tl_commands_apply(tl_commands *commands) {
    return check_own_and_idle(commands) && tli_commands_apply(commands);
}

void tli_commands_discard(tl_commands *commands) { drain(commands, false); }

void tli_commands_release(tl_commands *commands) {
    tli_commands_discard(commands);
    for (tli_command_block *block = commands->first, *next; block; block = next) {
        next = block->next;
        tl_free(block);
    }
    commands->first = commands->current = NULL;
}

tl_commands *tl_commands_new(tl_world *world) {
    if (!world) return tli_world_refuse(world, "make commands"), NULL;
    tl_commands *commands = tl_alloc_zeroed(1, sizeof *commands);
    if (commands) *commands = (tl_commands){.world = world, .is_own = true};
    return commands;
}

void tl_commands_free(tl_commands *commands) {
    if (!commands || !check_own_and_idle(commands)) return;
    tli_commands_release(commands);
    tl_free(commands);
}
