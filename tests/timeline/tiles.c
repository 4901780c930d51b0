#include "timeline/tiles.h"

TL_DRAWABLE_WITH(Tiles, tiles, out, .parallel = true) {
    if (tiles->has_backdrop)
        tl_emit_rect(out, (tl_vec2){0, -2}, (tl_vec2){8, 1}, 0, &(tl_style){.fill = tl_rgb(0x0000FF)});
    tl_emit_begin_unit(out, TL_UNIT_WORD);
    for (const char *at = tiles->text; *at; at++) {
        if (*at == ' ') {
            tl_emit_begin_unit(out, TL_UNIT_WORD);
            continue;
        }
        bool is_digit = *at >= '0' && *at <= '9';
        if (is_digit) tl_emit_begin_part(out, "digit");
        tl_emit_token(out, at, 1);
        tl_emit_begin_unit(out, TL_UNIT_LETTER);
        tl_emit_rect(out, (tl_vec2){(float)(at - tiles->text) - 3, 0}, (tl_vec2){1, 1}, 0, NULL);
        if (is_digit) tl_emit_end_part(out);
    }
}

const char *tiles_row(stage *s, double time, float y) {
    static char row[8];
    for (int i = 0; i < 7; i++) {
        uint32_t color = stage_color(s, time, (float)i - 3, y);
        row[i] = (char)(color == 0xFFFFFF ? '#' : color == 0 ? '.' : color == 0xFF0000 ? 'r' : '?');
    }
    return row;
}
