// Finding parts, and what their props and animations do to the picture.
#include "scene/model/model.h"
#include "timeline/tiles.h"

#include <stdlib.h>
#include <string.h>

#define PURE_RED ((tl_color){1, 0, 0, 1})
#define assert_row(s, time, y, expected) assert_string_equal(tiles_row(s, time, y), expected)

static void assert_box(tl_scene *scene, tl_drawable drawable, float left, float bottom, float right,
                       float top) {
    tl_bounds bounds = tl_get_bounds(scene, drawable);
    assert_near(bounds.min.x, left, 1e-4);
    assert_near(bounds.min.y, bottom, 1e-4);
    assert_near(bounds.max.x, right, 1e-4);
    assert_near(bounds.max.y, top, 1e-4);
}

TEST(each_way_of_asking_finds_its_own_piece) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "ab 1ab2");
    const struct {
        tl_drawable part;
        const char *without;
    } CASES[] = {
        {tl_part(s.scene, owner, "ab"), "...#..#"},
        {tl_part(s.scene, owner, " a  {b} "), "...#..#"},
        {tl_part_nth(s.scene, owner, "ab", 1), "##.#..#"},
        {tl_part(s.scene, owner, "digit"), "##..##."},
        {tl_part_nth(s.scene, owner, "digit", 1), "##.###."},
        {tl_part_at(s.scene, owner, TL_UNIT_LETTER, 2), "##..###"},
        {tl_part_at(s.scene, owner, TL_UNIT_WORD, 1), "##....."},
        {tl_part(s.scene, tl_part_at(s.scene, owner, TL_UNIT_WORD, 1), "b"), "##.##.#"},
        {tl_part_at(s.scene, tl_part(s.scene, owner, "ab"), TL_UNIT_LETTER, 2), "##.#.##"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_true(tl_set_visible(s.scene, CASES[i].part, false));
        assert_row(&s, 0, 0, CASES[i].without);
        tl_set_visible(s.scene, CASES[i].part, true);
    }
    assert_row(&s, 0, 0, "##.####");
    assert_int_equal(tl_part(s.scene, owner, "ab").id, CASES[0].part.id);
    assert_int_equal(tl_part_count(s.scene, owner, TL_UNIT_LETTER), 6);
    assert_int_equal(tl_part_count(s.scene, CASES[6].part, TL_UNIT_LETTER), 4);
    stage_free(&s);
}

TEST(a_miss_says_what_there_is) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "a+1");
    assert_int_equal(tl_part(s.scene, owner, "b").id, 0);
    assert_error(TL_ERROR_ARGUMENT, "has no \"b\"; it has digit a + 1");
    assert_int_equal(tl_part_nth(s.scene, owner, "a", 1).id, 0);
    assert_error(TL_ERROR_ARGUMENT, "has \"a\" 1 time(s)");
    assert_int_equal(tl_part_at(s.scene, owner, TL_UNIT_LETTER, 3).id, 0);
    assert_error(TL_ERROR_ARGUMENT, "has 3 letter(s)");
    assert_int_equal(tl_part_cell(s.scene, owner, 0, 0).id, 0);
    assert_error(TL_ERROR_ARGUMENT, "has 0 row(s)");
    assert_int_equal(tl_part(s.scene, stage_square(&s, 1, 0xFFFFFF), "a").id, 0);
    assert_error(TL_ERROR_ARGUMENT, "it has no parts");
    assert_int_equal(tl_part(s.scene, owner, NULL).id, 0);
    assert_error(TL_ERROR_ARGUMENT, "NULL or empty");
    assert_int_equal(tl_part_count(s.scene, owner, (tl_unit)99), 0);
    assert_error(TL_ERROR_ARGUMENT, "no tl_unit");
    assert_false(tl_set_parent(s.scene, tl_part(s.scene, owner, "a"), (tl_drawable){0}));
    assert_error(TL_ERROR_CONFLICT, "stays with its owner");

    char text[1000] = "";
    memset(text, 'x', sizeof text - 1);
    assert_int_equal(tl_part(s.scene, tl_scene_add(s.scene, Tiles, .text = text), "y").id, 0);
    assert_error(TL_ERROR_ARGUMENT, "...");
    stage_free(&s);
}

TEST(a_part_turns_and_grows_about_its_own_centre_and_counts_in_its_owners_bounds) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "abcd e"), part = tl_part(s.scene, owner, "bcd");
    assert_near(tl_get_position(s.scene, part).x, -1, 1e-6);
    assert_box(s.scene, part, -2.5f, -0.5f, 0.5f, 0.5f);
    tl_rotate_by(s.scene, part, TL_PI / 2, LINEAR(0, 1));
    tl_scale_to(s.scene, part, (tl_vec3){2, 1, 1}, LINEAR(1, 1));
    tl_move_to(s.scene, part, TL_XY(3, 0), LINEAR(2, 1));
    assert_row(&s, 1, 0, "#.#..#.");
    assert_row(&s, 1, 1, "..#....");
    assert_row(&s, 2, 2, "..#....");
    assert_row(&s, 3, 0, "#....##");
    assert_box(s.scene, part, 2.5f, -3, 3.5f, 3);
    assert_box(s.scene, owner, -3.5f, -3, 3.5f, 3);
    tl_set_position(s.scene, owner, TL_XY(0, 1));
    assert_box(s.scene, part, 2.5f, -2, 3.5f, 4);
    stage_free(&s);
}

TEST(parts_are_placed_and_have_others_placed_beside_them) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "abc"), mark = stage_square(&s, 1, 0xFF0000);
    tl_drawable b = tl_part(s.scene, owner, "b"), c = tl_part(s.scene, owner, "c");
    tl_set_position(s.scene, owner, TL_XY(1, 0));
    assert_true(tl_place_next_to(s.scene, c, b, TL_SIDE_BELOW, 1));
    tl_set_parent(s.scene, mark, b);
    assert_true(tl_place_next_to(s.scene, mark, b, TL_SIDE_ABOVE, 0));
    assert_row(&s, 0, -2, "..#....");
    assert_row(&s, 0, 1, "..r....");
    tl_move_by(s.scene, b, TL_XY(3, 0), LINEAR(0, 1));
    assert_row(&s, 1, 1, ".....r.");
    stage_free(&s);
}

TEST(overlapping_parts_add_up_and_layers_count_within_the_owner) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "abc d");
    tl_drawable word = tl_part(s.scene, owner, "abc"), a = tl_part(s.scene, owner, "a");
    tl_color_to(s.scene, word, PURE_RED, LINEAR(0, 1));
    tl_move_by(s.scene, word, TL_XY(0, 1), LINEAR(0, 1));
    tl_move_by(s.scene, a, TL_XY(4, -1), LINEAR(1, 1));
    assert_row(&s, 1, 1, "rrr....");
    assert_row(&s, 2, 0, "....#..");
    tl_set_layer(s.scene, a, 1);
    assert_row(&s, 2, 0, "....r..");
    stage_free(&s);
}

TEST(a_part_follows_its_name_through_edits_and_gives_its_piece_back_when_removed) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "ax"), x = tl_part(s.scene, owner, "x");
    tl_move_by(s.scene, x, TL_XY(0, 1), LINEAR(0, 1));
    assert_row(&s, 1, 1, ".#.....");
    tl_scene_edit(s.scene, owner, Tiles, text, "aaax");
    assert_row(&s, 1, 1, "...#...");
    assert_box(s.scene, x, -0.5f, 0.5f, 0.5f, 1.5f);
    tl_scene_edit(s.scene, owner, Tiles, text, "aa");
    assert_row(&s, 1, 0, "##.....");
    tl_scene_edit(s.scene, owner, Tiles, text, "xa");
    assert_row(&s, 1, 0, ".#.....");
    tl_scene_remove(s.scene, x);
    assert_row(&s, 1, 0, "##.....");
    x = tl_part(s.scene, owner, "x");
    tl_scene_remove(s.scene, owner);
    assert_false(tl_scene_has(s.scene, x));
    assert_row(&s, 1, 0, ".......");
    stage_free(&s);
}

TEST(parts_are_drawn_on_morphed_and_followed) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "a b"), target = stage_square(&s, 1, 0xFF0000);
    tl_drawable a = tl_part(s.scene, owner, "a"), b = tl_part(s.scene, owner, "b");
    tl_set_position(s.scene, target, TL_XY(3, 0));
    tl_draw_on(s.scene, b, LINEAR(1, 1));
    tl_morph(s.scene, b, target, LINEAR(2, 2));
    assert_row(&s, 0.5, 0, "#......");
    assert_row(&s, 1.75, 0, "#.?....");
    assert_row(&s, 2, 0, "#.#....");
    assert_row(&s, 3, 0, "#...?..");
    assert_row(&s, 4, 0, "#.....r");

    tl_drawable mover = tl_scene_add_group(s.scene);
    tl_move_by(s.scene, a, TL_XY(0, 2), LINEAR(4, 1));
    tl_move_along(s.scene, mover, a, LINEAR(5, 1));
    tl_timeline_seek(s.scene, 5.5);
    assert_near(tl_get_position(s.scene, mover).x, -3.5, 1e-3);
    assert_near(tl_get_position(s.scene, mover).y, 1.5, 1e-3);
    stage_free(&s);
}

TEST(a_stagger_goes_letter_by_letter_unless_there_are_children) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "ab c", .has_backdrop = true);
    tl_color_to(s.scene, tl_part(s.scene, owner, "b"), PURE_RED, LINEAR(0, 1));
    assert_near(tl_stagger(s.scene, owner, tl_show, 1, TL_AT(1)), 3, 0);
    assert_row(&s, 0.5, 0, ".......");
    assert_int_equal(stage_color(&s, 0.5, 0, -2), 0);
    assert_int_equal(stage_color(&s, 1, 0, -2), 0x0000FF);
    assert_row(&s, 2, 0, "#r.....");
    assert_row(&s, 3, 0, "#r.#...");

    tl_drawable child = stage_square(&s, 1, 0xFFFFFF), listed[2] = {0};
    tl_set_parent(s.scene, child, owner);
    assert_int_equal(tl_list_children(s.scene, owner, listed, 2), 1);
    assert_int_equal(listed[0].id, child.id);
    assert_near(tl_stagger(s.scene, owner, tl_hide, 1, TL_AT(4)), 4, 0);
    assert_row(&s, 4, 0, "#r.#...");
    stage_free(&s);
}

TEST(the_later_of_a_parts_and_its_owners_colours_wins) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "abc", .has_backdrop = true);
    tl_color_to(s.scene, owner, PURE_RED, LINEAR(0, 1));
    tl_color_to(s.scene, tl_part(s.scene, owner, "b"), (tl_color){1, 1, 1, 1}, LINEAR(1, 1));
    tl_color_to(s.scene, owner, PURE_RED, LINEAR(2, 1));
    assert_row(&s, 2, 0, "r#r....");
    assert_row(&s, 3, 0, "rrr....");
    stage_free(&s);
}

TEST(letters_added_later_enter_with_a_staggers_last) {
    stage s = stage_new();
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = "ab");
    tl_stagger(s.scene, owner, tl_show, 1, TL_AT(1));
    tl_scene_edit(s.scene, owner, Tiles, text, "abcd");
    assert_row(&s, 1.5, 0, "#......");
    assert_row(&s, 2, 0, "####...");
    stage_free(&s);
}

TEST(a_loop_over_the_letters_projects_their_owner_once) {
    enum { LETTERS = 20000 };
    stage s = stage_new();
    char *text = calloc(LETTERS + 1, 1);
    assert_non_null(text);
    memset(text, 'x', LETTERS);
    tl_drawable owner = tl_scene_add(s.scene, Tiles, .text = text);
    uint64_t before = tl_scene_count(s.scene, TL_SCENE_PROJECTIONS);
    tl_stagger(s.scene, owner, tl_show, 1, TL_AT(1));
    assert_row(&s, 3, 0, "###....");
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_PROJECTIONS) - before, 2);
    stage_free(&s);
    free(text);
}

TEST(equal_symbols_travel_whole_and_the_rest_fades) {
    stage s = stage_new();
    tl_drawable before = tl_scene_add(s.scene, Tiles, .text = "a+b=c");
    tl_drawable after = tl_scene_add(s.scene, Tiles, .text = "a=c-b");
    tl_set_position(s.scene, after, TL_XY(0, 2));
    tl_color_to(s.scene, tl_part(s.scene, before, "b"), PURE_RED, TL_AT(0));
    tl_color_to(s.scene, tl_part(s.scene, after, "b"), PURE_RED, TL_AT(0));
    assert_near(tl_morph_matching(s.scene, before, after, LINEAR(1, 2)), 3, 0);
    assert_row(&s, 1, 0, "##r##..");
    assert_row(&s, 2, 0, ".?.....");
    assert_row(&s, 2, 1, "#.#r...");
    assert_row(&s, 2, 2, "...?...");
    assert_row(&s, 3, 2, "####r..");
    assert_row(&s, 3, 0, ".......");
    stage_free(&s);
}

TEST(a_repeated_symbol_stays_with_its_neighbours) {
    stage s = stage_new();
    tl_drawable before = tl_scene_add(s.scene, Tiles, .text = "x  x+y");
    tl_drawable after = tl_scene_add(s.scene, Tiles, .text = "   x+y");
    tl_morph_matching(s.scene, before, after, LINEAR(0, 2));
    assert_row(&s, 1, 0, "?..###.");
    stage_free(&s);
}

TEST(the_caller_can_pair_parts) {
    stage s = stage_new();
    tl_drawable before = tl_scene_add(s.scene, Tiles, .text = "a=x");
    tl_drawable after = tl_scene_add(s.scene, Tiles, .text = "a=    y");
    const tl_morph_pair pairs[] = {{tl_part(s.scene, before, "x"), tl_part(s.scene, after, "y")}};
    const tl_morph_pair backwards[] = {{pairs[0].to, pairs[0].from}};
    assert_near(tl_morph_pairing(s.scene, before, after, TL_SLICE(backwards), LINEAR(0, 2)), 0, 0);
    assert_error(TL_ERROR_ARGUMENT, "from a part or a child of the source");
    assert_near(tl_morph_pairing(s.scene, before, after, TL_SLICE(pairs), LINEAR(0, 2)), 2, 0);
    assert_row(&s, 1, 0, "##..#..");
    tl_scene_remove(s.scene, pairs[0].to);
    assert_row(&s, 1, 0, "##?...?");
    stage_free(&s);
}

TEST(a_state_is_measured_without_being_added) {
    stage s = stage_new();
    tl_metrics tiles = tl_measure(s.scene, Tiles, .text = "ab");
    assert_near(tiles.ink.max.x, -1.5, 0);
    assert_near(tiles.box.min.x, -3.5, 0);
    assert_near(tl_measure(s.scene, tl_circle, .radius = -1).ink.max.x, 0, 0);
    assert_error(TL_ERROR_ARGUMENT, "tl_measure: ");
    assert_int_equal(tl_scene_count(s.scene, TL_SCENE_DRAWABLES), 0);
    stage_free(&s);
}

TEST(no_failed_allocation_harms_parts_or_matching) {
    for (long successes = 0; successes < 120; successes++) {
        stage s = stage_new();
        tl_drawable before = tl_scene_add(s.scene, Tiles, .text = "ab 1");
        tl_drawable after = tl_scene_add(s.scene, Tiles, .text = "1 ba");
        stage_at(&s, 0);
        test_fail_allocation(successes);
        tl_drawable part = tl_part(s.scene, tl_part(s.scene, before, "ab"), "b");
        tl_set_angle(s.scene, part, TL_PI);
        tl_morph_matching(s.scene, before, after, LINEAR(1, 1));
        tl_timeline_seek(s.scene, 1.5);
        tl_get_bounds(s.scene, part);
        TLI_EACH(const tl_drawable, morph, &s.scene->followers) tl_get_bounds(s.scene, *morph);
        test_fail_allocation(-1);
        tl_scene_mark(s.scene, before);
        tl_scene_mark(s.scene, after);
        assert_int_equal(stage_color(&s, 0, -2, 0), 0xFFFFFF);
        stage_free(&s);
    }
}

TEST_MAIN(CASE(each_way_of_asking_finds_its_own_piece), CASE(a_miss_says_what_there_is),
          CASE(a_part_turns_and_grows_about_its_own_centre_and_counts_in_its_owners_bounds),
          CASE(parts_are_placed_and_have_others_placed_beside_them),
          CASE(overlapping_parts_add_up_and_layers_count_within_the_owner),
          CASE(a_part_follows_its_name_through_edits_and_gives_its_piece_back_when_removed),
          CASE(parts_are_drawn_on_morphed_and_followed),
          CASE(a_stagger_goes_letter_by_letter_unless_there_are_children),
          CASE(the_later_of_a_parts_and_its_owners_colours_wins),
          CASE(letters_added_later_enter_with_a_staggers_last),
          CASE(a_loop_over_the_letters_projects_their_owner_once),
          CASE(equal_symbols_travel_whole_and_the_rest_fades),
          CASE(a_repeated_symbol_stays_with_its_neighbours), CASE(the_caller_can_pair_parts),
          CASE(a_state_is_measured_without_being_added), CASE(no_failed_allocation_harms_parts_or_matching))
