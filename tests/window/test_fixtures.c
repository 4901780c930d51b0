// The files in tests/fixtures. The recording has each kind of line, and the save each kind of field: it is
// the world that this program was left with after that input.
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

typedef enum { EARLY, LATE } Era;
TL_TYPE(Era, TL_ENUM(Era, EARLY, LATE));

typedef struct {
    double elapsed;
    uint64_t steps;
} Clock;
TL_TYPE(Clock, TL_FIELDS(Clock, elapsed, steps));

// What an event was, and when.
typedef struct {
    int kind, numbers[3];
    tl_vec2 at;
    char *text;
    Clock clock;
    Era era;
    tl_entity previous;
    tl_texture texture;
    tl_color color;
    bool is_closing;
    tl_vec3 window;
} Seen;
static void drop_seen(void *seen) { free(((Seen *)seen)->text); }
TL_TYPE(Seen, .drop = drop_seen,
        TL_FIELDS(Seen, kind, numbers, at, text, typed(Clock, clock), typed(Era, era), previous, texture,
                  color, is_closing, window));
TL_TAG(Root);

TL_SYSTEM(count_steps, write(Clock, clock)) { clock->steps++; }

TL_SYSTEM(watch, read(tl_input, input), read(tl_time, time), read(tl_window, window), read(tl_assets, assets),
          write(Clock, clock), local(tl_entity, previous), world(world)) {
    clock->elapsed = time->elapsed;
    if (!time->tick)
        tl_spawn(world, TL_TAGGED(Root), TL_VALUE(tl_name, "root"),
                 TL_VALUE(tl_transform, .angle = 0.1f, .rotation = {0, 1, 0, 0}));
    for (size_t i = 0; i < tl_input_event_count(input); i++) {
        tl_input_event event = tl_input_event_at(input, i);
        Seen seen = {
            (int)event.kind,
            {(int)event.key, event.gamepad, event.control},
            {event.x, event.y},
            event.text ? strdup(event.text) : NULL,
            *clock,
            time->tick > 2 ? LATE : EARLY,
            *previous,
            tl_asset_find(assets, tl_texture, "paper"),
            TL_TEAL,
            tl_window_close_requested(window),
            {(float)tl_window_width(window), (float)tl_window_height(window), tl_window_scale(window)}};
        *previous = tl_spawn(world, TL_VALUE_OF(Seen, &seen), TL_VALUE(tl_child_of, tl_find(world, "root")));
    }
}

static tl_app *new_app(const char *replay) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .replay = replay});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.keep_open = true});
    tl_texture_add(tl_get_resource(app, tl_assets), "paper", &(tl_texture_desc){.width = 1, .height = 1});
    tl_insert_resource(app, Clock, .steps = 0);
    tl_add_system(app, TL_FIXED_UPDATE, count_steps);
    tl_add_system(app, TL_UPDATE, watch);
    return app;
}

static char *save_and_free(tl_app *app) {
    char *text =
        tl_world_save_text(tl_app_world(app), NULL, &(tl_save_desc){.resources = {TL_TYPE_OF(Clock)}});
    assert_int_equal(tl_app_free(app), 0);
    return text;
}

TEST(the_recording_of_0_2_replays_to_the_world_of_its_save) {
    tl_app *app = new_app(TEST_SOURCE_DIR "/tests/fixtures/0.2/input.txt");
    while (tl_app_tick(app)) continue;
    assert_int_equal(tl_world_count(tl_app_world(app)), 1 + 17);
    char *replayed = save_and_free(app);

    app = new_app(NULL);
    assert_true(tl_world_load(tl_app_world(app), TEST_SOURCE_DIR "/tests/fixtures/0.2/save.json", NULL));
    assert_true(tl_get_resource(app, Clock)->elapsed == 0.30000000000000004);
    char *loaded = save_and_free(app);
    assert_string_equal(replayed, loaded);
    assert_string_equal(test_log(), "");
    tl_free(replayed);
    tl_free(loaded);
}

TEST_MAIN(CASE(the_recording_of_0_2_replays_to_the_world_of_its_save))
