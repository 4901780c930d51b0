#include "save/draft.h"

#include "base/hook.h"

#include <talus/hierarchy.h>
#include <talus/log.h>
#include <talus/reflect.h>

enum { BLOCK_SIZE = 1 << 16 };

#define REFUSE(draft, place, ...) tli_input_fail(&(draft)->decoder.input, place, TL_ERROR_FORMAT, __VA_ARGS__)

static const char *here(const tli_draft *draft) { return draft->decoder.input.at; }

// Zeroed memory that lasts as long as the draft.
static char *take_room(tli_draft *draft, size_t size, size_t align) {
    if (size + align > (size_t)(draft->room_end - draft->room)) {
        size_t capacity = size + align + BLOCK_SIZE;
        char *block =
            tli_array_reserve(&draft->blocks, draft->blocks.count + 1) ? tl_alloc_zeroed(capacity, 1) : NULL;
        if (!block) return NULL;
        draft->room = draft->blocks.items[draft->blocks.count++] = block;
        draft->room_end = block + capacity;
    }
    char *start = draft->room + (-(uintptr_t)draft->room & (align - 1));
    draft->room = start + size;
    return start;
}

// ---- Values ----

// Finds the type for a name that is met for the first time. `*type` stays NULL if it is to be skipped.
static bool meet_type(tli_draft *draft, const char *name, tl_type **type) {
    const tli_input *input = &draft->decoder.input;
    tl_type *found = tl_find_type(name);
    const tl_type *part = found ? tli_undescribed_part(found) : NULL;
    if (found && !part) *type = found;
    else if (draft->skips_unknown)
        tl_log(TL_LOG_WARNING, "%s: the type \"%.200s\" cannot be loaded, so it is left out", input->name,
               name);
    else if (part)
        return tli_input_fail(input, input->at, TL_ERROR_UNSUPPORTED, "cannot load %s: %s has no TL_FIELDS",
                              name, part->name);
    else
        return tli_input_fail(
            input, input->at, TL_ERROR_NOT_FOUND,
            "this program has no type \"%.200s\", or several; declare it once, or pass .skip_unknown", name);

    char *kept = take_room(draft, strlen(name) + 1, 1);
    if (!kept || (*type && !tli_array_push(&draft->types, *type))) return false;
    memcpy(kept, name, strlen(name) + 1);
    return tli_map_put_name(&draft->type_indices, kept, *type ? draft->types.count : 0);
}

// Appends to `values`, whose items from `first` on belong together.
static bool read_value(tli_draft *draft, const char *name, tli_draft_values *values, size_t first) {
    const uint64_t *index = tli_map_find_name(&draft->type_indices, name);
    tl_type *type = index && *index ? draft->types.items[*index - 1] : NULL;
    if (!index && !meet_type(draft, name, &type)) return false;
    if (!type) return tli_input_skip(&draft->decoder.input);

    for (size_t i = first; i < values->list.count; i++)
        if (values->list.items[i].type == type) return REFUSE(draft, here(draft), "%s is given twice", name);
    char *data = take_room(draft, type->size, type->align);
    return data && tli_array_push(&values->list, (tl_value){type, data}) &&
           tli_decode(&draft->decoder, type, data);
}

static bool read_resource(void *user, const char *name) {
    tli_draft *draft = user;
    return read_value(draft, name, &draft->resources, 0);
}

// ---- Entities ----

static bool read_id(tli_draft *draft) {
    const char *place = here(draft);
    json_t *json = tli_input_value(&draft->decoder.input);
    if (!json) return false;
    double real = json_real_value(json);
    json_int_t id =
        real >= 1 && real <= INT32_MAX && real == (int32_t)real ? (int32_t)real : json_integer_value(json);
    json_decref(json);
    if (id <= 0) return REFUSE(draft, place, TLI_SAVE_ID_KEY " must be a whole number from 1 up");
    if (tli_map_find(&draft->indices, (uint64_t)id))
        return REFUSE(draft, place, "two entities have the " TLI_SAVE_ID_KEY " %lld", (long long)id);
    return tli_map_put(&draft->indices, (uint64_t)id, draft->entities.count - 1);
}

static bool read_component(void *user, const char *name) {
    tli_draft *draft = user;
    if (strcmp(name, TLI_SAVE_ID_KEY) == 0) return read_id(draft);
    tli_draft_entity *entity = &draft->entities.items[draft->entities.count - 1];
    const char *place = here(draft);
    size_t references = draft->decoder.references.count;
    if (!read_value(draft, name, &draft->components, entity->first_value)) return false;
    entity->value_count = draft->components.list.count - entity->first_value;
    if (entity->value_count > TL_MAX_COMPONENTS)
        return REFUSE(draft, place, "an entity has at most %d components", TL_MAX_COMPONENTS);

    if (strcmp(name, "tl_name") == 0) {
        const tl_name *given = draft->components.list.items[draft->components.list.count - 1].data;
        if (given->text[TL_MAX_ENTITY_NAME])
            return REFUSE(draft, place, "a name has at most %d bytes", TL_MAX_ENTITY_NAME);
    } else if (strcmp(name, "tl_child_of") == 0) {
        if (draft->decoder.references.count == references)
            return REFUSE(draft, place, "tl_child_of names no parent");
        entity->parent = draft->decoder.references.count; // until link_entities, the reference's index + 1
    }
    return true;
}

static bool read_entity(void *user, const char *no_key) {
    (void)no_key;
    tli_draft *draft = user;
    tli_draft_entity entity = {.place = here(draft), .first_value = draft->components.list.count};
    return tli_array_push(&draft->entities, entity) &&
           tli_input_object(&draft->decoder.input, "an entity", read_component, draft);
}

static bool link_entities(tli_draft *draft) {
    TLI_EACH(const tli_reference, reference, &draft->decoder.references)
        if (!tli_map_find(&draft->indices, reference->saved_id))
            return REFUSE(draft, reference->place,
                          "no entity has the " TLI_SAVE_ID_KEY " %llu; write null for none",
                          (unsigned long long)reference->saved_id);
    TLI_EACH(tli_draft_entity, entity, &draft->entities) {
        if (!entity->parent) continue;
        uint64_t saved_id = draft->decoder.references.items[entity->parent - 1].saved_id;
        entity->parent = (size_t)*tli_map_find(&draft->indices, saved_id) + 1;
    }
    return true;
}

// Each climb stops at an entity that an earlier one passed. If that was this same climb, it went in a circle.
static bool check_for_cycles(const tli_draft *draft) {
    const tli_draft_entity *entities = draft->entities.items;
    size_t *climbs = tl_alloc_zeroed(draft->entities.count + 1, sizeof *climbs);
    bool is_forest = climbs != NULL;
    for (size_t climb = 1; is_forest && climb <= draft->entities.count; climb++) {
        size_t at = climb;
        for (; at && !climbs[at]; at = entities[at - 1].parent) climbs[at] = climb;
        if (at && climbs[at] == climb)
            is_forest = REFUSE(draft, entities[at - 1].place, "this entity is its own ancestor");
    }
    tl_free(climbs);
    return is_forest;
}

// ---- The document ----

typedef enum section { FORMAT, VERSION, RESOURCES, ENTITIES, SECTION_COUNT } section;
static const char *const section_names[] = {"format", "version", "resources", "entities"};

// The contents are read only once the version is known, so those that come before it are passed over at
// first.
typedef struct document {
    tli_draft *draft;
    const char *places[SECTION_COUNT];
    bool is_put_off[SECTION_COUNT];
    const char *stranger; // the first member with another name
} document;

static bool read_heading(tli_draft *draft, section which) {
    const char *place = here(draft);
    json_t *json = tli_input_value(&draft->decoder.input);
    if (!json) return false;
    bool is_ours = json_is_string(json) && strcmp(json_string_value(json), TLI_SAVE_FORMAT) == 0;
    double version = json_number_value(json);
    json_decref(json);
    if (which == FORMAT)
        return is_ours ||
               REFUSE(draft, place, "the format is not \"" TLI_SAVE_FORMAT "\", so this is no save");
    if (version > TLI_SAVE_VERSION)
        return REFUSE(draft, place,
                      "this save has version %g, and needs a later Talus; this one reads version %d", version,
                      TLI_SAVE_VERSION);
    return version == TLI_SAVE_VERSION ||
           REFUSE(draft, place, "the version must be the number %d", TLI_SAVE_VERSION);
}

static bool read_section(tli_draft *draft, section which) {
    tli_input *input = &draft->decoder.input;
    if (which == RESOURCES) return tli_input_object(input, "\"resources\"", read_resource, draft);
    if (which == ENTITIES) return tli_input_array(input, "\"entities\"", read_entity, draft);
    return read_heading(draft, which);
}

static bool read_member(void *user, const char *name) {
    document *save = user;
    section which = FORMAT;
    while (which < SECTION_COUNT && strcmp(section_names[which], name) != 0) which++;
    if (which == SECTION_COUNT) {
        if (!save->stranger) save->stranger = here(save->draft);
        return tli_input_skip(&save->draft->decoder.input);
    }
    if (save->places[which]) return REFUSE(save->draft, here(save->draft), "\"%s\" is given twice", name);
    save->places[which] = here(save->draft);
    save->is_put_off[which] = which >= RESOURCES && !(save->places[FORMAT] && save->places[VERSION]);
    return save->is_put_off[which] ? tli_input_skip(&save->draft->decoder.input)
                                   : read_section(save->draft, which);
}

bool tli_draft_read(tli_draft *draft) {
    tli_input *input = &draft->decoder.input;
    document save = {.draft = draft};
    if (!tli_input_begin(input) || !tli_input_object(input, "a save", read_member, &save) ||
        !tli_input_finish(input))
        return false;
    if (!save.places[FORMAT] || !save.places[VERSION])
        return REFUSE(draft, input->start,
                      "a save has \"format\": \"" TLI_SAVE_FORMAT "\" and \"version\": %d", TLI_SAVE_VERSION);
    if (save.stranger)
        return REFUSE(draft, save.stranger, "a save has only a format, a version, resources and entities");
    for (section which = RESOURCES; which < SECTION_COUNT; which++) {
        input->at = save.places[which];
        if (save.is_put_off[which] && !read_section(draft, which)) return false;
    }
    return link_entities(draft) && check_for_cycles(draft);
}

static void free_values(tli_draft_values *values) {
    for (size_t i = values->given; i < values->list.count; i++) {
        tl_value value = values->list.items[i];
        if (value.type->drop) TLI_HOOK(value.type, drop)((void *)value.data);
    }
    tli_array_free(&values->list);
}

void tli_draft_free(tli_draft *draft) {
    free_values(&draft->components);
    free_values(&draft->resources);
    TLI_EACH(char *, block, &draft->blocks) tl_free(*block);
    tli_array_free(&draft->blocks);
    tli_array_free(&draft->types);
    tli_array_free(&draft->entities);
    tli_array_free(&draft->decoder.references);
    tli_map_free(&draft->decoder.dropped_fields);
    tli_map_free(&draft->type_indices);
    tli_map_free(&draft->indices);
}
