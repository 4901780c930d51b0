// The view plugin: a sprite for each body, and sparks for each burst.
#include "view.h"

#include <math.h>
#include <stdio.h>

enum { CELL = 18 }; // texels along a sprite's square in the sheet

typedef struct {
    tl_vec2 velocity;
    float life; // seconds left
} Spark;
TL_PRIVATE_TYPE(Spark);

TL_QUERY(Unseen, entity(id), read(Body, body), without(Shown));
TL_QUERY(Sprites, read(Body, body), read(Shown, shown));
TL_QUERY(Sparks, entity(id), write(Spark, spark), read(Shown, shown));

void drop_shown(void *value) {
    const Shown *shown = value;
    tl_scene_remove(shown->scene, shown->drawable);
}

tl_image sprite_of(const Sheet *sheet, Species species, uint32_t frame) {
    return (tl_image){sheet->texture, .height = 0.9f, .pixelated = true,
                      .crop = {species * CELL, frame * CELL, CELL, CELL}};
}

tl_drawable place(tl_scene *scene, tl_drawable drawable, float x, float y, int32_t layer) {
    tl_set_position(scene, drawable, (tl_vec3){x, y, 0});
    tl_set_layer(scene, drawable, layer);
    return drawable;
}

TL_SYSTEM(load_sheet, write(tl_assets, assets), commands(cmd)) {
    const tl_texture_desc sheet = {.path = tl_program_file(assets, "sprites.png")};
    tl_insert_resource(cmd, Sheet, tl_texture_add(assets, "sprites", &sheet));
}

// A narrow window shows more than the field's height, so that its whole width fits.
TL_SYSTEM(fit_camera, read(tl_frame, frame), write(tl_scene, scene)) {
    float aspect = (float)tl_frame_width(frame) / (float)tl_frame_height(frame);
    tl_set_camera(scene, &(tl_camera){.height = 2 * fmaxf(FIELD_Y, FIELD_X / aspect)});
}

TL_SYSTEM(add_sprites, write(tl_scene, scene), read(Sheet, sheet), each(Unseen, u), commands(cmd)) {
    tl_image sprite = sprite_of(sheet, u.body->species, 0);
    tl_insert(cmd, u.id, TL_VALUE(Shown, scene, tl_scene_add_of(scene, tl_image, &sprite)));
}

TL_SYSTEM(pose_sprites, read(tl_time, time), write(tl_scene, scene), read(Sheet, sheet), each(Sprites, s)) {
    const Body *body = s.body;
    tl_drawable drawable = s.shown->drawable;
    float t = time->fixed_fraction;
    place(scene, drawable, body->before.x + (body->at.x - body->before.x) * t,
          body->before.y + (body->at.y - body->before.y) * t, SPRITE_LAYER);
    tl_image sprite = sprite_of(sheet, body->species,
                                (uint32_t)fmod(time->elapsed * (is_alien(body->species) ? 3 : 12), 2));
    tl_scene_edit_of(scene, drawable, tl_image, &sprite);
    tl_set_opacity(scene, drawable, body->shield > 0 ? 0.6f + 0.4f * cosf(body->shield * 18) : 1);
    if (body->species == SHIP) tl_set_angle(scene, drawable, -0.03f * body->velocity.x);
}

static void add_spark(tl_commands *cmd, tl_scene *scene, tl_drawable drawable, tl_vec2 at, Spark spark) {
    tl_spawn(cmd, TL_VALUE_OF(Spark, &spark),
             TL_VALUE(Shown, scene, place(scene, drawable, at.x, at.y, SPARK_LAYER)));
}

TL_SYSTEM(add_sparks, write(tl_scene, scene), receives(Burst, bursts), local(uint32_t, seed), commands(cmd)) {
    static const struct {
        tl_color color;
        int count;
    } SPARKS[] = {
        [SHIP] = {TL_RGB(0xFFFFFF), 60}, [CRAB] = {TL_RGB(0x9CF27A), 24}, [JELLY] = {TL_RGB(0xFFA3E0), 24},
        [BAT] = {TL_RGB(0xFFD166), 32},  [GEM] = {TL_RGB(0x4DE8D8), 12},  [BOLT] = {TL_RGB(0x9FF3FF), 4},
        [ORB] = {TL_RGB(0xFF4D6D), 8},
    };
    TL_FOR_EVENT(Burst, burst, bursts) {
        tl_color color = SPARKS[burst->species].color;
        for (int i = 0; i < SPARKS[burst->species].count; i++) {
            float angle = random_between(seed, 0, 6.283f), speed = random_between(seed, 0.8f, 4.5f);
            Spark spark = {{speed * cosf(angle), speed * sinf(angle)}, random_between(seed, 0.3f, 0.9f)};
            add_spark(cmd, scene, tl_scene_add(scene, tl_rect, 0.08f, 0.08f, .fill = color), burst->at,
                      spark);
        }
        if (!burst->points) continue;
        char points[16];
        snprintf(points, sizeof points, "+%d", burst->points);
        add_spark(cmd, scene, tl_scene_add(scene, tl_text, points, .size = 0.3f), burst->at,
                  (Spark){{0, 2}, 0.9f});
    }
}

TL_SYSTEM(fade_sparks, read(tl_time, time), write(tl_scene, scene), each(Sparks, s), commands(cmd)) {
    Spark *spark = s.spark;
    float drag = expf(-4 * time->delta);
    spark->velocity = (tl_vec2){spark->velocity.x * drag, spark->velocity.y * drag};
    spark->life -= time->delta;
    tl_vec3 at = tl_get_position(scene, s.shown->drawable);
    place(scene, s.shown->drawable, at.x + spark->velocity.x * time->delta,
          at.y + spark->velocity.y * time->delta, SPARK_LAYER);
    tl_set_opacity(scene, s.shown->drawable, 3 * spark->life);
    if (spark->life <= 0) tl_despawn(cmd, s.id);
}

void view_plugin(tl_app *app, const void *options) {
    (void)options;
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Starfall"});
    tl_add_plugin(app, tl_scene_plugin, &(tl_scene_desc){.fixed_camera = true});
    tl_add_plugin(app, rules_plugin, NULL);
    tl_add_system(app, TL_STARTUP, load_sheet);
    tl_add_system(app, TL_READY, make_sky);
    tl_add_system(app, TL_READY, make_hud);
    tl_add_system(app, TL_PRE_UPDATE, fit_camera);
    tl_add_system(app, TL_FIXED_PRE_UPDATE, read_controls, .before = {"change_phase"});
    tl_add_system(app, TL_UPDATE, add_sprites);
    tl_add_system(app, TL_UPDATE, add_sparks);
    tl_add_system(app, TL_UPDATE, scroll_stars);
    tl_add_system(app, TL_UPDATE, update_hud);
    tl_add_system(app, TL_POST_UPDATE, pose_sprites);
    tl_add_system(app, TL_POST_UPDATE, fade_sparks);
}
