// From a descriptor and its flags to the tl_settings and tl_args resources.
#include "app/app.h"

#include "app/flags.h"
#include "base/text.h"
#include "base/thread.h"

#include <math.h>
#include <stdlib.h>

#define MAX_SECONDS 1e9
// In frames. A time that was rounded to six decimals still means the frame that it was worked out from.
#define FRAME_TOLERANCE 1e-3

static uint64_t first_frame_from(double seconds, uint32_t fps) {
    return (uint64_t)fmax(0, ceil(seconds * fps - FRAME_TOLERANCE));
}

static bool check_ranges(const tl_app_desc *desc) {
    if (!(desc->from >= 0 && desc->from <= MAX_SECONDS && desc->to >= 0 && desc->to <= MAX_SECONDS))
        return tl_fail(TL_ERROR_USAGE, "from (%g) and to (%g) must be times from 0 to %g seconds", desc->from,
                       desc->to, MAX_SECONDS);
    if (!desc->width != !desc->height || desc->width > TLI_MAX_SIDE || desc->height > TLI_MAX_SIDE)
        return tl_fail(TL_ERROR_USAGE, "the size is %ux%u; give both sides, each from 1 to %d", desc->width,
                       desc->height, TLI_MAX_SIDE);
    if (desc->fps > TLI_MAX_FPS || desc->quality > TLI_MAX_QUALITY || desc->threads > TLI_MAX_THREADS)
        return tl_fail(TL_ERROR_USAGE, "fps is at most %d, quality %d and threads %d", TLI_MAX_FPS,
                       TLI_MAX_QUALITY, TLI_MAX_THREADS);
    return true;
}

static tl_settings with_defaults(const tl_app_desc *desc) {
    uint32_t fps = desc->fps ? desc->fps : TLI_USUAL_FPS;
    uint64_t frames = desc->frames, end = first_frame_from(desc->to, fps);
    if (desc->to > 0 && end == 0) end = 1;
    if (end && (!frames || end < frames)) frames = end;
    // A browser has one thread, whatever was asked for.
    uint32_t threads = desc->threads && tli_can_start_threads ? desc->threads : (uint32_t)tli_core_count();
    return (tl_settings){
        .headless = desc->headless || desc->record,
        .frames = frames,
        .first_frame = first_frame_from(desc->from, fps),
        .width = desc->width ? desc->width : TLI_USUAL_WIDTH,
        .height = desc->height ? desc->height : TLI_USUAL_HEIGHT,
        .fps = fps,
        .size_given = desc->width != 0,
        .fps_given = desc->fps != 0,
        .screenshot = desc->screenshot,
        .record = desc->record,
        .encoder = desc->encoder,
        .from = desc->from,
        .to = desc->to,
        .quality = desc->quality,
        .threads = threads,
        .stats = desc->stats,
        .handle_errors = desc->handle_errors,
        .gpu = desc->gpu,
        .section_name = desc->section_name,
        .subtitles = desc->subtitles,
        .transparent = desc->transparent,
        .inspect = desc->inspect,
        .record_input = desc->record_input,
        .replay = desc->replay,
        .trace = desc->trace,
    };
}

static bool check_span(const tl_settings *settings) {
    return !settings->frames || settings->first_frame < settings->frames ||
           tl_fail(TL_ERROR_USAGE, "--from %g leaves no frame to render: the run ends at %g seconds",
                   settings->from, (double)settings->frames / settings->fps);
}

// Points `*string` at a copy that lives as long as the app.
static bool keep(tl_app *app, const char **string) {
    if (!*string) return true;
    char *copy = tli_array_reserve(&app->strings, app->strings.count + 1) ? tli_text_copy(*string) : NULL;
    if (copy) *string = app->strings.items[app->strings.count++] = copy;
    return copy != NULL;
}

static bool insert(tl_app *app, tl_settings *settings) {
    const char **strings[] = {&settings->screenshot, &settings->record,       &settings->encoder,
                              &settings->gpu,        &settings->section_name, &settings->record_input,
                              &settings->replay,     &settings->trace};
    for (size_t i = 0; i < TLI_COUNT(strings); i++)
        if (!keep(app, strings[i])) return false;
    for (size_t i = 0; i < app->words.count; i++)
        if (!keep(app, &app->words.items[i])) return false;
    app->words.items[app->words.count] = NULL;
    if (!tl_insert_resource_of(app->world, tl_settings, settings)) return false;
    app->settings = tl_get_resource(app->world, tl_settings);
    return tl_insert_resource(app->world, tl_args, .count = (int)app->words.count,
                              .values = app->words.items);
}

bool tli_settings_load(tl_app *app, const tl_app_desc *given) {
    tl_app_desc desc = *given;
    const char *gpu = getenv("TALUS_GPU");
    if (gpu && *gpu) desc.gpu = gpu;
    if (!tli_array_reserve(&app->words, (desc.argc > 0 ? (size_t)desc.argc : 0) + 1)) return false;
    desc.from = -1; // which the flag cannot give
    tli_flags_result result = tli_flags_parse(&desc, app->words.items, &app->words.count);
    bool has_from_flag = desc.from >= 0;
    if (!has_from_flag) desc.from = given->from;
    if (result == TLI_FLAGS_RUN && !check_ranges(&desc)) result = TLI_FLAGS_REFUSED;

    // An app that will not start gets the defaults, so that its plugins find nothing more to refuse.
    tl_settings settings = with_defaults(result == TLI_FLAGS_RUN ? &desc : &(tl_app_desc){0});
    settings.from_given = has_from_flag || settings.from > 0;
    if (!check_span(&settings)) result = TLI_FLAGS_REFUSED;
    app->exit_requested = result == TLI_FLAGS_HELPED;
    if (result == TLI_FLAGS_REFUSED) tl_app_fail(app);
    return insert(app, &settings);
}
