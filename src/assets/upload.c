// Running uploads, and the calls that they make.
#include "assets/store.h"

#include "base/hook.h"
#include "base/text.h"

#include <string.h>

// In rising order of weight: the heaviest that an upload meets decides what becomes of it.
typedef enum { UNHINDERED, WAITING, UNFINISHED, INPUT_FAILED, FAILED } hindrance;

typedef struct {
    tl_upload upload; // first, since the type's calls pass it back
    uint64_t number;
    tli_entry *entry;
    tli_version *version;
    tli_need *earlier; // what the last attempt asked for
    hindrance hindrance;
    size_t cause;
    tli_text reason;
} attempt;

// Whether this is the heaviest hindrance so far, in which case the caller gives the reason.
static bool hinder(attempt *attempt, hindrance hindrance) {
    if (hindrance <= attempt->hindrance) return false;
    attempt->hindrance = hindrance;
    attempt->reason.length = 0;
    return true;
}

// Follows a tl_fail.
static void *give_up(attempt *attempt) {
    if (hinder(attempt, FAILED)) tli_text_add(&attempt->reason, "%s", tl_last_error().message);
    return NULL;
}

static void add_subject(tli_text *text, const char *before, tli_subject subject) {
    tli_text_add(text, "%s%s", before, subject.kind);
    if (subject.name) tli_text_add(text, " \"%.200s\"", subject.name);
}

void *tl_upload_resource_raw(tl_upload *upload, tl_type *resource) {
    attempt *self = (attempt *)upload;
    if (!self || !resource) return NULL;
    tli_resource_signal *signal = tli_resource_signal_get(upload->assets, resource);
    tli_need *need = signal ? tli_need_add(self->entry, &signal->needs, "") : NULL;
    if (!need) return give_up(self);
    need->resource = true;
    void *value = tl_world_get_resource(upload->assets->world, resource);
    if (value) return value;
    signal->missing = true;
    if (hinder(self, WAITING)) tli_text_add(&self->reason, "waiting for the resource %s", resource->name);
    return NULL;
}

// The input's own failure was logged, so this one is only recorded. It quotes the first of the chain.
static void fail_with(attempt *attempt, const tli_entry *input) {
    if (!hinder(attempt, INPUT_FAILED)) return;
    add_subject(&attempt->reason, "", tli_entry_subject(attempt->entry));
    add_subject(&attempt->reason, ": it needs ", tli_entry_subject(input));
    tli_text_add(&attempt->reason, ", which failed: ");
    attempt->cause = attempt->reason.length;
    tli_text_add(&attempt->reason, "%s",
                 tl_asset_reason(attempt->upload.assets, input->asset) + input->cause);
}

// A need that the last attempt had is known to be safe, which spares each reload the search.
static bool would_make_cycle(const attempt *attempt, const tli_entry *input) {
    if (!input->needs) return input == attempt->entry;
    if (input->needed_in == attempt->number) return false;
    return tli_entry_feeds(attempt->upload.assets, attempt->entry, input);
}

static void mark_earlier_inputs(const attempt *attempt) {
    for (const tli_need *need = attempt->earlier; need; need = need->next) {
        tli_entry *input = tli_entry_find(attempt->upload.assets, NULL, need->input);
        if (input) input->needed_in = attempt->number;
    }
}

const void *tl_upload_asset_raw(tl_upload *upload, const char *type, tl_asset asset) {
    attempt *self = (attempt *)upload;
    if (!self || !type) return NULL;
    tli_entry *input = tli_entry_find(upload->assets, type, asset);
    if (!input) {
        if (!asset.id && self->hindrance) return NULL; // what tl_upload_find gave while it waits
        if (self->entry->expendable) {
            if (hinder(self, INPUT_FAILED)) tli_text_add(&self->reason, "an asset that it needs was removed");
            return NULL;
        }
        tl_fail(TL_ERROR_STALE, "it needs a %s that was removed, or whose handle is zero",
                tli_subject_of(type, NULL).kind);
        return give_up(self);
    }
    if (would_make_cycle(self, input)) {
        tl_fail(TL_ERROR_CONFLICT, "it and \"%s\" need each other; break the cycle and reload it",
                tl_asset_name(upload->assets, asset));
        return give_up(self);
    }
    tli_need *need = tli_need_add(self->entry, &input->needs_it, "");
    if (!need) return give_up(self);
    need->input = asset;
    if (input->version && !input->queued)
        return tli_version_add_input(self->version, input->version) ? input->version->value : give_up(self);
    if (input->state == TL_ASSET_FAILED) fail_with(self, input);
    else if (hinder(self, WAITING)) add_subject(&self->reason, "waiting for ", tli_entry_subject(input));
    return NULL;
}

tl_asset tl_upload_find_raw(tl_upload *upload, const char *type, const char *name) {
    attempt *self = (attempt *)upload;
    if (!self || !type || !name) return (tl_asset){0};
    tli_kind *kind = tli_kind_get(upload->assets, type);
    tli_name *wanted = kind ? tli_name_get(kind, name) : NULL;
    tli_need *need = wanted ? tli_need_add(self->entry, &wanted->needs, "") : NULL;
    if (!need) {
        if (wanted) tli_name_free_if_unused(wanted);
        give_up(self);
        return (tl_asset){0};
    }
    need->name = wanted;
    if (wanted->entry) return wanted->entry->asset;
    if (hinder(self, WAITING)) {
        add_subject(&self->reason, "waiting for ", tli_subject_of(type, name));
        tli_text_add(&self->reason, " to be added");
    }
    return (tl_asset){0};
}

bool tl_upload_file(tl_upload *upload, const char *path, size_t max_size, tl_bytes *contents) {
    attempt *self = (attempt *)upload;
    if (!self || !path || !contents)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "tl_upload_file needs an upload, a path and a place for the contents");
    if (self->hindrance == FAILED) return false;
    const tli_need *need = tli_file_need(upload->assets, self->entry, self->earlier, path, max_size);
    const char *why = NULL;
    tli_load_state state = need ? tli_load_poll(need->load, contents, &why) : TLI_LOAD_FAILED;
    if (state == TLI_LOAD_PENDING && hinder(self, WAITING))
        tli_text_add(&self->reason, "waiting for the file '%s'", path);
    if (why) tl_fail(TL_ERROR_IO, "cannot read '%s': %s", path, why);
    if (state == TLI_LOAD_FAILED) give_up(self);
    return state == TLI_LOAD_DONE;
}

bool tl_upload_later(tl_upload *upload, const char *waiting_for) {
    attempt *self = (attempt *)upload;
    if (!self) return false;
    self->version->made = true;
    if (hinder(self, UNFINISHED))
        tli_text_add(&self->reason, "waiting for %s", waiting_for ? waiting_for : "work");
    return false;
}

static void end_strict_run(tl_assets *assets) {
    const tl_settings *settings = tl_get_resource(assets->world, tl_settings);
    if (settings && settings->headless && !settings->handle_errors) tl_app_fail(assets->app);
}

void tli_entry_fail(tl_assets *assets, tli_entry *entry) {
    tli_entry_set_state(assets, entry, TL_ASSET_FAILED, tl_last_error().message);
    end_strict_run(assets);
}

// Calls the type's upload, and returns whether it made the value.
static bool call_upload(attempt *attempt) {
    tli_entry *entry = attempt->entry;
    uint64_t failures = tli_failure_count();
    tl_app_begin_callback(attempt->upload.assets->app);
    bool is_made =
        TLI_HOOK(&entry->kind->type, upload)(&attempt->upload, entry->kept.source, attempt->version->value);
    tl_app_end_callback(attempt->upload.assets->app);
    if (is_made) return true;
    bool failed = tli_failure_count() != failures;
    if (!failed && attempt->hindrance) return false;
    if (!failed) tl_fail(TL_ERROR_STATE, "its upload returned false and gave no reason; return tl_fail(...)");
    give_up(attempt);
    return false;
}

// Whether the value was made from an asset that has since been removed, or lost its own value.
static bool is_orphan(const tl_assets *assets, const tli_version *version) {
    TLI_EACH(tli_version *, input, &version->inputs)
        if (!tl_asset_version(assets, (*input)->asset)) return true;
    return false;
}

// Wakes those who have something to learn from an attempt that changed no value.
static void wake_the_waiting(tl_assets *assets, const tli_entry *entry) {
    bool settled = entry->state == TL_ASSET_FAILED;
    for (tli_link *link = entry->needs_it.next; link != &entry->needs_it; link = link->next) {
        tli_entry *user = ((tli_need *)link)->entry;
        if (user->state == TL_ASSET_READY || user->draft) continue;
        if (settled || (user->state == TL_ASSET_PENDING) == (entry->version != NULL))
            tli_entry_wake(assets, user);
    }
}

static void succeed(tl_assets *assets, attempt *attempt) {
    tli_entry *entry = attempt->entry;
    tli_version_release(assets, &entry->version);
    entry->version = attempt->version;
    entry->version->made = true;
    entry->version->number = ++assets->versions;
    tli_files_close(assets, entry);
    if (!entry->queued) tli_entry_set_state(assets, entry, TL_ASSET_READY, NULL);
    tli_source_release(entry);
    tli_signal_wake(assets, &entry->needs_it);
}

static void fall_short(tl_assets *assets, attempt *attempt) {
    tli_entry *entry = attempt->entry;
    if (attempt->hindrance == UNFINISHED && !entry->queued) {
        entry->draft = attempt->version;
        tli_link_join(&entry->turn, &assets->unfinished);
    } else {
        tli_version_release(assets, &attempt->version);
    }
    if (entry->queued) return;

    bool failed = attempt->hindrance >= INPUT_FAILED;
    tli_entry_set_state(assets, entry, failed ? TL_ASSET_FAILED : TL_ASSET_PENDING, attempt->reason.chars);
    if (entry->reason) entry->cause = attempt->cause;
    if (failed) tli_files_close(assets, entry);
    if (attempt->hindrance == FAILED) end_strict_run(assets);
    if (entry->version && is_orphan(assets, entry->version)) {
        tli_version_release(assets, &entry->version);
        tli_signal_wake(assets, &entry->needs_it);
    } else {
        wake_the_waiting(assets, entry);
    }
}

static void upload_entry(tl_assets *assets, tli_entry *entry) {
    tli_subject outer = tl__set_subject(tli_entry_subject(entry));
    attempt attempt = {
        .upload = {assets, entry->asset, tl_asset_name(assets, entry->asset)},
        .number = ++assets->attempts,
        .entry = entry,
        .version = entry->draft ? entry->draft : tli_version_new(entry),
        .earlier = entry->needs,
    };
    tli_link_leave(&entry->turn);
    entry->queued = false;
    entry->draft = NULL;
    entry->needs = NULL;
    mark_earlier_inputs(&attempt);

    assets->uploading = entry;
    if (!attempt.version) give_up(&attempt);
    bool made = attempt.version && call_upload(&attempt);
    assets->uploading = NULL;
    tl__set_subject(outer);

    tli_needs_free(attempt.earlier);
    if (made) succeed(assets, &attempt);
    else fall_short(assets, &attempt);
    tli_versions_drop_dead(assets);
}

void tl_assets_upload(tl_assets *assets) {
    if (!assets || assets->busy) return;
    assets->busy = true;
    tli_resources_poll(assets);
    tli_files_poll(assets);
    while (!tli_link_alone(&assets->unfinished)) tli_link_join(assets->unfinished.next, &assets->queue);
    tli_versions_drop_dead(assets);
    while (!tli_link_alone(&assets->queue)) upload_entry(assets, (tli_entry *)assets->queue.next);
    assets->busy = false;
}
