#include "scene/narration/sections.h"

#include <talus/narration.h>

#include "base/text.h"
#include "scene/model/model.h"
#include "scene/timeline/call.h"

enum { MOST_SECTIONS = 1000 };

static void drop_sections(void *state) { tli_cues_free(state); }

static void find_ends(tli_cues *sections, const tl_scene *scene) {
    for (size_t i = 0; i < sections->count; i++)
        sections->items[i].end =
            i + 1 < sections->count ? sections->items[i + 1].start : tl_timeline_end(scene);
}

static void offer_chapters(void *state, tl_scene *scene, tl_world *world) {
    tli_cues *sections = state;
    tl_recording *recording = tl_get_resource(world, tl_recording);
    find_ends(sections, scene);
    if (!recording) return;
    recording->chapters = TL_SLICE_OF(sections->items, sections->count);
    recording->cue_delay = tli_find_timeline(scene)->lag;
}

static const tli_extension SECTIONS = {sizeof(tli_cues), drop_sections, offer_chapters,
                                       .clear = drop_sections};

const tli_cues *tli_sections_of(const tl_scene *scene) { return tli_scene_find_extension(scene, &SECTIONS); }

static const tl_cue *find(const tli_cues *sections, const char *name) {
    TLI_EACH(const tl_cue, section, sections)
        if (name && strcmp(section->text, name) == 0) return section;
    return NULL;
}

static bool choose(tli_timeline *timeline, tl_scene *scene, const char *name) {
    tli_cues *sections = tli_scene_find_extension(scene, &SECTIONS);
    const tl_cue *chosen = find(sections, name);
    find_ends(sections, scene);
    if (!chosen) {
        tli_text names = {0};
        TLI_EACH(const tl_cue, section, sections)
            tli_text_add(&names, "%s\"%s\"", names.length ? ", " : "", section->text);
        return tl_fail(TL_ERROR_USAGE, "there is no section \"%s\"; there are %s", name, names.chars);
    }
    // A recording keeps to the frames that the whole would have.
    const tl_settings *settings = tl_get_resource(scene->world, tl_settings);
    timeline->time = settings->record ? ceil(fmax(chosen->start - 0.5e-6, 0) * settings->fps) / settings->fps
                                      : chosen->start;
    timeline->stop = 0;
    timeline->seek_pending = true;
    if (chosen->end < tl_timeline_end(scene)) timeline->stop = tli_moment_of(chosen->end);
    return chosen->end > chosen->start || tl_fail(TL_ERROR_USAGE, "the section \"%s\" is empty", name);
}

bool tl_section(tl_scene *scene, const char *name, double at) {
    tli_call call = tli_call_begin(__func__, scene, tl_between(at, at));
    tli_cues *sections = call.is_valid ? tli_scene_extension(scene, &SECTIONS) : NULL;
    if (sections && sections->count == MOST_SECTIONS)
        tli_call_refuse(&call, TL_ERROR_LIMIT, "there are 1,000 sections, which is the most");
    if (sections && find(sections, name))
        call.is_valid = tl_fail(TL_ERROR_CONFLICT, "%s: there is a section \"%s\" already", __func__, name);
    call.is_valid = call.is_valid && sections && tli_cues_add(sections, (tl_cue){at, at, name}, __func__);
    if (call.is_valid) call.timeline->choose_section = choose;
    return tli_call_commit(&call);
}
