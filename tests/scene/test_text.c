// Shaping, layout and fonts.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "scene/text/layout.h"
#include "stage.h"

enum { MAX_GLYPHS = 16 };

typedef struct {
    size_t count, lines;
    uint32_t ids[MAX_GLYPHS];
    float width;
} Shaped;

static int by_place(const void *a, const void *b) {
    float left = ((const tli_glyph *)a)->left, right = ((const tli_glyph *)b)->left;
    return (left > right) - (left < right);
}

static Shaped shape(const char *text) {
    tli_face_list faces = {{tli_face_open(tli_default_font(), 0, "the default font")}, 1};
    tli_layout layout = {0};
    assert_true(tli_layout_read(&layout, text, strlen(text), (tli_layout_rules){.em = 1}));
    assert_true(tli_array_push(&layout.looks, (tli_look){.faces = faces, .scale = 1}));
    assert_true(tli_layout_lines(&layout));
    qsort(layout.glyphs.items, layout.lines.items[0].glyphs_end, sizeof(tli_glyph), by_place);
    Shaped shaped = {
        .count = layout.glyphs.count, .lines = layout.lines.count, .width = layout.lines.items[0].width};
    for (size_t i = 0; i < shaped.count && i < MAX_GLYPHS; i++) shaped.ids[i] = layout.glyphs.items[i].id;
    tli_layout_release(&layout);
    tli_face_close(faces.faces[0]);
    return shaped;
}

// From left to right, the text has the glyphs that these characters have alone.
#define assert_glyphs(text, ...) check_glyphs(text, (const char *[]){__VA_ARGS__, NULL})
static void check_glyphs(const char *text, const char *const *characters) {
    Shaped shaped = shape(text);
    size_t count = 0;
    for (; characters[count]; count++) assert_int_equal(shaped.ids[count], shape(characters[count]).ids[0]);
    assert_int_equal(shaped.count, count);
}

TEST(pairs_are_kerned) { assert_true(shape("AV").width < shape("A").width + shape("V").width - 0.03f); }

TEST(ligatures_and_accents_are_formed) {
    assert_glyphs("office", "o", "\uFB03", "c", "e");
    assert_glyphs("e\u0301", "\u00E9");
}

// Unicode has a character for each of the joined forms.
TEST(arabic_joins_and_runs_right_to_left) {
    assert_glyphs("\u0628\u064A\u062A", "\uFE96", "\uFEF4", "\uFE91");
}

TEST(directions_mix_within_a_line) {
    assert_glyphs("a \u05D0\u05D1 12 \u05D2.", "a", " ", "\u05D2", " ", "1", "2", " ", "\u05D1", "\u05D0",
                  ".");
    assert_glyphs("\u05D0 (ab)", "(", "a", "b", ")", " ", "\u05D0");
}

TEST(text_as_editors_save_it_reads_the_same) {
    const char *const texts[] = {"a\nb", "a\r\nb", "a\rb", "\uFEFFa\r\nb\r\n"};
    for (size_t i = 0; i < TLI_COUNT(texts); i++) {
        assert_glyphs(texts[i], "a", "b");
        assert_int_equal(shape(texts[i]).lines, 2);
    }
}

// The first column with ink in a band of rows.
static uint32_t left_edge(test_image image, uint32_t top, uint32_t bottom) {
    for (uint32_t x = 0; x < image.width; x++)
        for (uint32_t y = top; y < bottom; y++)
            if (test_pixel(image, x, y) >> 24 > 127) return x;
    return image.width;
}

TEST(lines_are_aligned) {
    stage s = stage_new(160);
    tl_drawable text = tl_scene_add(s.scene, tl_text, .text = "HHH\nH", .size = 2);
    double advance = 40 * shape("H").width;
    const double indents[] = {
        [TL_ALIGN_CENTER] = advance, [TL_ALIGN_LEFT] = 0, [TL_ALIGN_RIGHT] = 2 * advance};
    for (tl_align align = TL_ALIGN_CENTER; align <= TL_ALIGN_RIGHT; align++) {
        tl_scene_edit(s.scene, text, tl_text, align, align);
        test_image image = stage_draw(&s);
        assert_near(left_edge(image, 80, 160) - left_edge(image, 0, 80), indents[align], 1);
    }
    stage_free(&s);
}

TEST(a_background_and_an_anchor_frame_the_text) {
    stage s = stage_new(80);
    tl_drawable label = tl_scene_add(s.scene, tl_text, .text = "H", .size = 2, .background = BLUE,
                                     .padding = 0.5f, .anchor = {-1, -1});
    tl_bounds bounds = tl_get_bounds(s.scene, label);
    assert_near(bounds.min.x, 0, 1e-6);
    assert_near(bounds.min.y, 0, 1e-6);
    assert_near(bounds.max.x, 2 * shape("H").width + 1, 1e-5);
    test_image image = stage_draw(&s);
    assert_pixel(image, 41, 38, 0x0000FFFF);
    assert_int_equal(brightest_red(image), 255);
    stage_free(&s);
}

TEST(text_is_sharp_and_of_one_weight_at_any_scale) {
    stage s = stage_new(160);
    tl_scene_add(s.scene, tl_text, .text = "Rag", .size = 3);
    double ink = stage_ink(&s);
    for (int zoom = 2; zoom <= 32; zoom *= 2) {
        tl_set_camera(s.scene, &(tl_camera){.height = 8 * (float)zoom, .turn = 0.1f * (float)zoom});
        assert_near(stage_ink(&s), ink, 0.06 * ink);
    }
    // Where the edge of the R's stem crosses the frame, it takes one pixel of each row to do so.
    tl_bounds bounds = tl_get_bounds(s.scene, tl_scene_add(s.scene, tl_text, .text = "Rag", .size = 3));
    tl_set_camera(s.scene, &(tl_camera){.target.x = bounds.min.x, .height = 0.01f, .turn = 0.05f});
    test_image image = stage_draw(&s);
    for (uint32_t y = 0; y < 160; y++) {
        uint32_t edge = left_edge(image, y, y + 1);
        assert_in_range(edge, 70, 90);
        assert_pixel_near(image, edge - 2, y, 0x000000FF, 2);
        assert_pixel_near(image, edge + 1, y, 0xFFFFFFFF, 2);
    }
    stage_free(&s);
}

TEST(text_can_face_the_camera) {
    stage s = stage_new(80);
    tl_drawable label =
        tl_scene_add(s.scene, tl_text, .text = "Fg", .size = 4, .background = BLUE, .face_camera = true);
    test_image upright = copy_image(stage_draw(&s));
    const tl_camera cameras[] = {
        {.turn = 2}, {.tilt = PI / 2, .turn = -1}, {.tilt = 2.5f, .field_of_view = 1}};
    for (int i = 0; i < 3; i++) {
        tl_set_camera(s.scene, &cameras[i]);
        assert_int_equal(count_differences(stage_draw(&s), upright, 16), 0);
        tl_set_angle(s.scene, label, (float)i + 1);
        assert_int_equal(count_differences(stage_draw(&s), upright, 16), 0);
    }
    tl_set_opacity(s.scene, label, 0.5f);
    tl_set_position(s.scene, label, (tl_vec3){1, 1, 1});
    assert_int_equal(stage_tick_count(&s, TL_SCENE_PROJECTIONS), 0);
    free_copy(upright);
    stage_free(&s);
}

static tl_font add_font(const stage *s, const char *path) {
    if (access(path, R_OK) != 0) fail_msg("%s is missing; run scripts/setup", path);
    return tl_font_add(s->app.assets, NULL, &(tl_font_desc){.path = path});
}

static double ink_of(stage *s, const char *text, tl_font first, tl_font second) {
    tl_drawable drawable = tl_scene_add(s->scene, tl_text, .text = text, .size = 4, .fonts = {first, second});
    double ink = stage_ink(s);
    tl_scene_remove(s->scene, drawable);
    return ink;
}

TEST(truetype_and_opentype_files_are_used_with_fallbacks) {
    stage s = stage_new(160);
    tl_font none = {0}, serif = add_font(&s, SERIF_FONT), otf = add_font(&s, OTF_FONT);
    double plain = ink_of(&s, "g", none, none), from_otf = ink_of(&s, "g", otf, serif);
    assert_true(from_otf > 1 && fabs(from_otf - plain) > 0.1);
    assert_true(fabs(ink_of(&s, "g", serif, otf) - from_otf) > 0.1);
    assert_near(ink_of(&s, "\u10D0", otf, serif), ink_of(&s, "\u10D0", serif, none), 0.01);
    assert_near(ink_of(&s, "\u0628", otf, serif), ink_of(&s, "\u0628", none, none), 0.01);
    assert_near(tl_asset_value(s.app.assets, tl_font, serif)->ascent, 0.93, 0.02);

    tl_scene_add(s.scene, tl_text, .text = "g", .size = 4, .fonts = {serif});
    gpu_app_tick(&s.app);
    tl_asset_edit(s.app.assets, tl_font, serif, &(tl_font_desc){.path = OTF_FONT});
    assert_near(stage_ink(&s), from_otf, 1e-9);
    assert_int_equal(test_log_problems(), 0);
    stage_free(&s);
}

TEST(a_bad_font_names_the_drawable_and_the_rest_is_drawn) {
    stage s = stage_new(80);
    tl_scene_add(s.scene, tl_rect, .width = 1, .height = 1);
    const struct {
        tl_font_desc desc;
        const char *cause;
    } cases[] = {
        {{.data = {"<html>Not found</html>", 22}}, "not a TrueType or OpenType font"},
        {{.data = {"wOF2........", 12}}, "WOFF"},
        {{.data = {tli_default_font().data, tli_default_font().size / 2}}, "cut short"},
        {{.data = tli_default_font(), .index = 3}, "index is 3"},
        {{.path = test_path("absent.ttf")}, "absent.ttf"},
    };
    for (size_t i = 0; i < TLI_COUNT(cases); i++) {
        assert_near(ink_of(&s, "x", tl_font_add(s.app.assets, NULL, &cases[i].desc), (tl_font){0}), 1, 1e-6);
        assert_contains(tl_last_error().message, cases[i].cause);
        assert_error(TL_ERROR_FORMAT, "drawable 1 (tl_text): its font failed");
    }
    stage_free(&s);
}

TEST_MAIN(CASE(pairs_are_kerned), CASE(ligatures_and_accents_are_formed),
          CASE(arabic_joins_and_runs_right_to_left), CASE(directions_mix_within_a_line),
          CASE(text_as_editors_save_it_reads_the_same), CASE(lines_are_aligned),
          CASE(a_background_and_an_anchor_frame_the_text), CASE(text_is_sharp_and_of_one_weight_at_any_scale),
          CASE(text_can_face_the_camera), CASE(truetype_and_opentype_files_are_used_with_fallbacks),
          CASE(a_bad_font_names_the_drawable_and_the_rest_is_drawn))
