// From a world to a save. Entities are numbered in the order written and components are sorted by name, so
// equal worlds give equal text, whatever ids they had.
#include "base/text.h"
#include "save/encode.h"
#include "save/storage.h"

#include <talus/error.h>
#include <talus/hierarchy.h>
#include <talus/log.h>
#include <talus/reflect.h>

typedef struct saving {
    const tl_world *world;
    const tl_save_desc *desc;
    tli_encoder encoder;
    TLI_ARRAY(tl_entity) entities; // parents first, and siblings in order
    tli_map is_saveable;           // by a type's address
    tli_text unsaveable;           // the names of those that are not, each with its reason
} saving;

// ---- Which entities ----

static bool list_descendants(saving *save, tl_entity root) {
    TL_FOR_DESCENDANT(entity, save->world, root)
        if (!tli_array_push(&save->entities, entity)) return false;
    return true;
}

static bool list_all(saving *save) {
    size_t count = tl_world_count(save->world);
    tl_entity *all = tl_alloc_zeroed(count, sizeof *all);
    bool listed = all && tli_array_reserve(&save->entities, count);
    if (listed) tl_world_list_entities(save->world, all, count);
    for (size_t i = 0; listed && i < count; i++)
        if (!tl_parent(save->world, all[i]).id)
            listed = tli_array_push(&save->entities, all[i]) && list_descendants(save, all[i]);
    tl_free(all);
    return listed;
}

static bool number_entities(saving *save) {
    tl_entity parent = save->desc->parent;
    if (parent.id && !tl_alive(save->world, parent))
        return tl_fail(TL_ERROR_STALE, "cannot save the children of entity %#llx: it is not alive",
                       (unsigned long long)parent.id);
    if (!(parent.id ? list_descendants(save, parent) : list_all(save))) return false;
    if (!tli_map_reserve(&save->encoder.saved_ids, save->entities.count)) return false;
    for (size_t i = 0; i < save->entities.count; i++)
        tli_map_put(&save->encoder.saved_ids, save->entities.items[i].id, i + 1);
    return true;
}

// ---- Which types ----

// False if the type cannot be saved, and then it adds why to `reasons`.
static bool check_type(tl_type *type, tli_text *reasons) {
    const tl_type *part = tli_undescribed_part(type);
    const tl_type *found = part ? NULL : tl_find_type(type->name);
    if (found && (found == type || (found->file && type->file))) return true;
    tli_text_add(reasons, "%s%s", reasons->length ? "; " : "", type->name);
    if (!part) tli_text_add(reasons, " is private, and another type has its name");
    else if (part == type) tli_text_add(reasons, " has no TL_FIELDS or TL_ENUM");
    else tli_text_add(reasons, " holds a %s, which has no TL_FIELDS", part->name);
    return false;
}

static bool is_saveable(saving *save, tl_type *type) {
    const uint64_t *known = tli_map_find(&save->is_saveable, (uintptr_t)type);
    if (known) return *known;
    bool saveable = !type->transient && check_type(type, &save->unsaveable);
    if (!tli_map_put(&save->is_saveable, (uintptr_t)type, saveable)) save->encoder.output.failed = true;
    return saveable;
}

static bool report_unsaveable(const saving *save) {
    if (!save->unsaveable.length) return true;
    if (!save->desc->skip_unsaveable)
        return tl_fail(TL_ERROR_UNSUPPORTED,
                       "cannot save every component (give a type TL_FIELDS or .transient = true, or pass "
                       ".skip_unsaveable): %s",
                       save->unsaveable.chars);
    tl_log(TL_LOG_WARNING, "the save leaves components out: %s", save->unsaveable.chars);
    return true;
}

// ---- Writing ----

static void sort_by_name(tl_value *values, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        tl_value next = values[sorted];
        size_t at = sorted;
        for (; at && strcmp(values[at - 1].type->name, next.type->name) > 0; at--)
            values[at] = values[at - 1];
        values[at] = next;
    }
}

static void write_value(saving *save, const char *lead, tl_value value) {
    tli_put(&save->encoder.output, lead);
    tli_put_key(&save->encoder.output, value.type->name);
    tli_encode(&save->encoder, value.type, value.data);
}

static void write_entity(saving *save, size_t index) {
    tl_entity entity = save->entities.items[index];
    tl_value components[TL_MAX_COMPONENTS];
    size_t count = tl_world_list_components(save->world, entity, components, TL_MAX_COMPONENTS);
    sort_by_name(components, count);
    bool is_top = save->desc->parent.id && tl_parent(save->world, entity).id == save->desc->parent.id;

    tli_output *output = &save->encoder.output;
    tli_put(output, index ? ",\n" : "\n");
    tli_put(output, "    {\n      \"" TLI_SAVE_ID_KEY "\": ");
    tli_put_integer(output, index + 1, false);
    for (const tl_value *component = components; component < components + count; component++) {
        if (is_top && tli_is_type_named(component->type, "tl_child_of")) continue;
        if (is_saveable(save, component->type)) write_value(save, ",\n      ", *component);
    }
    tli_put(output, "\n    }");
}

static bool write_resources(saving *save) {
    tl_value resources[TL_MAX_SAVED_RESOURCES];
    size_t count = 0;
    for (size_t i = 0; i < TL_MAX_SAVED_RESOURCES; i++) {
        tl_type *type = save->desc->resources[i];
        if (!type) continue;
        tli_text reason = {0};
        const void *value = tl_world_get_resource(save->world, type);
        if (!value)
            return tl_fail(TL_ERROR_NOT_FOUND, "cannot save the resource %s: the world has none", type->name);
        if (!check_type(type, &reason))
            return tl_fail(TL_ERROR_UNSUPPORTED, "cannot save a resource: %s", reason.chars);
        resources[count++] = (tl_value){type, value};
    }
    sort_by_name(resources, count);
    for (size_t i = 0; i < count; i++)
        if (!i || resources[i].data != resources[i - 1].data)
            write_value(save, i ? ",\n    " : "\n    ", resources[i]);
    tli_put(&save->encoder.output, count ? "\n  " : "");
    return true;
}

static bool write_save(saving *save) {
    tli_output *output = &save->encoder.output;
    tli_put(output, "{\n  \"format\": \"" TLI_SAVE_FORMAT "\",\n  \"version\": ");
    tli_put_integer(output, TLI_SAVE_VERSION, false);
    tli_put(output, ",\n  \"resources\": {");
    if (!write_resources(save)) return false;
    tli_put(output, "},\n  \"entities\": [");
    for (size_t i = 0; i < save->entities.count && !output->failed; i++) write_entity(save, i);
    tli_put(output, save->entities.count ? "\n  ]\n}\n" : "]\n}\n");
    return !output->failed && report_unsaveable(save);
}

char *tl_world_save_text(const tl_world *world, size_t *size, const tl_save_desc *desc) {
    if (!world) {
        tl_fail(TL_ERROR_ARGUMENT, "cannot save: the world is NULL");
        return NULL;
    }
    const tl_save_desc defaults = {0};
    saving save = {.world = world, .desc = desc ? desc : &defaults};
    save.encoder.assets = save.desc->assets ? save.desc->assets : tl_get_resource(world, tl_assets);
    bool written = number_entities(&save) && write_save(&save);
    tli_array_free(&save.entities);
    tli_map_free(&save.is_saveable);
    tli_map_free(&save.encoder.saved_ids);

    tli_output *output = &save.encoder.output;
    if (written) output->text.items[output->text.count] = '\0';
    else tli_array_free(&output->text);
    if (size) *size = output->text.count;
    return output->text.items;
}

bool tl_world_save(const tl_world *world, const char *path, const tl_save_desc *desc) {
    if (!path || !*path) return tl_fail(TL_ERROR_ARGUMENT, "cannot save: the path is NULL or empty");
    size_t size = 0;
    char *text = tl_world_save_text(world, &size, desc);
    bool stored = text && tli_storage_write(path, text, size);
    tl_free(text);
    return stored;
}
