/// Your own asset types. The built-in types are made with these same functions.
///
///     static bool upload_level(tl_upload *upload, const LevelDesc *desc, LevelData *level);
///     TL_ASSET(Level, LevelDesc, LevelData, .upload = upload_level);
///     Level first = tl_asset_add(assets, Level, "first", &(LevelDesc){.size = 8});
#pragma once

#include <talus/assets.h>
#include <talus/keep.h>

TL_BEGIN_DECLS

/// One attempt to make an asset's value. Lives until the upload function returns.
typedef struct {
    tl_assets *assets;
    tl_asset asset;
    const char *name;
} tl_upload;

/// An asset type, known by its name. The store keeps a copy; `name` must outlive the app.
typedef struct {
    const char *name;
    size_t source_size, value_size;
    /// Optional. Checks a new source, and points its pointers at copies made with keep.h.
    /// To refuse the source, `return tl_fail(...)`.
    bool (*keep)(tl_keeper *keeper, void *source);
    /// Fills in a zeroed value. Ask for what you need first and return false if any is missing: the asset
    /// then waits, and the upload runs again when that changes. To fail, `return tl_fail(...)`.
    bool (*upload)(tl_upload *upload, const void *source, void *value);
    /// Optional. Frees a value for which the upload returned true or called `tl_upload_later`.
    void (*drop)(tl_world *world, void *value);
    /// For `tl_hook_user`. Borrowed.
    void *user;
} tl_asset_type;

/// Declares the handle type T, for assets described by a Source and made into a Value. The options are
/// `.upload`, `.keep` and `.drop` as in `tl_asset_type`, but typed with Source and Value.
#define TL_ASSET(T, Source, Value, ...)                                                                 \
    TL__CHECK_MOVABLE(Source) TL__CHECK_MOVABLE(Value) typedef struct { tl_asset asset; } T;            \
    static const struct {                                                                               \
        bool (*keep)(tl_keeper *, Source *);                                                            \
        bool (*upload)(tl_upload *, const Source *, Value *);                                           \
        void (*drop)(tl_world *, Value *);                                                              \
    } tl__hooks_##T = {__VA_ARGS__};                                                                    \
    static inline bool tl__keep_##T(tl_keeper *tl__keeper, void *tl__source) {                          \
        return !tl__hooks_##T.keep || tl__hooks_##T.keep(tl__keeper, (Source *)tl__source);             \
    }                                                                                                   \
    static inline bool tl__upload_##T(tl_upload *tl__upload, const void *tl__source, void *tl__value) { \
        return tl__hooks_##T.upload &&                                                                  \
               tl__hooks_##T.upload(tl__upload, (const Source *)tl__source, (Value *)tl__value);        \
    }                                                                                                   \
    static inline void tl__drop_##T(tl_world *tl__world, void *tl__value) {                             \
        if (tl__hooks_##T.drop) tl__hooks_##T.drop(tl__world, (Value *)tl__value);                      \
    }                                                                                                   \
    static inline const tl_asset_type *tl__asset_type_##T(void) {                                       \
        static const tl_asset_type tl__type = {                                                         \
            #T, sizeof(Source), sizeof(Value), tl__keep_##T, tl__upload_##T, tl__drop_##T, NULL};       \
        return &tl__type;                                                                               \
    }                                                                                                   \
    TL__UNUSED static inline T tl__add_##T(tl_assets *tl__assets, const char *tl__name,                 \
                                           const Source *tl__source) {                                  \
        T tl__handle = {tl_asset_add_raw(tl__assets, tl__asset_type_##T(), tl__name, tl__source)};      \
        return tl__handle;                                                                              \
    }                                                                                                   \
    TL__ASSET_PARTS(T, Source, Value)

/// Adds a pending T, from a pointer to its source, which is copied. The name is NULL, or unique among Ts.
#define tl_asset_add(assets, T, name, ...) tl__add_##T(assets, name, TL__SOURCE_OF(T, __VA_ARGS__))

/// A NULL source is all zeros.
TL_API tl_asset tl_asset_add_raw(tl_assets *assets, const tl_asset_type *type, const char *name,
                                 const void *source);

// ---- Inside `upload` ----

/// The resource R, or NULL: the asset then waits for it.
#define tl_upload_resource(upload, R) ((R *)tl_upload_resource_raw(upload, TL_TYPE_OF(R)))

/// Another asset's value, or NULL: this asset then waits for it, or fails with it. The pointer lives as
/// long as the value being made, even if the other asset is uploaded again or removed.
#define tl_upload_asset(upload, T, handle) \
    ((const tl__value_##T *)tl_upload_asset_raw(upload, #T, TL__ASSET_OF(T, handle)))

/// The T with this name, or a zero handle: the asset then waits until there is one.
#define tl_upload_find(upload, T, name) (TL__MAKE(T){tl_upload_find_raw(upload, #T, name)})

/// A file's contents, followed by a zero byte that `size` leaves out; they live until the upload returns.
/// False while the file loads, or if it is unreadable or longer than `max_size` bytes.
TL_API bool tl_upload_file(tl_upload *upload, const char *path, size_t max_size, tl_bytes *contents);

/// Says that work is under way, such as a job on a thread, and returns false. The upload is called again
/// at each sync with the value as you left it, and a headless tick waits for it.
TL_API bool tl_upload_later(tl_upload *upload, const char *waiting_for);

TL_API void *tl_upload_resource_raw(tl_upload *upload, tl_type *resource);
TL_API const void *tl_upload_asset_raw(tl_upload *upload, const char *type, tl_asset asset);
TL_API tl_asset tl_upload_find_raw(tl_upload *upload, const char *type, const char *name);

TL_END_DECLS
