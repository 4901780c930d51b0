// The store's parts. An asset is an entry. Each upload leaves the entry a list of needs, and each need
// listens to a signal; an entry costs nothing until one of those wakes it into the queue.
#pragma once

#include "assets/load.h"
#include "base/array.h"
#include "base/keeper.h"
#include "base/log.h"
#include "base/map.h"
#include "base/slots.h"

#include <talus/asset_type.h>

typedef struct tli_entry tli_entry;

// A link in a ring, or the ring's head. A lone link points at itself.
typedef struct tli_link {
    struct tli_link *previous, *next;
} tli_link;

static inline void tli_link_init(tli_link *link) { link->previous = link->next = link; }
static inline bool tli_link_alone(const tli_link *link) { return link->next == link; }

static inline void tli_link_leave(tli_link *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    tli_link_init(link);
}

// Moves a link to the end of a ring.
static inline void tli_link_join(tli_link *link, tli_link *head) {
    tli_link_leave(link);
    *link = (tli_link){head->previous, head};
    head->previous = head->previous->next = link;
}

typedef struct {
    tl_asset_type type;
    tli_map names; // to tli_name
} tli_kind;

// A name that an asset has, or that an upload waits for.
typedef struct {
    tli_link needs;
    tli_kind *kind;
    tli_entry *entry; // NULL while no asset has it
    char text[];
} tli_name;

typedef struct {
    tli_link needs;
    tl_type *type;
    bool missing; // an upload found none
} tli_resource_signal;

// One thing that an upload asked for.
typedef struct tli_need {
    tli_link link; // first; in the ring of the signal that it listens to
    struct tli_need *next;
    tli_entry *entry;
    bool resource;
    tl_asset input;               // for an asset
    tli_name *name;               // for a name
    tli_load *load;               // for a file, until the upload is done with it
    uint64_t stamp, latest_stamp; // of the file as it was read, and as it was last seen
    char path[];                  // empty but for a file
} tli_need;

// One value. It holds on to the values that it was made from, so their pointers stay good.
typedef struct tli_version {
    size_t references;
    uint64_t number;
    tli_kind *kind;
    tl_asset asset;
    TLI_ARRAY(struct tli_version *) inputs;
    bool made; // the type's drop must run
    struct tli_version *next_dead;
    max_align_t value[];
} tli_version;

typedef struct {
    void *source; // NULL once released
    tl_keeper keeper;
} tli_kept;

struct tli_entry {
    tli_link turn; // first; in the store's queue, its unfinished ring, or neither
    tli_link needs_it;
    tli_need *needs;
    tl_asset asset;
    tli_kind *kind;
    tli_name *name;
    tli_kept kept;
    tli_version *version, *draft; // the last good value, and one that tl_upload_later left unfinished
    tl_asset_state state;
    char *reason;
    size_t cause;       // where in a failure's reason the first failure of the chain starts
    uint64_t needed_in; // the latest attempt that is of an entry which already needed this one
    uint64_t visit;     // these two serve the search for cycles
    tli_entry *next_to_visit;
    bool queued, release, expendable;
};

struct tl_assets {
    tl_app *app;
    tl_world *world;
    tli_slots entries; // of tli_entry *
    TLI_ARRAY(tli_kind *) kinds;
    TLI_ARRAY(tli_resource_signal *) resources;
    size_t counts[TL_ASSET_FAILED + 1];
    tli_link queue, unfinished; // of entries
    tli_link loading, watched;  // of needs for files
    TLI_ARRAY(char *) program_files;
    tli_map program_file_indices; // by the name that ends each path
    tli_entry *uploading;
    tli_version *dead;
    uint64_t versions, visits, attempts;
    double next_watch;
    bool hot_reload, busy, dropping;
};

// ---- store.c ----

// NULL for a stale handle, or if `type` is given and is not the asset's.
tli_entry *tli_entry_find(const tl_assets *assets, const char *type, tl_asset asset);

// How messages refer to an asset of this type: "texture" for "tl_texture".
tli_subject tli_subject_of(const char *type, const char *name);
tli_subject tli_entry_subject(const tli_entry *entry);

// `reason` is copied, and may be NULL.
void tli_entry_set_state(tl_assets *assets, tli_entry *entry, tl_asset_state state, const char *reason);

// Queues the entry for upload, if it still has a source.
void tli_entry_wake(tl_assets *assets, tli_entry *entry);

// ---- source.c ----

bool tli_source_keep(tl_assets *assets, tli_kept *kept, const tl_asset_type *type, const char *name,
                     const void *source);
void tli_source_free(tli_kept *kept);

// Frees the source if that was asked for and nothing will need it again.
void tli_source_release(tli_entry *entry);

// ---- needs.c ----

// The kind with this name, which is made without its functions if there is none yet.
tli_kind *tli_kind_get(tl_assets *assets, const char *type);
tli_kind *tli_kind_find(const tl_assets *assets, const char *type);

tli_name *tli_name_find(const tli_kind *kind, const char *text);
tli_name *tli_name_get(tli_kind *kind, const char *text);
void tli_name_free_if_unused(tli_name *name);

tli_need *tli_need_add(tli_entry *entry, tli_link *signal, const char *path);
void tli_needs_free(tli_need *needs);
void tli_signal_wake(tl_assets *assets, const tli_link *signal);

// Whether `other` is `entry`, or is made from it through any number of assets.
bool tli_entry_feeds(tl_assets *assets, tli_entry *entry, const tli_entry *other);

tli_resource_signal *tli_resource_signal_get(tl_assets *assets, tl_type *type);

// Wakes those whose resource has arrived.
void tli_resources_poll(tl_assets *assets);

// ---- version.c ----

tli_version *tli_version_new(const tli_entry *entry);
bool tli_version_add_input(tli_version *version, tli_version *input);

// Lets go of `*version`, if there is one. Values are dropped by tli_versions_drop_dead and nowhere else,
// since a type's drop may call back into the store.
void tli_version_release(tl_assets *assets, tli_version **version);
void tli_versions_drop_dead(tl_assets *assets);

// ---- upload.c ----

// Fails the entry with the last error, and ends a headless run that does not handle failures.
void tli_entry_fail(tl_assets *assets, tli_entry *entry);

// ---- files.c ----

// Adds a need for a file, with the load that `earlier` needs have for it or a new one.
tli_need *tli_file_need(tl_assets *assets, tli_entry *entry, tli_need *earlier, const char *path,
                        size_t max_size);

// Frees the contents of the entry's files.
void tli_files_close(tl_assets *assets, tli_entry *entry);

// Wakes those whose file has arrived.
void tli_files_poll(tl_assets *assets);

// Wakes those whose file has changed.
void tli_files_watch(tl_assets *assets);
