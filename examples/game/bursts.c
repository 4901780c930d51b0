// The sparks and the sound of each burst.
#include "view.h"

#include <math.h>

static const struct {
    tl_color color;
    int sparks;
    const char *sound;
} LOOKS[TURRET + 1] = {
    [SHIP] = {TL_RGB(0xFFFFFF), 60, "wound.ogg"},  [CRAB] = {TL_RGB(0x9CF27A), 24, "blast.ogg"},
    [JELLY] = {TL_RGB(0xFFA3E0), 24, "blast.ogg"}, [BAT] = {TL_RGB(0xFFD166), 32, "blast.ogg"},
    [GEM] = {TL_RGB(0x4DE8D8), 12, "gem.ogg"},     [BOLT] = {TL_RGB(0x9FF3FF), 4, NULL},
};

// ---- Sound ----

TL_DEFINE_SYSTEM(load_sounds, write(tl_assets, assets)) {
    const char *const FILES[] = {"blast.ogg", "bolt.ogg", "gem.ogg", "wound.ogg"};
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++)
        tl_sound_add(assets, FILES[i], &(tl_sound_desc){.path = tl_program_file(assets, FILES[i])});
}

TL_DEFINE_SYSTEM(play_sounds, receives(Burst, bursts), read(tl_assets, assets), write(tl_audio, audio)) {
    TL_FOR_EVENT(Burst, burst, bursts) {
        const char *name = burst->is_launch && burst->species == BOLT ? "bolt.ogg"
                           : burst->is_launch                         ? NULL
                                                                      : LOOKS[burst->species].sound;
        if (name)
            tl_sound_play(audio, tl_asset_find(assets, tl_sound, name),
                          &(tl_voice_desc){.pan = 0.6f * tanhf(burst->at.x / FIELD_X)});
    }
}

// ---- Sparks ----

typedef struct {
    tl_vec2 velocity;
    float life; // seconds left
    tl_color color;
} Spark;
TL_TYPE(Spark, TL_FIELDS(Spark, velocity, life, color));
TL_QUERY(Sparks, entity(id), write(Spark, spark), write(tl_transform, place), read(tl_tie, tie));

TL_DEFINE_SYSTEM(add_sparks, receives(Burst, bursts), local(uint32_t, seed), commands(cmd)) {
    TL_FOR_EVENT(Burst, burst, bursts) {
        for (int i = 0; !burst->is_launch && i < LOOKS[burst->species].sparks; i++) {
            float angle = random_between(seed, 0, 2 * TL_PI), speed = random_between(seed, 0.8f, 4.5f),
                  life = random_between(seed, 0.3f, 0.9f);
            tl_spawn(cmd, TL_VALUE(tl_transform, .position = burst->at),
                     TL_VALUE(Spark, {speed * cosf(angle), speed * sinf(angle)}, life,
                              LOOKS[burst->species].color));
        }
    }
}

TL_DEFINE_SYSTEM(show_spark, on_add(Spark, spark), entity(id), write(tl_scene, scene), commands(cmd)) {
    tl_drawable square = tl_scene_add(scene, tl_rect, 0.08f, 0.08f, .fill = spark->color);
    tl_set_layer(scene, square, SPARK_LAYER);
    tl_insert(cmd, id, TL_TIE(scene, square));
}

TL_DEFINE_SYSTEM(fade_sparks, read(tl_time, time), read(Phase, phase), write(tl_scene, scene),
                 each(Sparks, s), commands(cmd)) {
    float delta = *phase == PAUSED ? 0 : time->delta, drag = expf(-4 * delta);
    s.spark->velocity = (tl_vec2){s.spark->velocity.x * drag, s.spark->velocity.y * drag};
    s.spark->life -= delta;
    s.place->position.x += s.spark->velocity.x * delta;
    s.place->position.y += s.spark->velocity.y * delta;
    tl_set_opacity(scene, s.tie->drawable, 3 * s.spark->life);
    if (s.spark->life <= 0) tl_despawn(cmd, s.id);
}
