/// Kinds of drawable, built in or your own. A kind is a struct and a function, `project`, that emits what
/// the struct looks like. It runs when a drawable is added or edited, not on every frame. It must be a pure
/// function of the state, and must not change the scene.
///
///     typedef struct { float radius; } Ring;
///     TL_DRAWABLE(Ring, ring, out) {
///         tl_emit_circle(out, (tl_vec2){0, 0}, ring->radius, &(tl_style){.stroke.width = 0.1f});
///     }
///
/// The emit calls copy what they are given, and draw in call order, in the drawable's own space. They need no
/// checks: after bad input the drawable draws nothing, and the error names it.
#pragma once

#include <talus/base.h>
#include <talus/color.h>
#include <talus/error.h>
#include <talus/gradient.h>
#include <talus/keep.h>
#include <talus/path.h>
#include <talus/texture.h>
#include <talus/type.h>
#include <talus/vector.h>

TL_BEGIN_DECLS

/// A handle to something in a scene. Zero is none.
typedef struct {
    uint64_t id;
} tl_drawable;

// ---- Styles ----

/// How a stroke, and each of its dashes, ends.
typedef enum { TL_CAP_BUTT, TL_CAP_ROUND, TL_CAP_SQUARE } tl_cap;
TL_TYPE(tl_cap, TL_ENUM(tl_cap, TL_CAP_BUTT, TL_CAP_ROUND, TL_CAP_SQUARE));

/// How a stroke turns a corner.
typedef enum { TL_JOIN_MITER, TL_JOIN_ROUND, TL_JOIN_BEVEL } tl_join;
TL_TYPE(tl_join, TL_ENUM(tl_join, TL_JOIN_MITER, TL_JOIN_ROUND, TL_JOIN_BEVEL));

/// A line along an outline. With neither colour nor width it is left out.
typedef struct {
    tl_color color;    ///< Left out, it is white.
    float width;       ///< In scene units. Zero is 0.04.
    tl_cap cap;        ///< At the ends.
    tl_join join;      ///< At the corners.
    float miter_limit; ///< A miter longer than this many widths becomes a bevel. Zero is 10.
    float dash, gap;   ///< Lengths, along the outline. With both zero it is solid; a zero gap is `dash`.
    float dash_offset; ///< How far into the pattern each contour starts.
} tl_stroke;
TL_TYPE(tl_stroke,
        TL_FIELDS(tl_stroke, color, zero_is(width, 0.04f), typed(tl_cap, cap), typed(tl_join, join),
                  zero_is(miter_limit, 10), dash, zero_is(gap, TL_DEPENDS), dash_offset));

/// Which parts of a path that crosses or holds itself are inside.
typedef enum { TL_FILL_NONZERO, TL_FILL_EVEN_ODD } tl_fill_rule;
TL_TYPE(tl_fill_rule, TL_ENUM(tl_fill_rule, TL_FILL_NONZERO, TL_FILL_EVEN_ODD));

/// How a shape is painted. A fill or stroke left out is not drawn. With both left out, or for a NULL style,
/// a closed shape is filled and an open one stroked, in white.
typedef struct {
    tl_color fill;     ///< All zeros counts as left out.
    tl_stroke stroke;  ///< Drawn over the fill.
    tl_fill_rule rule; ///< For the fill.
} tl_style;

// ---- Emitting ----

/// What `project` draws into. It lives until `project` returns.
typedef struct tl_emitter tl_emitter;

/// A straight line. Strokes face the camera. A NULL stroke, or one left out, is white.
TL_API void tl_emit_line(tl_emitter *out, tl_vec3 from, tl_vec3 to, const tl_stroke *stroke);

/// Lines through a slice of `tl_vec2` or `tl_vec3`, with joins, and dashes that run on across them.
TL_API void tl_emit_polyline(tl_emitter *out, tl_slice points, const tl_stroke *stroke);

/// A path. The fill treats open contours as closed.
TL_API void tl_emit_path(tl_emitter *out, const tl_path *path, const tl_style *style);

/// How an arrow looks.
typedef struct {
    tl_stroke stroke;
    float head;     ///< The head's length. Zero is 6 stroke widths. It shrinks to fit a short arrow.
    bool both_ends; ///< Put a head at the start too.
} tl_arrow_desc;

/// An arrow along one open contour, its spine, with its tip at the end. Animations treat it as one thing.
TL_API void tl_emit_arrow(tl_emitter *out, const tl_path *spine, const tl_arrow_desc *desc);

/// A circle: the same picture as its path, for much less work. Its outline starts on the right.
TL_API void tl_emit_circle(tl_emitter *out, tl_vec2 center, float radius, const tl_style *style);

/// A rectangle, as cheap as a circle. Its corners are rounded by `radius`, as far as they can be.
TL_API void tl_emit_rect(tl_emitter *out, tl_vec2 center, tl_vec2 size, float radius, const tl_style *style);

/// A rectangle that shows a 2D texture, top row up. It is left out until the texture is ready.
TL_API void tl_emit_image(tl_emitter *out, tl_vec2 center, tl_vec2 size, tl_texture texture);

/// How an image shows its texture.
typedef struct {
    tl_vec2 from, to; ///< The texture coordinates of its top left and its bottom right.
    tl_color tint;    ///< Multiplies the colours. Left out, it is white.
    bool pixelated;   ///< Enlarged, its texels stay squares.
} tl_image_desc;

/// `tl_emit_image`, for a part of a texture, or a tinted one.
TL_API void tl_emit_image_with(tl_emitter *out, tl_vec2 center, tl_vec2 size, tl_texture texture,
                               const tl_image_desc *desc);

/// Fills an outline that occurs many times, such as a letter or a marker, scaled and then moved. Equal
/// outlines are tessellated once in a scene, whatever their size, place and colour. The rule is nonzero.
TL_API void tl_emit_glyph(tl_emitter *out, const tl_path *outline, float scale, tl_vec3 offset,
                          tl_color color);

/// A corner of a triangle.
typedef struct {
    tl_vec3 position;
    tl_color color; ///< Multiplies the texture, if there is one. Left out, it is white.
    tl_vec2 uv;     ///< Where in the texture, from its top left.
} tl_scene_vertex;

/// Triangles, unlit and seen from both sides, from a slice of `tl_scene_vertex`. `indices` is a slice of
/// `uint16_t` or `uint32_t`; if it is empty, each three vertices make one. `texture` may be zero.
TL_API void tl_emit_mesh(tl_emitter *out, tl_slice vertices, tl_slice indices, tl_texture texture);

/// How a mesh is shaded.
typedef struct {
    tl_texture texture; ///< Optional.
    bool pixelated;     ///< Enlarged, its texels stay squares.
    bool lit;           ///< By the scene's light, on whichever side is seen.
    /// For `lit`: a `tl_vec3` for each vertex, of any length. Left out, each triangle is shaded flat.
    tl_slice normals;
} tl_triangles_desc;

/// `tl_emit_mesh`, for a lit or a pixelated one.
TL_API void tl_emit_mesh_with(tl_emitter *out, tl_slice vertices, tl_slice indices,
                              const tl_triangles_desc *desc);

/// Whatever the kind T draws for these fields, moved by `offset`: how one kind is built from others.
#define tl_emit(out, offset, T, ...) tl_emit_raw(out, offset, TL_KIND_OF(T), TL__NEW(T, __VA_ARGS__))

/// Turns what this kind has emitted so far about its origin, to stand upright and face on from any view.
/// Images and triangles stay as they are. The drawable is projected again as the view turns.
TL_API void tl_emitter_face_camera(tl_emitter *out);

/// The unit vector towards the camera, in the drawable's space. The drawable is projected again as that
/// changes.
TL_API tl_vec3 tl_emitter_to_camera(tl_emitter *out);

/// Refuses the state. The message, formatted as by printf, follows the drawable's name in the error.
TL_API void tl_emit_fail(tl_emitter *out, tl_error_code code, const char *format, ...) TL__PRINTF(3, 4);

/// The assets, for `project` to read one, such as a texture's size. The drawable is projected again
/// whenever that asset changes or becomes ready.
TL_API const tl_assets *tl_emitter_watch(tl_emitter *out, tl_asset asset);

// ---- Defining a kind ----

struct tl_scene;

/// A kind, as `TL_DRAWABLE` defines it. It must outlive its drawables.
typedef struct {
    const char *name;                                    ///< For messages.
    size_t size;                                         ///< Of the state, which is aligned as by `malloc`.
    void (*project)(const void *state, tl_emitter *out); ///< Emits the state's picture.
    void (*keep)(tl_keeper *keeper, void *state);        ///< See `TL_DRAWABLE_KEEPING`; may be NULL.
    /// `project` may run on any of the app's threads, for several drawables at once. It then calls only the
    /// emitter, paths of its own, and what reads the scene.
    bool parallel;
    /// What the state holds, or NULL. Tweens learn from its `zero_is` what a number or a colour left out
    /// means.
    const tl_field *fields;
    /// Replaces each colour that was left out with the one that is drawn. It is needed only where that
    /// depends on other fields. May be NULL.
    void (*resolve_colors)(void *state);
    /// Adds the assets that a state names by their paths, as `tl_scene_font` does. It is called when a
    /// drawable is added or edited, and for `tl_measure`. May be NULL.
    void (*load_files)(struct tl_scene *scene, const void *state);
    /// Called after a drawable is added or edited. It may change the rest of the scene, as a plot does that
    /// makes its axes its parent. May be NULL.
    void (*attach)(struct tl_scene *scene, tl_drawable drawable, const void *state);
    void *user; ///< For `tl_hook_user`. Borrowed.
} tl_kind;

/// Defines the kind T; the body of `project` follows, with `const T *state` and `tl_emitter *out` under the
/// names given. Pointers in the state are borrowed. A program defines each kind once.
#define TL_DRAWABLE(T, state, out) TL_DRAWABLE_WITH(T, state, out, .keep = NULL)

/// Like `TL_DRAWABLE`, for a state that points to data that the scene should copy. After each add and edit,
/// `void keep(tl_keeper *keeper, T *state)` replaces such pointers with what the `tl_keep` calls return.
#define TL_DRAWABLE_KEEPING(T, state, out, keep)                                                           \
    static void tl__keep_##T(tl_keeper *tl__keeper, void *tl__state) { keep(tl__keeper, (T *)tl__state); } \
    TL_DRAWABLE_WITH(T, state, out, TL__KEEPING(tl__keep_##T))

/// Like `TL_DRAWABLE`, with options, which are fields of tl_kind or TL_FIELDS:
/// `TL_DRAWABLE_WITH(Ring, ring, out, .parallel = true, TL_FIELDS(Ring, zero_is(radius, 1)))`.
#define TL_DRAWABLE_WITH(T, state, out, ...)                                          \
    TL__CHECK_MOVABLE(T)                                                              \
    static void tl__project_##T(const T *state, tl_emitter *out);                     \
    static void tl__project_any_##T(const void *tl__state, tl_emitter *tl__out) {     \
        tl__project_##T((const T *)tl__state, tl__out);                               \
    }                                                                                 \
    TL__DESCRIBE_KIND(T, __VA_ARGS__);                                                \
    static tl__kind_link tl__link_##T = {&tl__kind_of_##T, NULL};                     \
    TL__WHILE_LOADED(T, tl__list_kind(&tl__link_##T), tl__unlist_kind(&tl__link_##T)) \
    TL_DECLARE_DRAWABLE(T);                                                           \
    TL_DECLARE_DRAWABLE(T) { return &tl__kind_of_##T; }                               \
    static void tl__project_##T(const T *state, tl_emitter *out)

/// Goes in a header, so that other files can use a kind.
#define TL_DECLARE_DRAWABLE(T) const tl_kind *tl__kind_##T(void)

/// The `const tl_kind *` of T.
#define TL_KIND_OF(T) tl__kind_##T()

/// The kind of this name among those that are linked, such as "tl_circle", or NULL. A static link holds only
/// the built-in kinds that the program names, and their neighbours.
TL_API const tl_kind *tl_find_kind(const char *name);

/// Fills `kinds` with as many of the linked kinds as fit, sorted by name, and returns how many there are.
TL_API size_t tl_list_kinds(const tl_kind **kinds, size_t capacity);

/// A copy of a path that lives as long as the state. NULL stays NULL.
TL_API const tl_path *tl_keep_path(tl_keeper *keeper, const tl_path *path);

/// `tl_emit` as a plain function.
TL_API void tl_emit_raw(tl_emitter *out, tl_vec3 offset, const tl_kind *kind, const void *state);

// ---- Effects. Each applies to what is emitted until its `tl_emit_pop`, or until the kind returns. ----

/// How deep pushes may nest.
#define TL_MAX_PUSHES 256

/// Carries it by an affine matrix. Strokes keep an even width, and widen by the mean of x and y.
TL_API void tl_emit_push_transform(tl_emitter *out, const tl_mat4 *matrix);

/// Paints its fills and glyphs, and its strokes, with gradients, unless they have one. Either may be NULL.
TL_API void tl_emit_push_gradients(tl_emitter *out, const tl_gradient *fill, const tl_gradient *stroke);

/// Shows it only within a path, which lies in the xy plane.
TL_API void tl_emit_push_clip(tl_emitter *out, const tl_path *path, tl_fill_rule rule);

/// Fades it as one picture, so that nothing in it shows through the rest.
TL_API void tl_emit_push_opacity(tl_emitter *out, float opacity);

/// Makes it one coat of paint, as a word or an arrow is: where neighbours of one translucent colour overlap,
/// they are painted once.
TL_API void tl_emit_push_coat(tl_emitter *out);

/// Makes it a background, which keeps its colour when the drawable is recoloured or gets a gradient.
TL_API void tl_emit_push_backdrop(tl_emitter *out);

/// Ends the kind's latest push.
TL_API void tl_emit_pop(tl_emitter *out);

// ---- Measuring ----

/// A box along the axes.
typedef struct {
    tl_vec3 min, max;
} tl_bounds;

/// How large a picture is, in its own space.
typedef struct {
    tl_bounds ink;  ///< Around what is drawn.
    tl_bounds box;  ///< The room that it takes, such as a text's lines. For a kind that names none, the ink.
    float baseline; ///< The y of its first line's baseline; else 0.
} tl_metrics;

/// Names the room that this kind's picture takes, and its baseline. It draws nothing.
TL_API void tl_emitter_set_box(tl_emitter *out, tl_bounds box, float baseline);

/// Measures what `tl_emit` would draw, and draws nothing. Where that would refuse the state, so does this.
#define tl_emitter_measure(out, T, ...) tl_emitter_measure_raw(out, TL_KIND_OF(T), TL__NEW(T, __VA_ARGS__))

/// `tl_emitter_measure` as a plain function.
TL_API tl_metrics tl_emitter_measure_raw(tl_emitter *out, const tl_kind *kind, const void *state);

// ---- Other drawables. A picture that reads one is projected again when what it read changes. ----

/// The state of another drawable, or NULL if that is stale or no T.
#define tl_emitter_read(out, drawable, T) ((const T *)tl_emitter_read_raw(out, drawable, TL_KIND_OF(T)))

/// `tl_emitter_read` as a plain function.
TL_API const void *tl_emitter_read_raw(tl_emitter *out, tl_drawable drawable, const tl_kind *kind);

/// Gives the matrix from another drawable's space to the one that this drawable's position is in, so that
/// this one's own props still count. These three give false if there is nothing to read, as for a stale one.
TL_API bool tl_emitter_read_space(tl_emitter *out, tl_drawable drawable, tl_mat4 *matrix);

/// Measures another drawable and its descendants, in that same space.
TL_API bool tl_emitter_read_metrics(tl_emitter *out, tl_drawable drawable, tl_metrics *metrics);

/// Gives the first and the last point of its outline there, such as an arrow's tail and tip.
TL_API bool tl_emitter_read_ends(tl_emitter *out, tl_drawable drawable, tl_vec3 ends[2]);

// ---- Parts, for talus/part.h to find. What a kind begins ends, at the latest, when it returns. ----

/// What is emitted until the matching `tl_emit_end_part` is a part of this name. Parts nest, and several may
/// share a name.
TL_API void tl_emit_begin_part(tl_emitter *out, const char *name);
TL_API void tl_emit_end_part(tl_emitter *out);

/// What a picture can be counted in.
typedef enum { TL_UNIT_LETTER, TL_UNIT_WORD, TL_UNIT_LINE, TL_UNIT_ROW, TL_UNIT_CELL } tl_unit;

/// Begins the next letter, word or other unit, and ends the one before. Within a unit that an outer kind
/// began, it does nothing. A letter or a word in which nothing is drawn does not count.
TL_API void tl_emit_begin_unit(tl_emitter *out, tl_unit unit);
TL_API void tl_emit_end_unit(tl_emitter *out, tl_unit unit);

/// What is emitted until the next token stands for these bytes of the kind's source; a size of 0 only ends a
/// token. A name finds a run of whole tokens, so give each in reading order, also those that draw nothing.
/// Spaces in a name may stand between any two tokens, and must where there is a token " ". Braces in a name
/// may enclose a single token.
TL_API void tl_emit_token(tl_emitter *out, const char *text, size_t size);

/// How far the drawable's part of this name has been moved from where the kind emits it, for what is to
/// follow it, as a graph's edges do its nodes.
TL_API tl_vec3 tl_emitter_part_shift(tl_emitter *out, const char *name);

/// Whether anyone is asking for parts. If not, the calls above do nothing, and a kind may spare itself the
/// work of finding its tokens.
TL_API bool tl_emitter_wants_parts(const tl_emitter *out);

#define TL__KEEPING(function) .keep = function

// Each kind joins a list as its program or library is loaded.
typedef struct tl__kind_link {
    const tl_kind *kind;
    struct tl__kind_link *next;
} tl__kind_link;

TL_API void tl__list_kind(tl__kind_link *link);
TL_API void tl__unlist_kind(tl__kind_link *link);

#ifdef __cplusplus
#define TL__DESCRIBE_KIND(T, ...)                                \
    static const tl_kind tl__kind_of_##T = [] {                  \
        tl_kind tl__described = {};                              \
        tl__described.name = #T, tl__described.size = sizeof(T), \
        tl__described.project = tl__project_any_##T;             \
        TL__OPTIONS(T, __VA_ARGS__)                              \
        return tl__described;                                    \
    }()
#else
#define TL__DESCRIBE_KIND(T, ...)            \
    static const tl_kind tl__kind_of_##T = { \
        .name = #T, .size = sizeof(T), .project = tl__project_any_##T TL__OPTIONS(T, __VA_ARGS__)}
#endif

TL_END_DECLS
