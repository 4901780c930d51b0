// SVG files as users have them. test_svg_oracle.c checks what they look like.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stage.h"

#define OPEN "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 2'>"
#define TWO_SQUARES                                                                                   \
    "<rect id='left' class='tile' width='1' height='1' fill='white'/><rect class='tile' x='3' y='1' " \
    "width='1' height='1' fill='white'/>"
#define PLAIN OPEN TWO_SQUARES "</svg>"

static tl_svg_file add_bytes(stage *s, const void *data, size_t size) {
    tl_svg_file file = tl_svg_file_add(s->app.assets, NULL, &(tl_svg_file_desc){.data = {data, size}});
    gpu_app_tick(&s->app);
    return file;
}

static tl_drawable add_svg(stage *s, const char *text) {
    return tl_scene_add(s->scene, tl_svg, .file = add_bytes(s, text, strlen(text)));
}

static void assert_refused(stage *s, const char *text, const char *cause) {
    tl_svg_file file = add_bytes(s, text, strlen(text));
    assert_int_equal(tl_asset_state_of(s->app.assets, file.asset), TL_ASSET_FAILED);
    assert_contains(tl_asset_reason(s->app.assets, file.asset), cause);
}

TEST(the_viewport_is_centred_and_scaled_to_fit) {
    stage s = stage_new(80);
    tl_drawable svg = add_svg(&s, PLAIN);
    assert_near(stage_ink(&s), 2, 0.01);
    assert_int_equal(stage_pixel(&s, stage_draw(&s), -1.5f, 0.5f, 0), 0xFFFFFFFF);
    tl_scene_edit(s.scene, svg, tl_svg, width, 8);
    assert_near(stage_ink(&s), 8, 0.01);
    tl_scene_edit(s.scene, svg, tl_svg, height, 1);
    assert_near(stage_ink(&s), 0.5, 0.01);
    stage_free(&s);
}

TEST(ids_and_classes_are_parts) {
    stage s = stage_new(80);
    tl_drawable svg = add_svg(&s, PLAIN), left = tl_part(s.scene, svg, "left");
    assert_near(tl_get_position(s.scene, left).x, -1.5, 1e-5);
    tl_set_scale(s.scene, left, (tl_vec3){2, 2, 2});
    assert_near(stage_ink(&s), 5, 0.01);
    assert_int_equal(tl_pick(s.scene, (tl_vec2){25, 35}, NULL).id, left.id);
    tl_set_opacity(s.scene, tl_part(s.scene, svg, "tile"), 0);
    assert_near(stage_ink(&s), 0, 0);
    assert_int_equal(tl_part(s.scene, svg, "right").id, 0);
    assert_contains(tl_last_error().message, "left");
    stage_free(&s);
}

TEST(it_is_drawn_on_and_morphed) {
    stage s = stage_new(80);
    tl_drawable svg = add_svg(
        &s, OPEN "<path d='M0 1h4' fill='none' stroke='white' stroke-width='.5' opacity='.99'/></svg>");
    tl_drawable other = add_svg(&s, PLAIN);
    tl_morph(s.scene, svg, other, TL_AT(tl_draw_on(s.scene, svg, TL_AT(0))));
    tl_timeline_set_paused(s.scene, true);
    const double times[] = {0, 0.5, 1.001, 1.999}, inks[] = {0, 1, 2, 2};
    for (int i = 0; i < 4; i++) {
        tl_timeline_seek(s.scene, times[i]);
        assert_near(stage_ink(&s), inks[i], 0.05);
    }
    assert_int_equal(brightest_red(stage_draw(&s)), 255);
    stage_free(&s);
}

TEST(a_drawable_follows_its_file_and_outlives_a_bad_save) {
    static const char FULL[] = OPEN "<rect id='left' width='4' height='2' fill='white'/></svg>";
    stage s = stage_new(80);
    const char *path = test_write_file("caf\xC3\xA9 logo.svg", PLAIN, strlen(PLAIN));
    tl_drawable svg = tl_scene_add(s.scene, tl_svg, .path = path);
    tl_set_opacity(s.scene, tl_part(s.scene, svg, "left"), 0.5f);
    assert_near(stage_ink(&s), 1.5, 0.01);
    for (size_t cut = 0; cut < 20; cut += 10) {
        test_write_file("caf\xC3\xA9 logo.svg", FULL, strlen(FULL) - cut);
        tl_asset_reload(s.app.assets, tl_scene_svg_file(s.scene, path).asset);
        assert_near(stage_ink(&s), 4, 0.03);
    }
    assert_contains(test_log(), "logo.svg, line 1: the XML is malformed");
    stage_free(&s);
}

static void assert_reads_as_plain(stage *s, const void *data, size_t size) {
    tl_drawable svg = tl_scene_add(s->scene, tl_svg, .file = add_bytes(s, data, size));
    assert_near(stage_ink(s), 2, 0.01);
    assert_int_equal(test_log_problems(), 0);
    tl_scene_remove(s->scene, svg);
}

TEST(files_read_alike_however_they_were_saved) {
    static const char *const TEXTS[] = {
        "\xEF\xBB\xBF" PLAIN,
        "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- caf\xE9 -->\r\n" PLAIN "\r\n",
        "<svg viewBox='0 0 4 2'>" TWO_SQUARES "</svg>",
        "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [<!ENTITY ns "
        "'http://www.w3.org/2000/svg'>]>"
        "<svg xmlns='&ns;' viewBox='0 0 4 2'>" TWO_SQUARES "</svg>",
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:inkscape='urn:inkscape' xmlns:sodipodi='urn:sodipodi' "
        "width='40mm' height='20mm' viewBox='0 0 4 2' inkscape:version='1.3'>"
        "<sodipodi:namedview pagecolor='#fff'><inkscape:grid/></sodipodi:namedview><metadata/><defs/>"
        "<g inkscape:groupmode='layer' "
        "style='-inkscape-stroke:none;font-variation-settings:normal'>" TWO_SQUARES "</g></svg>",
    };
    stage s = stage_new(80);
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++)
        assert_reads_as_plain(&s, TEXTS[i], strlen(TEXTS[i]));
    static const char DECLARED[] = "<?xml version='1.0' encoding='UTF-8'?>" PLAIN;
    for (int low = 0; low < 2; low++) {
        uint8_t wide[sizeof DECLARED][2] = {{low ? 0xFE : 0xFF, low ? 0xFF : 0xFE}};
        for (size_t i = 1; i < sizeof DECLARED; i++) wide[i][low] = (uint8_t)DECLARED[i - 1];
        assert_reads_as_plain(&s, wide, sizeof wide);
    }
    stage_free(&s);
}

TEST(what_is_not_supported_is_named_once_and_no_other_file_is_read) {
    stage s = stage_new(80);
    static const char OTHER[] = OPEN "<rect id='all' width='4' height='2' fill='white'/></svg>";
    const char *other = test_write_file("other.svg", OTHER, strlen(OTHER));
    char text[4096];
    snprintf(
        text, sizeof text,
        "<!DOCTYPE svg [<!ENTITY other SYSTEM '%s'>]>" OPEN "<filter id='f'/><g filter='url(#f)'>" TWO_SQUARES
        "</g><g filter='url(#f)'/><image href='%s' width='4' height='2'/><use href='%s#all'/>&other;</svg>",
        other, other, other);
    add_svg(&s, text);
    assert_near(stage_ink(&s), 2, 0.01);
    assert_contains(test_log(), "filter");
    assert_contains(test_log(), "<image>");
    assert_contains(test_log(), "an external entity");
    assert_int_equal(test_log_problems(), 4);
    stage_free(&s);
}

TEST(other_files_are_refused_with_the_cause) {
    stage s = stage_new(8);
    assert_refused(&s, "<html/>", "its root is <html>");
    assert_refused(&s, "\x1F\x8B\x08", "it is compressed");
    assert_refused(&s, OPEN "\n<g>\n</svg>", "line 3: the XML is malformed at column 3: mismatched tag");
    stage_free(&s);
}

TEST(files_past_the_limits_are_refused) {
    stage s = stage_new(8);
    char text[8192];
    int at = snprintf(text, sizeof text, OPEN);
    for (int i = 0; i < 300; i++) at += snprintf(text + at, sizeof text - (size_t)at, "<g>");
    assert_refused(&s, text, "nest over 200 deep");

    at = snprintf(text, sizeof text, OPEN "<rect id='n0' width='1' height='1'/>");
    for (int i = 0; i < 40; i++)
        at += snprintf(text + at, sizeof text - (size_t)at,
                       "<g id='n%d'><use href='#n%d'/><use href='#n%d'/></g>", i + 1, i, i);
    snprintf(text + at, sizeof text - (size_t)at, "</svg>");
    assert_refused(&s, text, "it takes over");

    at = snprintf(text, sizeof text,
                  "<!DOCTYPE svg [<!ENTITY e0 'some words that are repeated, and then repeated again'>");
    for (int i = 0; i < 40; i++)
        at += snprintf(text + at, sizeof text - (size_t)at, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    snprintf(text + at, sizeof text - (size_t)at, "]>" OPEN "<desc>&e40;</desc></svg>");
    assert_refused(&s, text, "its entities expand it past 8 MiB");
    stage_free(&s);
}

TEST(a_reference_to_itself_draws_the_rest) {
    stage s = stage_new(80);
    add_svg(&s, OPEN "<g id='loop'><use href='#loop'/></g><linearGradient id='a' href='#a'/>" TWO_SQUARES
                     "</svg>");
    assert_near(stage_ink(&s), 2, 0.01);
    stage_free(&s);
}

TEST(an_icon_takes_the_drawables_colour) {
    stage s = stage_new(80);
    tl_drawable icon = add_svg(
        &s, OPEN "<path d='M0 0h1v1H0z'/><path d='M2 1h2' stroke='currentColor' opacity='.5'/></svg>");
    assert_near(stage_ink(&s), 0, 0);
    tl_scene_edit(s.scene, icon, tl_svg, color, RED);
    assert_near(stage_ink(&s), 2, 0.02);
    stage_free(&s);
}

TEST(dashes_count_by_the_length_that_a_path_claims) {
    stage s = stage_new(80);
    add_svg(&s, OPEN "<path d='M0 1h4' stroke='white' pathLength='1' stroke-dasharray='1' "
                     "stroke-dashoffset='.75'/></svg>");
    assert_near(stage_ink(&s), 1, 0.01);
    stage_free(&s);
}

TEST(what_the_file_clips_away_stays_away) {
    stage s = stage_new(80);
    tl_drawable svg = add_svg(&s, OPEN "<rect x='-2' y='1' width='8' height='9' fill='white'/></svg>");
    tl_bounds bounds = tl_get_bounds(s.scene, svg);
    assert_near(bounds.max.x, 2, 1e-5);
    assert_near(bounds.min.y, -1, 1e-5);
    tl_drawable sheet = tl_scene_add(s.scene, tl_rect, .width = 8, .height = 8);
    tl_set_clip(s.scene, sheet, svg);
    assert_near(stage_ink(&s), 4, 0.01);
    tl_set_clip(s.scene, sheet, (tl_drawable){0});
    tl_morph(s.scene, svg, sheet, TL_AT(0));
    tl_timeline_seek(s.scene, 0.001);
    assert_near(stage_ink(&s), 4, 0.02);
    stage_free(&s);
}

TEST(a_stagger_takes_its_shapes_in_turn) {
    stage s = stage_new(80);
    assert_near(tl_stagger(s.scene, add_svg(&s, PLAIN), tl_show, 1, TL_AT(0)), 1, 0);
    assert_near(stage_ink(&s), 1, 0.01);
    stage_free(&s);
}

TEST_MAIN(CASE(the_viewport_is_centred_and_scaled_to_fit), CASE(ids_and_classes_are_parts),
          CASE(it_is_drawn_on_and_morphed), CASE(a_drawable_follows_its_file_and_outlives_a_bad_save),
          CASE(files_read_alike_however_they_were_saved),
          CASE(what_is_not_supported_is_named_once_and_no_other_file_is_read),
          CASE(other_files_are_refused_with_the_cause), CASE(files_past_the_limits_are_refused),
          CASE(a_reference_to_itself_draws_the_rest), CASE(an_icon_takes_the_drawables_colour),
          CASE(dashes_count_by_the_length_that_a_path_claims), CASE(what_the_file_clips_away_stays_away),
          CASE(a_stagger_takes_its_shapes_in_turn))
