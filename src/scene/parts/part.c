// The calls that find a part, and make its drawable.
#include <talus/part.h>

#include <stdio.h>

#include "base/map.h"
#include "base/utf8.h"
#include "scene/parts/parts.h"

static void keep_part(tl_keeper *keeper, void *state) {
    tli_selector *selector = &((tli_part *)state)->selector;
    selector->name = tl_keep_text(keeper, selector->name);
}

static const tl_kind PART = {.name = "part", .size = sizeof(tli_part), .keep = keep_part};

// ---- The last owner that was asked about. A loop over its letters projects it once. ----

// One of the parts that start at a primitive.
typedef struct {
    tl_drawable part;
    uint32_t next; // a place plus one, or zero
} Start;

typedef struct {
    tl_drawable owner;
    uint64_t edits; // of the scene, then
    tli_sketch sketch;
    tli_marks marks;
    tli_map parts; // from key_of to a drawable
    // Listed when they are first needed.
    TLI_ARRAY(Start) starts;
    tli_indices first_starts; // for each primitive, a place plus one
} Survey;

static void forget(void *state) {
    Survey *survey = state;
    tli_sketch_release(&survey->sketch);
    tli_marks_release(&survey->marks);
    tli_map_free(&survey->parts);
    tli_array_free(&survey->starts);
    tli_array_free(&survey->first_starts);
    survey->owner = (tl_drawable){0};
}

static void forget_each_tick(void *state, tl_scene *scene, tl_world *world) {
    (void)scene, (void)world;
    forget(state);
}

static uint64_t key_of(const tli_node *parent, const tli_selector *selector) {
    const uint64_t facts[] = {parent->serial, selector->type,
                              selector->unit, selector->index,
                              selector->row,  selector->name ? tli_hash_text(selector->name) : 0};
    return tli_hash_bytes(facts, sizeof facts);
}

static bool is_current(const Survey *survey, const tl_scene *scene, const tli_node *owner) {
    const tl_assets *assets = tl_get_resource(scene->world, tl_assets);
    TLI_EACH(const tli_sighting, seen, &survey->sketch.watched)
        if (tl_asset_version(assets, seen->asset) != seen->version) return false;
    return survey->owner.id == tli_node_handle(scene, owner).id && survey->edits == scene->edits;
}

static bool take_survey(Survey *survey, tl_scene *scene, const tli_node *owner) {
    forget(survey);
    tl_emitter out = {.projector = &scene->projector, .node = owner, .sketch = &survey->sketch};
    tli_projector_begin(&scene->projector);
    tli_emit_node(&out, owner, &survey->marks);
    tli_projector_end(&scene->projector);
    if (out.failed) return false;
    for (const tli_node *node = owner; (node = tli_next_part(scene, owner, node));) {
        const tli_part *part = node->state.value;
        uint64_t key = key_of(tli_node_linked(scene, node->parent), &part->selector);
        if (!tli_map_put(&survey->parts, key, tli_node_handle(scene, node).id)) return false;
    }
    survey->owner = tli_node_handle(scene, owner);
    survey->edits = scene->edits;
    return true;
}

static Survey *survey_of(tl_scene *scene, const tli_node *owner) {
    static const tli_extension EXTENSION = {sizeof(Survey), forget, forget_each_tick, .clear = forget};
    Survey *survey = tli_scene_extension(scene, &EXTENSION);
    return survey && (is_current(survey, scene, owner) || take_survey(survey, scene, owner)) ? survey : NULL;
}

// ---- Searching ----

enum { MAX_PART_DEPTH = 16 };

typedef struct {
    const char *call;
    tl_scene *scene;
    const tli_node *node; // in which to search
    tli_selector selector;
    Survey *survey;
    tli_selection outer, found; // `outer` is the node's own, if that is a part
} Search;

static bool select_in(const Search *search, const tli_node *node, const tli_selector *selector,
                      tli_selection *outer, tli_selection *found) {
    const Survey *survey = search->survey;
    if (node->is_part) {
        tli_selection further = {0};
        const tli_part *part = node->state.value;
        bool has_memory =
            select_in(search, tli_node_linked(search->scene, node->parent), &part->selector, &further, outer);
        tli_array_free(&further.ranges);
        if (!has_memory) return false;
    }
    return tli_select(selector, &survey->marks, survey->sketch.count, node->is_part ? &outer->ranges : NULL,
                      found);
}

static bool check_search(const Search *search) {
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

static bool begin_search(Search *search, tl_drawable drawable) {
    tl_scene *scene = search->scene;
    search->node = tli_node_to_change(scene, drawable, search->call);
    if (!search->node || !check_search(search)) return false;
    search->survey = survey_of(scene, tli_node_owner(scene, search->node));
    return search->survey &&
           (tli_require_loaded(scene, &search->survey->sketch, search->call) || scene->awaits_files) &&
           select_in(search, search->node, &search->selector, &search->outer, &search->found);
}

static void end_search(Search *search) {
    tli_array_free(&search->outer.ranges);
    tli_array_free(&search->found.ranges);
}

// ---- Saying what is there ----

enum { LIST_SIZE = 240 };

typedef struct {
    char text[LIST_SIZE + sizeof "..."];
    size_t size;
} List;

static bool is_in_search(const Search *search, tli_range range) {
    TLI_EACH(const tli_range, outer, &search->outer.ranges)
        if (range.first >= outer->first && range.first < outer->end) return true;
    return !search->node->is_part;
}

static void list_labels(List *list, const Search *search, const tli_labels *labels, char separator) {
    TLI_EACH(const tli_label, label, labels) {
        const char *text = search->survey->marks.text.items + label->start;
        if (list->size >= LIST_SIZE) return;
        if (*text == ' ' || label->next_alike || !is_in_search(search, label->range)) continue;
        if (list->size && separator != ' ') list->text[list->size++] = separator;
        if (list->size && list->size < LIST_SIZE) list->text[list->size++] = ' ';
        size_t room = LIST_SIZE - list->size;
        size_t size = tli_utf8_valid_length(text, label->size < room ? label->size : room);
        memcpy(list->text + list->size, text, size);
        list->size += size;
        if (size == label->size && list->size < LIST_SIZE) continue;
        memcpy(list->text + list->size, "...", sizeof "...");
        list->size = LIST_SIZE;
    }
}

static void report_missing(const Search *search) {
    static const char *const UNITS[TLI_UNITS] = {"letter", "word", "line", "row", "cell"};
    const tli_selector *selector = &search->selector;
    const tli_marks *marks = &search->survey->marks;
    tli_node_name name = tli_name_node(search->node);
    size_t choices = search->found.choices;
    if (selector->type == TLI_ONE_CELL) {
        tl_fail(TL_ERROR_ARGUMENT, "%s: %s has %zu row(s), and %zu cell(s) in row %zu; both count from 0",
                search->call, name.text, marks->first_cells.count, choices, selector->row);
    } else if (!selector->name) {
        tl_fail(TL_ERROR_ARGUMENT, "%s: %s has %zu %s(s), counted from 0, and so no number %zu", search->call,
                name.text, choices, UNITS[selector->unit], selector->index);
    } else if (choices) {
        tl_fail(TL_ERROR_ARGUMENT, "%s: %s has \"%.60s\" %zu time(s), counted from 0, and so no number %zu",
                search->call, name.text, selector->name, choices, selector->index);
    } else {
        List list = {0};
        list_labels(&list, search, &marks->names, ',');
        list_labels(&list, search, &marks->tokens, ' ');
        tl_fail(TL_ERROR_ARGUMENT, "%s: %s has no \"%.60s\"; it has %s", search->call, name.text,
                selector->name, list.size ? list.text : "no parts");
    }
}

// ---- The drawables ----

static bool list_start(Survey *survey, tl_drawable part, const tli_ranges *ranges) {
    if (!ranges->count || ranges->items[0].first >= survey->first_starts.count) return true;
    uint32_t *first = &survey->first_starts.items[ranges->items[0].first];
    if (!tli_array_push(&survey->starts, (Start){part, *first})) return false;
    *first = (uint32_t)survey->starts.count;
    return true;
}

static tl_drawable add_part(const Search *search) {
    tl_scene *scene = search->scene;
    Survey *survey = search->survey;
    uint64_t key = key_of(search->node, &search->selector);
    const uint64_t *known = tli_map_find(&survey->parts, key);
    if (known && tl_scene_has(scene, (tl_drawable){*known})) return (tl_drawable){*known};
    if (!tli_map_reserve(&survey->parts, survey->parts.count + 1) ||
        !tli_array_reserve(&survey->starts, survey->starts.count + 1))
        return (tl_drawable){0};

    tl_drawable parent = tli_node_handle(scene, search->node);
    tl_vec3 home = tli_sub(tli_ranges_center(&search->found.ranges, &survey->sketch),
                           tli_ranges_center(&search->outer.ranges, &survey->sketch));
    tl_drawable part = tl_scene_add_raw(scene, &PART, &(tli_part){search->selector, home});
    if (!part.id) return part;
    tl_set_parent(scene, part, parent);
    tl_set_position(scene, part, home);
    tli_node_find(scene, part)->is_part = true;
    tli_node_find(scene, survey->owner)->has_parts = true;
    tli_scene_use_parts(scene);
    (void)tli_map_put(&survey->parts, key, part.id);
    (void)list_start(survey, part, &search->found.ranges);
    return part;
}

// While a lesson waits for its files, it gets what it asks for, and is then run again.
static tl_drawable find_part(const char *call, tl_scene *scene, tl_drawable drawable, tli_selector selector) {
    Search search = {call, scene, .selector = selector};
    tl_drawable part = {0};
    if (begin_search(&search, drawable)) {
        if (search.found.ranges.count || scene->awaits_files || selector.type == TLI_UNTYPED)
            part = add_part(&search);
        else if (selector.type != TLI_NO_LETTER) report_missing(&search);
    }
    end_search(&search);
    return part;
}

tl_drawable tl_part(tl_scene *scene, tl_drawable drawable, const char *name) {
    return find_part(__func__, scene, drawable, (tli_selector){TLI_EVERY_OCCURRENCE, .name = name});
}

tl_drawable tl_part_nth(tl_scene *scene, tl_drawable drawable, const char *name, size_t occurrence) {
    return find_part(__func__, scene, drawable,
                     (tli_selector){TLI_ONE_OCCURRENCE, .name = name, .index = occurrence});
}

tl_drawable tl_part_at(tl_scene *scene, tl_drawable drawable, tl_unit unit, size_t index) {
    return find_part(__func__, scene, drawable, (tli_selector){TLI_ONE_UNIT, unit, .index = index});
}

tl_drawable tl_part_cell(tl_scene *scene, tl_drawable drawable, size_t row, size_t column) {
    return find_part(__func__, scene, drawable, (tli_selector){TLI_ONE_CELL, .index = column, .row = row});
}

tl_drawable tli_part_beside_letters(tl_scene *scene, tl_drawable drawable, const char *call) {
    return find_part(call, scene, drawable, (tli_selector){.type = TLI_NO_LETTER});
}

tl_drawable tli_part_last_letters(tl_scene *scene, tl_drawable drawable, size_t first, const char *call) {
    return find_part(call, scene, drawable, (tli_selector){TLI_LAST_UNITS, TL_UNIT_LETTER, .index = first});
}

tl_drawable tli_part_untyped(tl_scene *scene, tl_drawable drawable, const char *call) {
    tl_drawable part =
        find_part(call, scene, drawable, (tli_selector){TLI_UNTYPED, TL_UNIT_LETTER, .typed = 1});
    if (part.id) tl_set_visible(scene, part, false);
    return part;
}

// ---- Parts within a part ----

static bool select_part(Search *search, tl_drawable part) {
    const tli_node *node = tli_node_find(search->scene, part);
    search->selector = ((const tli_part *)node->state.value)->selector;
    return begin_search(search, tl_get_parent(search->scene, part));
}

static bool holds(const tli_ranges *outer, const tli_ranges *inner) {
    size_t at = 0;
    TLI_EACH(const tli_range, range, inner) {
        while (at < outer->count && outer->items[at].end < range->end) at++;
        if (at == outer->count || outer->items[at].first > range->first) return false;
    }
    return true;
}

static bool list_starts(Survey *survey, Search *each) {
    if (survey->first_starts.count) return true;
    bool is_listed = tli_array_extend(&survey->first_starts, survey->sketch.count);
    for (tl_drawable at = survey->owner;
         is_listed && (at = tli_scene_next_part(each->scene, survey->owner, at)).id;)
        is_listed = select_part(each, at) && list_start(survey, at, &each->found.ranges);
    if (!is_listed) tli_array_free(&survey->first_starts);
    return is_listed;
}

static bool find_parts_within(const Search *outer, Search *inner, tli_drawables *found) {
    const Survey *survey = outer->survey;
    TLI_EACH(const tli_range, range, &outer->found.ranges)
        for (uint32_t i = range->first; i < range->end; i++)
            for (uint32_t link = survey->first_starts.items[i]; link;
                 link = survey->starts.items[link - 1].next) {
                tl_drawable part = survey->starts.items[link - 1].part;
                if (!tl_scene_has(outer->scene, part)) continue;
                if (!select_part(inner, part) ||
                    (holds(&outer->found.ranges, &inner->found.ranges) && !tli_array_push(found, part)))
                    return false;
            }
    return true;
}

bool tli_list_parts_within(tl_scene *scene, tl_drawable part, const char *call, tli_drawables *found) {
    Search outer = {call, .scene = scene}, inner = outer;
    bool is_listed = select_part(&outer, part) && list_starts(outer.survey, &inner) &&
                     find_parts_within(&outer, &inner, found);
    end_search(&outer);
    end_search(&inner);
    return is_listed;
}

bool tli_part_count(tl_scene *scene, tl_drawable drawable, tl_unit unit, const char *call, size_t *count) {
    Search search = {call, scene, .selector = {.type = TLI_ONE_UNIT, .unit = unit}};
    bool is_counted = begin_search(&search, drawable);
    *count = is_counted ? search.found.choices : 0;
    end_search(&search);
    return is_counted;
}

size_t tl_part_count(tl_scene *scene, tl_drawable drawable, tl_unit unit) {
    size_t count;
    tli_part_count(scene, drawable, unit, __func__, &count);
    return count;
}
