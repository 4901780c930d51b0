#include "graphics/film.h"

#include <stdlib.h>

static int frames_drawn;

uint32_t film_color(uint64_t tick) {
    static const uint32_t COLORS[] = {0xE02010, 0x20C040, 0x3050F0, 0xF0E030, 0x000000, 0xFFFFFF, 0x808080};
    return COLORS[tick % 7];
}

TL_SYSTEM(draw, write(tl_frame, frame), read(tl_time, time)) {
    frames_drawn +=
        tl_pass_end(tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(film_color(time->tick))}));
}

int film_run(tl_app_desc desc) {
    if (!desc.width) desc.width = desc.height = 32;
    desc.headless = true;
    frames_drawn = 0;
    tl_app *app = tl_app_new(&desc);
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    tl_add_system(app, TL_RENDER, draw);
    return tl_app_run(app);
}

int film_frames_drawn(void) { return frames_drawn; }

test_image film_decode(const char *path, uint32_t width) {
    const char *raw = test_path("decoded");
    test_result result =
        TEST_RUN("ffmpeg", "-v", "error", "-y", "-i", path, "-vsync", "passthrough", "-sws_flags",
                 "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgba", raw);
    assert_string_equal(result.output, "");
    size_t size;
    const uint8_t *pixels = (uint8_t *)test_read_file(raw, &size);
    assert_non_null(pixels);
    return (test_image){width, (uint32_t)(size / 4 / width), pixels};
}

const char *film_probe(const char *path) {
    return TEST_RUN("ffprobe", "-v", "error", "-show_streams", path).output;
}

const char *film_files(void) { return TEST_RUN("ls", "-A", "--ignore=.output", test_path("")).output; }
