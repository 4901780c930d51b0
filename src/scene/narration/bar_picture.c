#include <stdio.h>
#include <talus/shapes.h>
#include <talus/text.h>

#include "base/utf8.h"
#include "scene/kinds/kinds.h"
#include "scene/narration/bar.h"
#include "scene/narration/sections.h"

static const float MIDDLE = TLI_BAR_HEIGHT / 2, TEXT_SIZE = 13, TRACK = 4, SECTION_GAP = 3;
static const tl_color SHADE = {0.08f, 0.08f, 0.1f, 0.85f}, UNPLAYED = {1, 1, 1, 0.3f};

typedef struct {
    char text[96];
} Words;

static Words write_time(double seconds) {
    Words words;
    int whole = (int)seconds;
    if (whole < 3600) snprintf(words.text, sizeof words.text, "%d:%02d", whole / 60, whole % 60);
    else snprintf(words.text, sizeof words.text, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
    return words;
}

// Cut to about so many bytes.
static Words name_at(const tli_cues *sections, double time, size_t most) {
    const char *name = "";
    for (size_t i = 0; sections && i < sections->count && sections->items[i].start <= time + 1e-6; i++)
        name = sections->items[i].text;
    size_t size = strcspn(name, "\r\n");
    Words words;
    snprintf(words.text, sizeof words.text, "%.*s%s",
             (int)tli_utf8_valid_length(name, size < most ? size : most), name, size > most ? "…" : "");
    return words;
}

static void emit_play_sign(tl_emitter *out, tl_vec3 at, float size) {
    const tl_vec2 corners[] = {{-0.4f * size, -size / 2}, {0.5f * size, 0}, {-0.4f * size, size / 2}};
    tl_emit(out, at, tl_polygon, .points = TL_SLICE(corners));
}

static void emit_stretch(tl_emitter *out, float from, float to, tl_color color) {
    if (to > from)
        tl_emit_rect(out, (tl_vec2){(from + to) / 2, MIDDLE}, (tl_vec2){to - from, TRACK}, 0,
                     &(tl_style){.fill = color});
}

// A gap marks the start of each section.
static void emit_track(tl_emitter *out, const tli_bar *bar, const tli_cues *sections) {
    float from = tli_bar_left(bar), now = tli_bar_place(bar, bar->time);
    size_t count = sections ? sections->count : 0;
    for (size_t i = 0; i <= count; i++) {
        float next = tli_bar_place(bar, i < count ? fmin(sections->items[i].start, bar->end) : bar->end);
        float to = i < count ? next - SECTION_GAP : next;
        emit_stretch(out, from, tli_min(to, now), TL_BLUE);
        emit_stretch(out, tli_max(from, now), to, UNPLAYED);
        from = next;
    }
    tl_emit_circle(out, (tl_vec2){now, MIDDLE}, 6, NULL);
}

static void emit_hint(tl_emitter *out, const tli_bar *bar, const tli_cues *sections) {
    Words name = name_at(sections, bar->pointed, 60);
    char text[2 * sizeof name + 2];
    snprintf(text, sizeof text, "%s%s%s", write_time(bar->pointed).text, *name.text ? "  " : "", name.text);
    float x = tli_bar_place(bar, bar->pointed);
    tl_emit(out, TL_XY(x, TLI_BAR_HEIGHT + 4), tl_text, .text = text, .size = TEXT_SIZE, .background = SHADE,
            .anchor = {2 * x / bar->frame.x - 1, -1});
}

static void project_bar(const void *state, tl_emitter *out) {
    const tli_bar *bar = state;
    const tli_cues *sections = tli_sections_of(tli_emitter_scene(out));
    tl_emit_rect(out, (tl_vec2){bar->frame.x / 2, MIDDLE}, (tl_vec2){bar->frame.x, TLI_BAR_HEIGHT}, 0,
                 &(tl_style){.fill = SHADE});
    if (bar->is_paused) emit_play_sign(out, TL_XY(20, MIDDLE), 14);
    for (int i = 0; i < 2 && !bar->is_paused; i++)
        tl_emit_rect(out, (tl_vec2){i ? 24 : 16, MIDDLE}, (tl_vec2){4, 14}, 0, NULL);
    char times[2 * sizeof(Words) + 3];
    snprintf(times, sizeof times, "%s / %s", write_time(bar->time).text, write_time(bar->end).text);
    if (tli_bar_left(bar) > 100)
        tl_emit(out, TL_XY(40, MIDDLE), tl_text, .text = times, .size = TEXT_SIZE, .anchor = {-1, 0});
    emit_track(out, bar, sections);
    Words name = name_at(sections, bar->time, 18);
    if (bar->frame.x - tli_bar_right(bar) > 100)
        tl_emit(out, TL_XY(tli_bar_right(bar) + 16, MIDDLE), tl_text, .text = name.text, .size = TEXT_SIZE,
                .anchor = {-1, 0});
    if (bar->pointed >= 0) emit_hint(out, bar, sections);
    if (!bar->awaits_click) return;
    tl_vec3 center = TL_XY(bar->frame.x / 2, bar->frame.y / 2);
    tl_emit_circle(out, tli_xy(center), 40, &(tl_style){SHADE, .stroke.width = 2});
    emit_play_sign(out, tli_add(center, TL_XY(3, 0)), 34);
}

const tl_kind tli_bar_kind = {"bar", sizeof(tli_bar), .project = project_bar};
