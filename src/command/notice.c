#include "command/notice.h"

#include "base/utf8.h"
#include "scene/model/view.h"
#include "scene/scene.h"

#include <stdatomic.h>
#include <stdio.h>
#include <talus/effects.h>
#include <talus/log.h>
#include <talus/text.h>

enum { MOST_LINES = 14 };

static const float SIZE = 0.22f, MARGIN = 0.2f;

static struct {
    atomic_flag is_busy; // any thread may log
    char text[2048];
    size_t length, lines;
    tl_drawable drawable;
} notice = {.is_busy = ATOMIC_FLAG_INIT};

static void lock(void) {
    while (atomic_flag_test_and_set(&notice.is_busy)) continue;
}

// The first lines name the cause. A compiler quotes the source, which may not be UTF-8.
void tli_notice_add(const char *text) {
    lock();
    for (size_t left = strlen(text);
         left && notice.lines < MOST_LINES && notice.length + 6 < sizeof notice.text;) {
        size_t size = tli_utf8_decode(text, left, &(uint32_t){0});
        if (size) memcpy(notice.text + notice.length, text, size);
        else notice.text[notice.length] = '?', size = 1;
        notice.lines += *text == '\n';
        notice.length += size;
        text += size;
        left -= size;
    }
    atomic_flag_clear(&notice.is_busy);
}

void tli_notice_clear(void) {
    lock();
    notice.length = notice.lines = 0;
    atomic_flag_clear(&notice.is_busy);
}

static void log_and_note(tl_log_level level, const char *message, void *user) {
    static const char *const PREFIXES[] = {
        [TL_LOG_INFO] = "", [TL_LOG_WARNING] = "warning: ", [TL_LOG_ERROR] = "error: "};
    (void)user;
    (void)fprintf(stderr, "talus: %s%s\n", PREFIXES[level], message);
    if (level != TL_LOG_ERROR) return;
    tli_notice_add(message);
    tli_notice_add("\n");
}

void tli_notice_take_errors(void) { tl_set_log(log_and_note, NULL); }

void tli_notice_show(tl_scene *scene) {
    char text[sizeof notice.text];
    lock();
    (void)snprintf(text, sizeof text, "%.*s",
                   (int)(notice.length - (notice.length && notice.text[notice.length - 1] == '\n')),
                   notice.text);
    atomic_flag_clear(&notice.is_busy);
    if (!tl_scene_has(scene, notice.drawable) && *text) {
        notice.drawable =
            tl_scene_add(scene, tl_text, .size = SIZE, .typeface = TL_MONOSPACE, .align = TL_ALIGN_LEFT,
                         .anchor = {-1, 1}, .background = tl_rgba(0x600000, 0.92f), .padding = MARGIN);
        tl_pin_to_frame(scene, notice.drawable, (tl_pin){.anchor = {-1, 1}});
        tl_set_layer(scene, notice.drawable, TLI_OVERLAY_LAYER + 2);
    }
    if (!tl_scene_has(scene, notice.drawable)) return;
    tli_view frame = tli_pinned_view_of(scene);
    tl_set_visible(scene, notice.drawable, *text);
    tl_scene_edit(scene, notice.drawable, tl_text, text, text);
    tl_scene_edit(scene, notice.drawable, tl_text, width,
                  tli_max(frame.size.x / frame.pixels - 2 * MARGIN, 1));
}
