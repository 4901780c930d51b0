/// Saving a world as JSON, and loading it. This is the library talus::save.
///
///     TL_TYPE(Health, TL_FIELDS(Health, points));
///
///     tl_world_save(world, "slot1.json", &(tl_save_desc){.resources = {TL_TYPE_OF(Score)}});
///     tl_world_load(world, "slot1.json", NULL);
///
/// A save holds the entities, with their tags and their components that have TL_FIELDS, and the resources
/// that you choose. Assets go by name. In a browser a path names an entry of the site's `localStorage`.
#pragma once

#include <talus/assets.h>
#include <talus/world.h>

TL_BEGIN_DECLS

/// The most resources in one save.
#define TL_MAX_SAVED_RESOURCES 32

/// The most bytes in one save.
#define TL_MAX_SAVE_SIZE (1 << 30)

typedef struct tl_save_desc {
    /// The resources to save. The default is none.
    tl_type *resources[TL_MAX_SAVED_RESOURCES];
    /// Save only the descendants of this entity. The default is every entity.
    tl_entity parent;
    /// Leave out a component that cannot be saved, with a warning that names it, rather than fail.
    bool skip_unsaveable;
    /// The store that the handles belong to. The default is the world's own.
    const tl_assets *assets;
} tl_save_desc;

typedef struct tl_load_desc {
    /// The loaded entities that have no parent become children of this one.
    tl_entity parent;
    /// Leave out a type that this program lacks, with a warning that names it, rather than fail.
    bool skip_unknown;
    /// The store to find assets in. The default is the world's own.
    const tl_assets *assets;
    /// Once the save is in, despawn what was there before: the descendants of `parent`, or else every entity.
    bool replace;
} tl_load_desc;

/// Writes a save. If that fails, an earlier file is left as it was.
TL_API bool tl_world_save(const tl_world *world, const char *path, const tl_save_desc *desc);

/// Adds a save's entities to the world under new ids, and inserts its resources: all of them, or none.
/// A field that the save lacks is zero. One that the type has lost is left out, with a warning.
TL_API bool tl_world_load(tl_world *world, const char *path, const tl_load_desc *desc);

/// Whether there is something at `path` to load, as for a menu's "Continue".
TL_API bool tl_save_exists(const char *path);

/// A save as text to tl_free, or NULL. Unless it is NULL, `*size` gets its length without the closing zero.
TL_API char *tl_world_save_text(const tl_world *world, size_t *size, const tl_save_desc *desc);

/// Loads a save from memory. The text needs no closing zero.
TL_API bool tl_world_load_text(tl_world *world, const char *text, size_t size, const tl_load_desc *desc);

TL_END_DECLS
