// A scene that has been through random edits, removals and camera moves must look like one that is built
// afresh.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stage.h"

enum { SIDE = 96, MOST = 160, FRAMES = 40, TEXTURES = 11, NONE = -1 };

typedef enum {
    GROUP,
    CIRCLE,
    RECT,
    ELLIPSE,
    LINE,
    POLYGON,
    POLYLINE,
    ARROW,
    TEXT,
    IMAGE,
    KINDS,
    VIEW = KINDS,
    SPHERE,
    ALL_KINDS
} Kind;

// All that there is to know of a drawable. They are listed in the order added.
typedef struct {
    Kind kind;
    uint64_t looks; // the seed of its state
    tl_vec3 position;
    float angle, scale, opacity;
    bool visible, removed;
    int layer, parent;
    int clip;
    uint64_t gradient; // its seed, or zero
    bool isolated, pinned;
} Record;

typedef struct {
    stage stage;
    tl_texture textures[TEXTURES];
    tl_drawable drawables[MOST * FRAMES];
} Copy;

typedef struct {
    Record records[MOST * FRAMES];
    int count;
    uint64_t seed;
    tl_camera camera;
    bool has_effects;
    Copy edited, fresh;
} Story;

static float any(uint64_t *seed, float low, float high) { return test_random_float(seed, low, high); }
static int pick(uint64_t *seed, int choices) { return (int)(test_random(seed) % (uint32_t)choices); }

static tl_color any_color(uint64_t *seed) {
    float green = any(seed, 0, 1), blue = any(seed, 0, 1);
    return (tl_color){1, green, blue, pick(seed, 3) ? 1 : 0.5f};
}

static tl_stroke any_stroke(uint64_t *seed) {
    tl_stroke stroke = {.color = any_color(seed)};
    stroke.width = any(seed, 0.05f, 0.3f);
    stroke.cap = (tl_cap)pick(seed, 3);
    stroke.join = (tl_join)pick(seed, 3);
    stroke.dash = pick(seed, 4) ? 0 : 0.4f;
    return stroke;
}

// Adds the drawable if it is zero, and otherwise gives it its whole state.
#define PUT(T, ...) put(copy, drawable, TL_KIND_OF(T), &(T){__VA_ARGS__})

static void put(Copy *copy, tl_drawable *drawable, const tl_kind *kind, const void *state) {
    if (drawable->id)
        assert_true(tl_scene_edit_raw(copy->stage.scene, *drawable, kind, 0, state, kind->size));
    else *drawable = tl_scene_add_raw(copy->stage.scene, kind, state);
}

static void put_state(Copy *copy, tl_drawable *drawable, const Record *record) {
    uint64_t seed = record->looks;
    float width = any(&seed, 0.2f, 2), height = any(&seed, 0.2f, 2);
    tl_color fill = any_color(&seed);
    tl_stroke stroke = any_stroke(&seed), border = pick(&seed, 2) ? stroke : (tl_stroke){0};
    tl_vec2 corners[12];
    for (int i = 0; i < 12; i++) corners[i].x = any(&seed, -1, 1), corners[i].y = any(&seed, -1, 1);
    tl_slice points = TL_SLICE_OF(corners, 3 + pick(&seed, 10));
    char text[16];
    (void)snprintf(text, sizeof text, "%d", pick(&seed, 1 << pick(&seed, 20)));
    switch (record->kind) {
    case CIRCLE: PUT(tl_circle, width / 2, fill, border); break;
    case RECT: PUT(tl_rect, width, height, pick(&seed, 2) ? 0.2f : 0, fill, border); break;
    case ELLIPSE: PUT(tl_ellipse, width, height, fill, border); break;
    case LINE: PUT(tl_line, .to = {width, height, 0}, .stroke = stroke); break;
    case POLYGON: PUT(tl_polygon, points, fill, border, (tl_fill_rule)pick(&seed, 2)); break;
    case POLYLINE: PUT(tl_polyline, points, stroke); break;
    case ARROW: PUT(tl_arrow, .to = {width, height, 0}, .stroke = stroke); break;
    case TEXT: PUT(tl_text, .text = text, .size = height, .color = fill); break;
    case IMAGE: PUT(tl_image, .texture = copy->textures[pick(&seed, TEXTURES)], .width = width); break;
    case VIEW: PUT(tl_view, 2 * width, 2 * height, {.height = 6}, .stroke = border); break;
    case SPHERE: PUT(tl_sphere, width / 2, fill, .cells = 4); break;
    default:
        if (!drawable->id) *drawable = tl_scene_add_group(copy->stage.scene);
    }
}

// Writing what is there already is no change.
static void put_record(Copy *copy, const Record *records, int number) {
    const Record *record = &records[number];
    tl_scene *scene = copy->stage.scene;
    put_state(copy, &copy->drawables[number], record);
    tl_drawable drawable = copy->drawables[number];
    assert_true(tl_set_parent(scene, drawable,
                              record->parent == NONE ? (tl_drawable){0} : copy->drawables[record->parent]));
    tl_set_position(scene, drawable, record->position);
    tl_set_angle(scene, drawable, record->angle);
    tl_set_scale(scene, drawable, (tl_vec3){record->scale, record->scale, 1});
    tl_set_opacity(scene, drawable, record->opacity);
    tl_set_visible(scene, drawable, record->visible);
    tl_set_layer(scene, drawable, record->layer);
    if (record->isolated != tl_get_isolated(scene, drawable))
        tl_set_isolated(scene, drawable, record->isolated);
    if (record->pinned || tl_is_pinned(scene, drawable)) tl_set_pinned(scene, drawable, record->pinned);
    if (record->clip != NONE)
        tl_set_clip(scene, drawable,
                    records[record->clip].removed ? (tl_drawable){0} : copy->drawables[record->clip]);
    if (!record->gradient || record->kind == GROUP) return;
    uint64_t seed = record->gradient;
    tl_gradient_stop stops[] = {{0, any_color(&seed)}, {1, BLUE}};
    tl_set_gradient(scene, drawable,
                    &(tl_gradient){.to = {1, 1}, .stops = TL_SLICE(stops), .radius = (float)pick(&seed, 2)});
}

static void start_copy(Copy *copy, uint32_t threads) {
    tl_app *app =
        tl_app_new(&(tl_app_desc){.headless = true, .width = SIDE, .height = SIDE, .threads = threads});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    for (int i = 0; i < TEXTURES; i++) {
        const uint8_t texels[] = {255, (uint8_t)(20 * i), 0, 255, 0, 90, (uint8_t)(250 - 20 * i), 160};
        copy->textures[i] =
            tl_texture_add(tl_get_resource(app, tl_assets), NULL,
                           &(tl_texture_desc){.width = 2, .height = 1, .data = {texels, sizeof texels}});
    }
    copy->stage = stage_start(app);
    memset(copy->drawables, 0, sizeof copy->drawables);
}

// NONE if the one that chance picks has been removed.
static int any_record(Story *story, int below) {
    int number = below ? pick(&story->seed, below) : NONE;
    return number == NONE || story->records[number].removed ? NONE : number;
}

static tl_vec3 anywhere(uint64_t *seed) {
    float x = any(seed, -3, 3);
    return (tl_vec3){x, any(seed, -3, 3), 0};
}

static void add_one(Story *story) {
    Record *record = &story->records[story->count];
    *record = (Record){.kind = (Kind)pick(&story->seed, KINDS),
                       .scale = 1,
                       .opacity = 1,
                       .visible = true,
                       .parent = NONE,
                       .clip = NONE};
    if (story->has_effects && pick(&story->seed, 20) == 0)
        record->kind = pick(&story->seed, 2) ? VIEW : SPHERE;
    record->looks = test_random(&story->seed);
    record->position = anywhere(&story->seed);
    put_record(&story->edited, story->records, story->count++);
}

// A parent is always older than its children.
static void remove_one(Story *story, int number) {
    assert_true(tl_scene_remove(story->edited.stage.scene, story->edited.drawables[number]));
    story->records[number].removed = true;
    for (Record *record = story->records + number; record < story->records + story->count; record++)
        if (record->parent != NONE && story->records[record->parent].removed) record->removed = true;
}

// A clip is older than what it clips, and neither is made to descend from the other.
static void change_effect(Story *story, int number) {
    Record *record = &story->records[number];
    int other = any_record(story, number);
    switch (pick(&story->seed, 6)) {
    case 0: record->gradient = test_random(&story->seed); break;
    case 1: record->pinned = pick(&story->seed, 4) == 0; break;
    case 2: record->clip = other != NONE && record->parent == NONE ? other : record->clip; break;
    case 3: record->parent = record->clip == NONE ? other : NONE; break;
    default: record->isolated = !record->isolated;
    }
    put_record(&story->edited, story->records, number);
}

static void change_one(Story *story, int number) {
    Record *record = &story->records[number];
    uint64_t *seed = &story->seed;
    switch (pick(seed, 10)) {
    case 0: record->position = anywhere(seed); break;
    case 1: record->angle = any(seed, -3, 3); break;
    case 2: record->scale = any(seed, 0.3f, 2); break;
    case 3: record->opacity = pick(seed, 2) ? 1 : 0.6f; break;
    case 4: record->visible = pick(seed, 3); break;
    case 5: record->layer = pick(seed, 5) - 2; break;
    case 6: record->parent = record->clip == NONE ? any_record(story, number) : NONE; break;
    case 7: remove_one(story, number); return;
    default: record->looks = test_random(seed);
    }
    put_record(&story->edited, story->records, number);
}

// Most frames change little, so that what is kept from the frame before is put to the test.
static void change_scene(Story *story) {
    uint64_t *seed = &story->seed;
    int changes = story->count == 0 || pick(seed, 8) == 0 ? MOST : pick(seed, 4);
    for (int i = 0; i < changes; i++) {
        int number = any_record(story, story->count);
        if (number == NONE || pick(seed, 8) == 0) add_one(story);
        else if (story->has_effects && pick(seed, 2)) change_effect(story, number);
        else change_one(story, number);
    }
    if (pick(seed, 4)) return;
    story->camera = (tl_camera){.target = anywhere(seed)};
    story->camera.height = powf(2, any(seed, -2, 5));
    story->camera.turn = pick(seed, 2) ? 0 : any(seed, -3, 3);
    story->camera.tilt = story->has_effects && pick(seed, 3) == 0 ? 0.8f : 0;
    tl_set_camera(story->edited.stage.scene, &story->camera);
}

static void build_afresh(Story *story, uint32_t threads) {
    start_copy(&story->fresh, threads);
    tl_set_camera(story->fresh.stage.scene, &story->camera);
    for (int i = 0; i < story->count; i++)
        if (!story->records[i].removed) put_record(&story->fresh, story->records, i);
}

// Curves keep their segments through a little zoom, which moves their edges by a fraction of a pixel.
static void compare_with_fresh_scenes(uint64_t seed, bool has_effects) {
    static Story story;
    story = (Story){.seed = seed, .has_effects = has_effects};
    start_copy(&story.edited, 3);
    for (int frame = 0; frame < FRAMES; frame++) {
        change_scene(&story);
        // A fresh scene with effects spends seconds on its shaders.
        if (has_effects && frame % 4 != 3) {
            gpu_app_tick(&story.edited.stage.app);
            continue;
        }
        build_afresh(&story, 1);
        test_image edited = stage_draw(&story.edited.stage), fresh = stage_draw(&story.fresh.stage);
        size_t far_off = count_differences(edited, fresh, 40),
               slightly_off = count_differences(edited, fresh, 8);
        if (far_off > 2 || slightly_off > SIDE * SIDE / 50)
            fail_msg("seed %d, frame %d: %zu pixels are far off, and %zu slightly", (int)seed, frame, far_off,
                     slightly_off);
        assert_int_equal(tl_scene_count(story.edited.stage.scene, TL_SCENE_DRAWABLES),
                         tl_scene_count(story.fresh.stage.scene, TL_SCENE_DRAWABLES));
        stage_free(&story.fresh.stage);
    }
    stage_free(&story.edited.stage);
    assert_int_equal(test_log_problems(), 0);
}

TEST(an_edited_scene_looks_like_a_fresh_one) {
    for (uint64_t seed = 1; seed <= 2; seed++) compare_with_fresh_scenes(seed, false);
}

TEST(so_does_one_with_effects) { compare_with_fresh_scenes(3, true); }

TEST(any_number_of_threads_gives_the_same_pixels) {
    static Story one, many;
    one.seed = many.seed = 7;
    start_copy(&one.edited, 1);
    start_copy(&many.edited, 5);
    for (int frame = 0; frame < FRAMES; frame++) {
        change_scene(&one);
        change_scene(&many);
        assert_int_equal(count_differences(stage_draw(&one.edited.stage), stage_draw(&many.edited.stage), 0),
                         0);
    }
    stage_free(&one.edited.stage);
    stage_free(&many.edited.stage);
}

TEST_MAIN(CASE(an_edited_scene_looks_like_a_fresh_one), CASE(so_does_one_with_effects),
          CASE(any_number_of_threads_gives_the_same_pixels))
