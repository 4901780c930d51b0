// Sounds and voices, measured by the samples that a recording would get.
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FPS = 50, TICK = TL_SAMPLE_RATE / FPS };

typedef struct {
    tl_app *app;
    tl_assets *assets;
    tl_audio *audio;
} desk;

static desk desk_new(bool is_headless) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = is_headless, .fps = FPS, .handle_errors = true});
    tl_add_plugin(app, tl_sound_plugin, NULL);
    tl_insert_resource(app, tl_recording, .cue_delay = 0);
    return (desk){app, tl_get_resource(app, tl_assets), tl_get_resource(app, tl_audio)};
}

static const tl_stereo_sample *next_tick(const desk *d) {
    assert_true(tl_app_tick(d->app));
    tl_slice sound = tl_get_resource(d->app, tl_recording)->sound;
    assert_int_equal(sound.count, TICK);
    return sound.data;
}

// Sample i is i, so a sample tells its own place.
static tl_sound add_ramp(const desk *d, size_t length) {
    static float samples[30000];
    for (size_t i = 0; i < length; i++) samples[i] = (float)i / 32768;
    return tl_sound_add(d->assets, NULL, &(tl_sound_desc){.samples = TL_SLICE_OF(samples, length)});
}

TEST(voices_add_up_with_their_volume_and_pan) {
    desk d = desk_new(true);
    tl_sound ramp = add_ramp(&d, 1500);
    tl_voice left = tl_sound_play(d.audio, ramp, &(tl_voice_desc){.pan = -1});
    tl_sound_play(d.audio, ramp, &(tl_voice_desc){.volume = 4, .pan = 0.5f, .loop = true});
    const tl_stereo_sample *heard = next_tick(&d);
    assert_true(heard[0].left == 0 && heard[100].left == 100 + 200 && heard[100].right == 400);
    assert_true(tl_voice_playing(d.audio, left));
    heard = next_tick(&d);
    assert_true(heard[1499 - TICK].left == 3 * 1499 && heard[1510 - TICK].left == 20);
    assert_false(tl_voice_playing(d.audio, left) || tl_voice_stop(d.audio, left));
    tl_audio_set_volume(d.audio, 100);
    assert_int_equal(next_tick(&d)[900].right, INT16_MAX);
    assert_int_equal(tl_app_free(d.app), 0);
}

static int steepest(const tl_stereo_sample *samples, int before) {
    int most = 0;
    for (int i = 0; i < TICK; before = samples[i++].left)
        most = abs(samples[i].left - before) > most ? abs(samples[i].left - before) : most;
    return most;
}

TEST(pausing_jumping_and_stopping_do_not_click) {
    desk d = desk_new(true);
    tl_voice voice = tl_sound_play(d.audio, add_ramp(&d, 30000), NULL);
    tl_voice_sync(d.audio, voice, -0.01);
    assert_int_equal(next_tick(&d)[500].left, 20);
    tl_voice_sync(d.audio, voice, 0.5);
    const tl_stereo_sample *heard = next_tick(&d);
    assert_true(heard[TICK - 1].left == 24000 + TICK - 1 && steepest(heard, 479) < 120);
    tl_voice_set_paused(d.audio, voice, true);
    assert_true(steepest(next_tick(&d), 24000 + TICK) < 120);
    assert_int_equal(steepest(next_tick(&d), 0), 0);
    tl_voice_set_paused(d.audio, voice, false);
    int last = next_tick(&d)[TICK - 1].left;
    assert_in_range(last, 24000 + 2 * TICK, 24000 + 2 * TICK + 250);
    tl_voice_stop(d.audio, voice);
    heard = next_tick(&d);
    assert_true(steepest(heard, last) < 120 && heard[300].left == 0);
    assert_int_equal(tl_app_free(d.app), 0);
}

TEST(a_voice_plays_a_stretch_and_the_oldest_makes_way) {
    desk d = desk_new(true);
    tl_sound ramp = add_ramp(&d, 30000);
    tl_sound_play(d.audio, ramp, &(tl_voice_desc){.from = 0.25, .duration = 0.015});
    const tl_stereo_sample *heard = next_tick(&d);
    assert_true(heard[300].left == 12300 && heard[720].left == 0);
    tl_voice music = tl_sound_play(d.audio, ramp, &(tl_voice_desc){.loop = true}),
             first = tl_sound_play(d.audio, ramp, NULL);
    for (int i = 0; i < 10 * TL_MAX_VOICES; i++) assert_true(tl_sound_play(d.audio, ramp, NULL).id);
    assert_true(tl_voice_playing(d.audio, music) && !tl_voice_playing(d.audio, first));
    tl_asset_remove(d.assets, ramp.asset);
    assert_int_equal(steepest(next_tick(&d), 0), 0);
    assert_false(tl_sound_play(d.audio, ramp, NULL).id || tl_voice_playing(d.audio, music));
    assert_error(TL_ERROR_STALE, "was removed");
    assert_false(tl_voice_set_pan(d.audio, music, NAN));
    assert_error(TL_ERROR_ARGUMENT, "from -1 to 1");
    assert_int_equal(tl_app_free(d.app), 0);
}

// ---- Files ----

// A second of 440 Hz at half the full level, on the left alone if it is stereo.
static const char *make_tone(const char *name, const char *codec, const char *rate, const char *layout) {
    const char *path = test_path(name);
    char source[128];
    snprintf(source, sizeof source, "aevalsrc=%s:s=%s:d=1", layout, rate);
    assert_int_equal(TEST_RUN("ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, "-c:a", codec,
                              "-metadata", "title=ä", path)
                         .status,
                     0);
    return path;
}

#define MONO "sin(440*2*PI*t)/2"

TEST(each_format_and_rate_gives_the_same_tone) {
    const char *const FILES[][4] = {
        {"a.wav", "pcm_s16le", "48000", MONO},  {"b.wav", "pcm_s24le", "44100", MONO "|0"},
        {"c.wav", "pcm_f32le", "96000", MONO},  {"d.WAV", "pcm_u8", "8000", MONO},
        {"e.flac", "flac", "22050", MONO "|0"}, {"f.ogg", "libvorbis", "44100", MONO "|0"},
        {"g.ogg", "libopus", "48000", MONO},    {"h.mp3", "libmp3lame", "44100", MONO "|0"},
    };
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        desk d = desk_new(true);
        tl_sound tone = tl_sound_add(
            d.assets, NULL,
            &(tl_sound_desc){.path = make_tone(FILES[i][0], FILES[i][1], FILES[i][2], FILES[i][3])});
        tl_sound_play(d.audio, tone, NULL);
        for (int tick = 0; tick < 25; tick++) next_tick(&d);
        const tl_stereo_sample *heard = next_tick(&d);
        const tl_sound_info *info = tl_asset_value(d.assets, tl_sound, tone);
        assert_true(info && fabs(info->duration - 1) < 0.002);
        for (int n = 0; n < TICK; n++) {
            double expected = 16384 * sin(440.0 * 2 * TL_PI * n / TL_SAMPLE_RATE);
            if (fabs(heard[n].left - expected) > 1200 ||
                fabs(heard[n].right - (info->channels == 1 ? expected : 0)) > 1200)
                fail_msg("%s: sample %d is %d and %d, for %g", FILES[i][0], n, heard[n].left, heard[n].right,
                         expected);
        }
        assert_int_equal(tl_app_free(d.app), 0);
    }
}

static void assert_unreadable(const char *path, const char *cause) {
    desk d = desk_new(true);
    tl_sound sound = tl_sound_add(d.assets, NULL, &(tl_sound_desc){.path = path});
    tl_assets_upload(d.assets);
    const char *reason = tl_asset_reason(d.assets, sound.asset);
    if (!reason || !strstr(reason, cause) || !strstr(reason, path))
        fail_msg("%s: %s", path, reason ? reason : "it was read");
    tl_clear_error();
    tl_app_free(d.app);
}

static double duration_of(const char *path) {
    desk d = desk_new(true);
    tl_sound sound = tl_sound_add(d.assets, NULL, &(tl_sound_desc){.path = path});
    tl_assets_upload(d.assets);
    const tl_sound_info *info = tl_asset_value(d.assets, tl_sound, sound);
    double duration = info ? info->duration : -1;
    tl_app_free(d.app);
    return duration;
}

static const char *with_tail(const char *path, const char *name, const char *tail, size_t tail_size) {
    size_t size;
    char *bytes = test_read_file(path, &size), *both = malloc(2 * size + tail_size);
    memcpy(both, bytes, size);
    memcpy(both + size, tail ? tail : bytes, tail ? tail_size : size);
    const char *written = test_write_file(name, both, size + (tail ? tail_size : size));
    free(bytes);
    free(both);
    return written;
}

TEST(files_as_people_keep_them_are_read_to_their_end) {
    const char *bare = test_path("bare.mp3"), TAG[128] = "TAGtitle";
    assert_int_equal(TEST_RUN("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=4", "-q:a", "4",
                              "-write_xing", "0", bare)
                         .status,
                     0);
    assert_true(fabs(duration_of(bare) - 4) < 0.1);
    assert_true(
        fabs(duration_of(with_tail(make_tone("a.mp3", "libmp3lame", "44100", MONO), "twice.mp3", NULL, 0)) -
             2) < 0.1);
    assert_true(duration_of(with_tail(make_tone("a.flac", "flac", "48000", MONO), "tagged.flac", TAG,
                                      sizeof TAG)) == 1);
    assert_unreadable(with_tail(make_tone("a.ogg", "libvorbis", "48000", MONO), "twice.ogg", NULL, 0),
                      "several files");
}

TEST(a_missing_or_damaged_file_is_named) {
    assert_unreadable(test_path("none.wav"), "No such file");
    assert_unreadable(test_write_file("empty.wav", "", 0), "is no WAV");
    assert_unreadable(test_write_file("text.mp3", "<html>Not found</html>", 22), "is no WAV");
    assert_unreadable(make_tone("surround.wav", "pcm_s16le", "48000", "0|0|0|0|0|0"), "6 channels");
    const char *const FILES[][2] = {
        {"cut.wav", "pcm_s16le"}, {"cut.flac", "flac"}, {"cut.ogg", "libvorbis"}, {"cut.mp3", "libmp3lame"}};
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        size_t size;
        char *bytes = test_read_file(make_tone(FILES[i][0], FILES[i][1], "44100", "random(0)"), &size);
        assert_unreadable(test_write_file(FILES[i][0], bytes, size * 3 / 4), "cut short");
        free(bytes);
    }
}

// ---- The device. OpenAL reads its settings once, so one case has it. ----

TEST(with_no_device_voices_run_their_course_and_it_is_said_once) {
    setenv("ALSOFT_DRIVERS", "wave", 1); // which has no file to write
    desk d = desk_new(false);
    tl_sound ramp = add_ramp(&d, 4800);
    for (int round = 0; round < 2; round++) {
        tl_voice voice = tl_sound_play(d.audio, ramp, NULL);
        int ticks = 0;
        for (; tl_voice_playing(d.audio, voice); ticks++)
            assert_true(tl_app_set_delta(d.app, 0.02) && tl_app_tick(d.app));
        assert_int_equal(ticks, 5);
    }
    assert_int_equal(test_log_problems(), 1);
    assert_non_null(strstr(test_log(), "no sound device"));
    assert_int_equal(tl_app_free(d.app), 0);
}

TEST_MAIN(CASE(voices_add_up_with_their_volume_and_pan), CASE(pausing_jumping_and_stopping_do_not_click),
          CASE(a_voice_plays_a_stretch_and_the_oldest_makes_way),
          CASE(each_format_and_rate_gives_the_same_tone),
          CASE(files_as_people_keep_them_are_read_to_their_end), CASE(a_missing_or_damaged_file_is_named),
          CASE(with_no_device_voices_run_their_course_and_it_is_said_once))
