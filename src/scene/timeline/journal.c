#include "scene/timeline/journal.h"

#include "scene/model/model.h"

static bool holds_state(const tli_journal_entry *entry) {
    return entry->target.drawable.id && entry->target.write == TLI_WROTE_STATE;
}

static void note(void *watcher, tl_scene *scene, tli_write_site target) {
    tli_journal *journal = watcher;
    tli_journal_entry entry = {.target = target};
    const tli_node *node = tli_node_find(scene, target.drawable);
    if (!tli_array_reserve(&journal->entries, journal->entries.count + 1)) return;
    if (!node) {
        entry.camera = scene->camera;
        entry.light = scene->light;
    } else if (holds_state(&entry)) {
        tli_scene_lock(scene);
        bool is_copied = tli_state_init(&entry.state, node->kind, node->state.value);
        tli_scene_unlock(scene);
        if (!is_copied) return;
    } else {
        tli_get_props(scene, target.drawable, &entry.props);
    }
    journal->entries.items[journal->entries.count++] = entry;
}

void tli_journal_watch(tli_journal *journal, tl_scene *scene) {
    journal->watches++;
    scene->before_write = note;
    scene->watcher = journal;
}

void tli_journal_unwatch(tli_journal *journal, tl_scene *scene) {
    if (--journal->watches == 0) scene->before_write = NULL;
}

static void restore_prop(tl_scene *scene, tli_write_site target, const tli_props *old) {
    tli_props props;
    tli_get_props(scene, target.drawable, &props);
    if (target.write == TLI_WROTE_POSITION) props.position = old->position;
    if (target.write == TLI_WROTE_ROTATION) props.rotation = old->rotation;
    if (target.write == TLI_WROTE_SCALE) props.scale = old->scale;
    if (target.write == TLI_WROTE_OPACITY) props.opacity = old->opacity;
    if (target.write == TLI_WROTE_VISIBLE) props.visible = old->visible;
    if (target.write == TLI_WROTE_VISIBLE) props.presence = old->presence;
    tli_announce_write(scene, target);
    tli_set_props(scene, target.drawable, &props);
}

// By value, since its own write may move the entries.
static void restore(tl_scene *scene, tli_journal_entry entry) {
    tli_write_site target = entry.target;
    const tl_kind *kind = tli_scene_kind(scene, target.drawable);
    if (!target.drawable.id) {
        tli_scene_set_light(scene, entry.light);
        scene->camera = entry.camera;
    } else if (kind && holds_state(&entry)) {
        tl_scene_edit_raw(scene, target.drawable, kind, target.offset,
                          (char *)entry.state.value + target.offset, target.size);
    } else if (kind) {
        restore_prop(scene, target, &entry.props);
    }
}

void tli_journal_roll_back(tli_journal *journal, tl_scene *scene, size_t count) {
    scene->before_write = NULL;
    while (journal->entries.count > count) {
        tli_journal_entry *entry = &journal->entries.items[--journal->entries.count];
        restore(scene, *entry);
        if (holds_state(entry)) tli_state_release(&entry->state);
    }
    if (journal->watches) scene->before_write = note;
}

void tli_journal_revert(tli_journal *journal, tl_scene *scene, size_t count) {
    while (count) restore(scene, journal->entries.items[--count]);
}

void tli_journal_release(tli_journal *journal) {
    TLI_EACH(tli_journal_entry, entry, &journal->entries)
        if (holds_state(entry)) tli_state_release(&entry->state);
    tli_array_free(&journal->entries);
}
