/// Assets: things made from a description, such as a texture from a file. The `tl_assets` resource
/// holds each asset's source (its descriptor) and its value (what the upload made of it). Uploads run
/// in TL_ASSET_SYNC, and again whenever a file, asset or resource that they asked for changes.
///
/// A typed handle (`tl_mesh`) wraps a `tl_asset`: pass `mesh.asset` where the type does not matter.
/// Plain functions name a type by its handle's name ("tl_mesh"); the macros write that for you.
#pragma once

#include <talus/app.h>
#include <talus/base.h>

TL_BEGIN_DECLS

/// The store of all assets: a resource, added by `tl_assets_plugin`.
typedef struct tl_assets tl_assets;
TL_OPAQUE_TYPE(tl_assets);

/// An asset of any type. Zero is no asset.
typedef struct {
    uint64_t id;
} tl_asset;

/// How an asset's newest source fared. While a later upload is pending or has failed, the last good
/// value stays in use.
typedef enum {
    TL_ASSET_NONE, ///< A zero or stale handle.
    TL_ASSET_PENDING,
    TL_ASSET_READY,
    TL_ASSET_FAILED,
} tl_asset_state;

typedef struct {
    bool no_hot_reload; ///< Do not watch files for changes. Headless apps never do.
} tl_assets_desc;

/// Adds `tl_assets` and its upload system, "tl_assets_sync". The graphics plugin adds it for you.
TL_API void tl_assets_plugin(tl_app *app, const tl_assets_desc *desc);

/// Runs the uploads that are due now, without waiting for TL_ASSET_SYNC.
TL_API void tl_assets_upload(tl_assets *assets);

/// How many assets are in a state, for a loading screen.
TL_API size_t tl_assets_count(const tl_assets *assets, tl_asset_state state);

/// The path of a file that ships beside the program, such as "assets/hero.png", whatever the working
/// directory is. In a browser that is beside the page. It lives as long as the app; NULL on failure.
TL_API const char *tl_program_file(tl_assets *assets, const char *name);

// ---- Any asset ----

TL_API tl_asset_state tl_asset_state_of(const tl_assets *assets, tl_asset asset);

/// What a pending asset waits for, or why it failed; otherwise NULL. Lives until the store next changes.
TL_API const char *tl_asset_reason(const tl_assets *assets, tl_asset asset);

/// The name it was added with, "" if it has none, or NULL for a stale handle. Lives as long as the asset.
TL_API const char *tl_asset_name(const tl_assets *assets, tl_asset asset);

/// The name of its type, such as "tl_mesh", or NULL for a stale handle. Lives as long as the app.
TL_API const char *tl_asset_type_name(const tl_assets *assets, tl_asset asset);

/// A number that no other value in the store has or had, so it changes with each upload that succeeds.
/// Zero while the asset has no value.
TL_API uint64_t tl_asset_version(const tl_assets *assets, tl_asset asset);

/// Uploads the asset again from its source and files.
TL_API bool tl_asset_reload(tl_assets *assets, tl_asset asset);

/// Fails an asset whose value turned out to be unusable after its upload, and drops that value.
TL_API bool tl_asset_fail(tl_assets *assets, tl_asset asset, const char *reason);

/// Frees the source's vertices, texels or other data as soon as they are uploaded; `tl_asset_source`
/// then gives NULL. An asset made from files or other assets keeps its source, to follow their changes.
TL_API bool tl_asset_release_cpu_data(tl_assets *assets, tl_asset asset);

/// For an asset that only serves others, as a cache does: if one that it needs is removed, it fails without
/// an error, and a headless run goes on.
TL_API bool tl_asset_set_expendable(tl_assets *assets, tl_asset asset);

/// Removes an asset; those that still need it fail. False, and no error, for a zero or stale handle.
TL_API bool tl_asset_remove(tl_assets *assets, tl_asset asset);

// ---- Assets of a type T, built in or your own ----

/// The T with this name, or a zero handle.
#define tl_asset_find(assets, T, name) (TL__MAKE(T){tl_asset_find_raw(assets, #T, name)})

/// The asset's copy of its descriptor, or NULL. Lives until the asset is edited, released or removed.
#define tl_asset_source(assets, T, handle) \
    ((const tl__source_##T *)tl_asset_source_raw(assets, #T, TL__ASSET_OF(T, handle)))

/// The last good value, or NULL before the first. Lives until the store next uploads or removes.
#define tl_asset_value(assets, T, handle) \
    ((const tl__value_##T *)tl_asset_value_raw(assets, #T, TL__ASSET_OF(T, handle)))

/// Gives the asset a new source, from a pointer to a descriptor, and uploads it again under the same
/// handle. The descriptor may be a changed copy of the present source.
#define tl_asset_edit(assets, T, handle, ...) \
    tl_asset_edit_raw(assets, #T, TL__ASSET_OF(T, handle), TL__SOURCE_OF(T, __VA_ARGS__))

/// Loops over every T. The body may remove assets, and add ones, which the loop may or may not reach.
#define TL_FOR_ASSET(T, handle, assets) \
    for (T handle = {{0}}; (handle.asset = tl_asset_next(assets, #T, handle.asset)).id;)

/// Uploads again every asset that asked for the resource R, after you changed it.
#define tl_assets_refresh(assets, R) tl_assets_refresh_raw(assets, TL_TYPE_OF(R))

TL_API tl_asset tl_asset_find_raw(const tl_assets *assets, const char *type, const char *name);
TL_API const void *tl_asset_source_raw(const tl_assets *assets, const char *type, tl_asset asset);
TL_API const void *tl_asset_value_raw(const tl_assets *assets, const char *type, tl_asset asset);
TL_API bool tl_asset_edit_raw(tl_assets *assets, const char *type, tl_asset asset, const void *source);
TL_API void tl_assets_refresh_raw(tl_assets *assets, tl_type *resource);

/// The asset of this type, or for NULL of any, that follows `asset`, which may be stale. Zero starts the
/// series, and ends it.
TL_API tl_asset tl_asset_next(const tl_assets *assets, const char *type, tl_asset asset);

/// What the typed macros need to know of a handle type.
#define TL__ASSET_PARTS(T, Source, Value) \
    typedef Source tl__source_##T;        \
    typedef Value tl__value_##T
#define TL__ASSET_OF(T, handle) (TL__EXACTLY(T, handle).asset)
#define TL__SOURCE_OF(T, ...) TL__POINTER_TO(tl__source_##T, __VA_ARGS__)

TL_END_DECLS
