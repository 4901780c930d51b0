// Captions. One pinned text shows all that are due, so two that overlap stand one above the other.
#include <talus/effects.h>
#include <talus/narration.h>
#include <talus/text.h>

#include "scene/model/view.h"
#include "scene/narration/cues.h"
#include "scene/timeline/call.h"

enum { MOST_SHOWN = 20000 }; // bytes

static const float SIZE = 0.34f, MARGIN = 0.25f, WIDEST = 12; // in the frame's units

typedef struct {
    tli_cues cues;
    TLI_ARRAY(char) due;
    tl_drawable text;
} Captions;

static void drop_captions(void *state) {
    Captions *captions = state;
    tli_cues_free(&captions->cues);
    tli_array_free(&captions->due);
}

static const char *join_due(Captions *captions, tli_moment now) {
    captions->due.count = 0;
    TLI_EACH(const tl_cue, cue, &captions->cues) {
        if (tli_moment_of(cue->start) > now) break;
        if (tli_moment_of(cue->end) <= now) continue;
        size_t size = strlen(cue->text), total = captions->due.count + size + 1;
        if (total > MOST_SHOWN || !tli_array_reserve(&captions->due, total)) break;
        if (captions->due.count) captions->due.items[captions->due.count - 1] = '\n';
        memcpy(captions->due.items + captions->due.count, cue->text, size + 1);
        captions->due.count = total;
    }
    return captions->due.count ? captions->due.items : "";
}

static void draw(Captions *captions, tl_scene *scene, const tli_timeline *timeline) {
    if (!tl_scene_has(scene, captions->text)) {
        captions->text = tl_scene_add(scene, tl_text, .size = SIZE, .anchor = {0, -1},
                                      .background = {0, 0, 0, 0.7f}, .radius = SIZE / 4);
        tl_pin_to_frame(scene, captions->text, (tl_pin){.anchor = {0, -1}});
        tl_set_layer(scene, captions->text, TLI_OVERLAY_LAYER);
    }
    tli_view frame = tli_pinned_view_of(scene);
    const char *due = join_due(captions, timeline->posed);
    tl_set_visible(scene, captions->text, *due);
    tl_set_position(scene, captions->text, TL_XY(0, MARGIN + timeline->bar_height / frame.pixels));
    tl_scene_edit(scene, captions->text, tl_text, text, due);
    tl_scene_edit(scene, captions->text, tl_text, width,
                  tli_clamp(frame.size.x / frame.pixels - 4 * MARGIN, 1, WIDEST));
}

static void show_captions(void *state, tl_scene *scene, tl_world *world) {
    Captions *captions = state;
    const tli_timeline *timeline = tli_find_timeline(scene);
    tl_recording *recording = tl_get_resource(world, tl_recording);
    if (recording && tl_get_resource(world, tl_settings)->subtitles) {
        recording->subtitles = TL_SLICE_OF(captions->cues.items, captions->cues.count);
        recording->cue_delay = timeline->lag;
    } else if (captions->cues.count) {
        draw(captions, scene, timeline);
    }
}

double tl_caption(tl_scene *scene, const char *text, tl_when when) {
    static const tli_extension CAPTIONS = {sizeof(Captions), drop_captions, show_captions,
                                           .clear = drop_captions};
    tli_call call = tli_call_begin(__func__, scene, when);
    Captions *captions = call.is_valid ? tli_scene_extension(scene, &CAPTIONS) : NULL;
    call.is_valid = captions && tli_cues_add(&captions->cues,
                                             (tl_cue){when.at, when.at + call.when.duration, text}, __func__);
    return tli_call_finish(&call);
}
