// Drawables that follow entities. It uses public headers alone, and only changes cost it anything.
#undef TL__UNLISTED
#include <talus/error.h>
#include <talus/tie.h>

#include <math.h>
#include <talus/plugins.h>

// On an entity whose drawable was hidden as it was switched off, so that queries find those that have
// switched.
typedef bool tl_tie_hidden;
TL_TYPE(tl_tie_hidden, .transient = true);

TL_QUERY(Retied, entity(id), read(tl_tie, tie), changed(tl_tie), maybe_read(tl_world_transform, place),
         maybe_read(tl_disabled, off));
TL_QUERY(Moved, read(tl_tie, tie), read(tl_world_transform, place), changed(tl_world_transform),
         maybe_read(tl_disabled, off));
TL_QUERY(Shown, read(tl_tie, tie), without(tl_tie_hidden), maybe_read(tl_disabled, off));
TL_QUERY(SwitchedOn, entity(id), with(tl_tie_hidden), maybe_read(tl_tie, tie));

static void release(const tl_tie *tie) {
    if (tl_scene_has(tie->tl__scene, tie->drawable)) tl_scene_remove(tie->tl__scene, tie->drawable);
}

tl_tie tl_tie_new(tl_scene *scene, tl_drawable drawable) { return (tl_tie){drawable, scene, release}; }

// ---- From a matrix to a drawable's props ----

static float dot(tl_vec3 a, tl_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static tl_vec3 cross(tl_vec3 a, tl_vec3 b) {
    return (tl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// In doubles, as the squares of a tiny or a huge axis may not fit a float.
static tl_vec3 unit(tl_vec3 v) {
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    return (tl_vec3){(float)(v.x / length), (float)(v.y / length), (float)(v.z / length)};
}

// The rotation with these axes, at any length. Each candidate is the answer times one of its own components,
// so the one for the largest component is the most exact.
static tl_quat rotation_of(tl_vec3 x, tl_vec3 y, tl_vec3 z) {
    if (x.x + y.y + z.z > 0) return (tl_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    if (x.x >= y.y && x.x >= z.z) return (tl_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    if (y.y >= z.z) return (tl_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    return (tl_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
}

static tl_vec3 column(const tl_world_transform *place, int index) {
    const float *numbers = place->matrix.m[index];
    return (tl_vec3){numbers[0], numbers[1], numbers[2]};
}

// The x axis and the plane of x and y are kept. A mirror goes to y, so that a flat drawable still faces +z.
static void put(tl_scene *scene, tl_drawable drawable, const tl_world_transform *place) {
    if (!place || !tl_scene_has(scene, drawable)) return;
    tl_vec3 x = unit(column(place, 0)), z = unit(cross(x, column(place, 1)));
    if (dot(z, column(place, 2)) < 0) z = (tl_vec3){-z.x, -z.y, -z.z};
    tl_vec3 y = cross(z, x);
    tl_vec3 scale = {dot(x, column(place, 0)), dot(y, column(place, 1)), dot(z, column(place, 2))};

    if (!tl_set_position(scene, drawable, column(place, 3))) return;
    // Scales that are small enough multiply to zero, which leaves no axis to go by.
    if (isnan(scale.y)) tl_set_scale(scene, drawable, (tl_vec3){0, 0, 0});
    else if (tl_set_scale(scene, drawable, scale)) tl_set_rotation(scene, drawable, rotation_of(x, y, z));
}

// ---- The system ----

static void show(tl_scene *scene, const tl_tie *tie, bool visible) {
    if (tie && tl_scene_has(scene, tie->drawable)) tl_set_visible(scene, tie->drawable, visible);
}

static bool check_made_well(const tl_scene *scene, Retied retied) {
    return !retied.tie->drawable.id || retied.tie->tl__scene == scene ||
           tl_fail(
               TL_ERROR_ARGUMENT,
               "the tl_tie of entity %#llx is not of this app's scene; make it with TL_TIE(scene, drawable)",
               (unsigned long long)retied.id.id);
}

// The entities of a chunk are all switched on, or all off.
static void hide_switched_off(tl_scene *scene, const tl_world *world, TL_QUERY_OF(Shown) * shown,
                              tl_commands *commands) {
    TL_FOR_CHUNK(Shown, columns, chunk, shown) {
        if (tl_enabled(world, tl_chunk_entity(chunk, 0))) continue;
        for (size_t i = 0; i < chunk->count; i++) {
            show(scene, &columns.tie[i], false);
            tl_insert(commands, tl_chunk_entity(chunk, i), TL_VALUE(tl_tie_hidden, true));
        }
    }
}

TL_SYSTEM(tl_tie_sync, write(tl_scene, scene), write(tl_app, app), commands(commands), query(Retied, retied),
          query(Moved, moved), query(Shown, shown), query(SwitchedOn, switched_on)) {
    TL_FOR(Retied, row, retied) {
        if (!check_made_well(scene, row)) tl_app_fail(app);
        put(scene, row.tie->drawable, row.place);
        if (!tl_enabled(app, row.id)) show(scene, row.tie, false);
    }
    TL_FOR(Moved, row, moved) put(scene, row.tie->drawable, row.place);
    hide_switched_off(scene, tl_app_world(app), shown, commands);
    TL_FOR(SwitchedOn, row, switched_on) {
        show(scene, row.tie, true);
        tl_remove(commands, row.id, tl_tie_hidden);
    }
}

void tl_tie_plugin(tl_app *app, const void *options) {
    (void)options;
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_add_plugin(app, tl_transform_plugin, NULL);
    tl_add_system(app, TL_PRE_RENDER, tl_tie_sync, .after = {"tl_transform_update"},
                  .before = {"tl_scene_sync"});
}
TL_PLUGIN(tl_tie_plugin);
