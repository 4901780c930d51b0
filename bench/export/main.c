// Three animations at 1080p and 60 frames a second: rendered and read back, and then, where ffmpeg and Manim
// are installed, exported by whole processes. Both sides encode with libx264, preset medium, at crf 23.
// `export Explainer FLAGS...` runs one of them as an ordinary app.
#include "bench.h"
#include "graphics/capture/native/recorder.h"
#include "raw_gpu.h"
#include "scenes.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 1920, HEIGHT = 1080, FPS = 60 };
static const double TARGET_MS = 2; // 500 frames a second

typedef struct {
    const char *name;
    void (*compose)(tl_scene *scene);
    double times_faster; // than Manim
    bool uses_tex;
} Film;

static const Film FILMS[] = {
    {"Explainer", compose_explainer, 1.2, false},
    {"Swarm", compose_swarm, 2.5, false},
    {"Lesson", compose_lesson, 3, true},
};
static const Film *const FILMS_END = FILMS + sizeof FILMS / sizeof *FILMS;

static tl_app *app_for(const Film *film, const tl_app_desc *desc) {
    tl_app *app = tl_app_new(desc);
    tl_add_plugin(app, tl_scene_plugin, NULL);
    if (!tl_app_failed(app)) film->compose(tl_get_resource(app, tl_scene));
    return app;
}

// ---- Without an encoder: the recorder's own path, into a sink that only copies each frame out ----

static uint8_t copied[WIDTH * HEIGHT * 4];

static int copy_shot(tli_sink *sink, const tli_shot *shot) {
    for (uint64_t i = 0; i < shot->count; i++)
        memcpy(copied, shot->pixels, tli_grab_layout_of(sink->format, WIDTH, HEIGHT).size);
    return copied[0] > 16; // the corner is black, or the scene is not what it should be
}

static bool check(tli_sink *sink, int cause) {
    return (void)sink, !cause || tl_fail(TL_ERROR_STATE, "a frame came back wrong");
}
static tli_sink_state finish(tli_sink *sink, uint64_t first, uint64_t end) {
    return (void)sink, (void)first, (void)end, TLI_SINK_DONE;
}
static void drop(tli_sink *sink) { (void)sink; }

// Milliseconds a frame, after the first, in which the device and the first pipelines are made.
static double readback_ms(const Film *film, tli_grab_format format) {
    tl_app *app =
        app_for(film, &(tl_app_desc){.headless = true, .width = WIDTH, .height = HEIGHT, .fps = FPS});
    tli_sink sink = {
        .format = format, .writers = 1, .write = copy_shot, .check = check, .finish = finish, .drop = drop};
    tl_recording recording = {0};
    tli_recorder *recorder = tli_recorder_new(
        &sink, &(tli_sink_desc){film->name, WIDTH, HEIGHT, .fps = FPS, .recording = &recording});
    double frames = tl_timeline_end(tl_get_resource(app, tl_scene)) * FPS, start = 0;
    for (int frame = 0; frame <= frames; frame++) {
        while (tl_app_tick_count(app) == (uint64_t)frame)
            if (!tl_app_tick(app)) exit(1);
        recording.first_frame = (uint64_t)frame;
        if (!recorder || !tli_recorder_add(recorder, tl_get_resource(app, tl_gpu), false, 0)) exit(1);
        if (!frame) start = bench_now();
    }
    if (!tli_recorder_finish(recorder)) exit(1);
    double seconds = bench_now() - start;
    tli_recorder_free(recorder);
    tl_app_free(app);
    return 1000 * seconds / frames;
}

static void measure_readback(void) {
    raw_gpu *raw = raw_gpu_new(NULL);
    bool real = raw_gpu_scale(raw, 100) == 100;
    printf("# %s\n", raw_gpu_name(raw));
    double raw_ms = raw_gpu_readback_ms(raw, 3, real ? 300 : 20);
    raw_gpu_free(raw);
    for (const Film *film = FILMS; film < FILMS_END; film++) {
        char name[96];
        (void)snprintf(name, sizeof name, "%s, a frame rendered and read back for video / 500 a second",
                       film->name);
        bench_row(name, readback_ms(film, TLI_GRAB_YUV), TARGET_MS, "ms",
                  real ? BENCH_WITHIN : BENCH_NO_TARGET, 1);
        (void)snprintf(name, sizeof name, "%s, the same as RGBA / raw readback of an empty frame",
                       film->name);
        bench_row(name, readback_ms(film, TLI_GRAB_STRAIGHT), raw_ms, "ms", BENCH_NO_TARGET, 0);
    }
}

// ---- Whole processes ----

// Seconds, or -1 if the program is missing or fails.
#define TIME(...) time_process((const char *[]){__VA_ARGS__, NULL})
static double time_process(const char *const *arguments) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
    double start = bench_now();
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], &quiet, NULL, (char *const *)arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&quiet);
    return status == 0 ? bench_now() - start : -1;
}

// It keeps what TeX and Pango made in `folder`, but no finished clips.
static double time_manim(const Film *film, const char *folder) {
    return TIME(MANIM, "-r", "1920,1080", "--fps", "60", "--disable_caching", "--silent", "--media_dir",
                folder, MANIM_SCENES, film->name);
}

static bool measure_export(const char *self, const Film *film, const char *folder, bool has_manim) {
    char video[256], name[96];
    (void)snprintf(video, sizeof video, "%s/%s.mp4", folder, film->name);
    double talus = TIME(self, film->name, "--record", video, "--size", "1920x1080", "--fps", "60");
    double manim = has_manim ? time_manim(film, folder) : 0;
    (void)snprintf(name, sizeof name, "%s to MP4, whole process / Manim", film->name);
    if (talus < 0 || manim < 0) printf("# %s: %s failed\n", name, talus < 0 ? "Talus" : "Manim");
    else if (has_manim) bench_row(name, talus, manim, "s", BENCH_FASTER, film->times_faster);
    else printf("# %s: %.2f s; Manim is not installed (scripts/setup bench)\n", name, talus);
    if (talus > 0 && manim > 0 && film->uses_tex)
        bench_row("  the same / Manim with its TeX cache warm", talus, time_manim(film, folder), "s",
                  BENCH_NO_TARGET, 0);
    return talus >= 0 && manim >= 0;
}

static void keep_errors(tl_log_level level, const char *message, void *user) {
    if (level != TL_LOG_INFO) (void)fprintf(user, "%s\n", message);
}

int main(int argc, char **argv) {
    for (const Film *film = FILMS; film < FILMS_END; film++)
        if (argc > 1 && !strcmp(argv[1], film->name))
            return tl_app_run(app_for(film, &(tl_app_desc){.argc = argc, .argv = argv}));

    tl_set_log(keep_errors, stderr);
    measure_readback();
    char folder[] = "/tmp/talus-export-XXXXXX";
    if (TIME("ffmpeg", "-version") < 0) return puts("# ffmpeg is not installed, so nothing is exported") < 0;
    if (!mkdtemp(folder)) return 1;
    // This also warms Python's caches, as the rows above did the driver's.
    bool has_manim = TIME(MANIM, "--version") >= 0, is_valid = true;
    for (const Film *film = FILMS; film < FILMS_END; film++)
        is_valid &= measure_export(argv[0], film, folder, has_manim);
    TIME("rm", "-r", folder);
    return !is_valid;
}
