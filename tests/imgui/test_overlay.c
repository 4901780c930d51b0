// The ImGui plugin, through the widgets for C. A new window lies at (60, 60), and its first widget at (68,
// 87).
#include "imgui/user.h"

#include "support/display.h"

#include <string.h>

typedef struct {
    bool is_shown;
    char text[32];
    tl_texture texture;
    int clicks, seen_presses, seen_releases, stepped_presses;
    size_t seen_letters;
} Panel;
TL_TYPE(Panel);

TL_SYSTEM(show_panel, write(Panel, panel), read(tl_input, input)) {
    panel->seen_presses += tl_input_pressed(input, TL_MOUSE_LEFT) + tl_input_pressed(input, TL_KEY_A);
    panel->seen_releases += tl_input_released(input, TL_MOUSE_LEFT) + tl_input_released(input, TL_KEY_A);
    panel->seen_letters += strlen(tl_input_text(input)) + strlen(tl_input_pasted(input));
    if (!panel->is_shown) return;
    if (tl_imgui_begin("Panel", NULL)) {
        panel->clicks += tl_imgui_button("Button");
        tl_imgui_text_box("text", panel->text, sizeof panel->text);
        tl_imgui_image(panel->texture, 40, 40);
    }
    tl_imgui_end();
}

TL_SYSTEM(step, write(Panel, panel), read(tl_input, input)) {
    panel->stepped_presses += tl_input_pressed(input, TL_MOUSE_LEFT) + (int)strlen(tl_input_text(input));
}

static tl_app *panel_app(bool in_window) {
    tl_app *app = user_app(in_window);
    tl_add_plugin(app, tl_imgui_plugin, NULL);
    tl_insert_resource(app, Panel, .is_shown = true);
    tl_add_system(app, TL_UPDATE, show_panel);
    tl_add_system(app, TL_FIXED_UPDATE, step);
    return app;
}

static void check_input(bool in_window) {
    tl_app *app = panel_app(in_window);
    tl_add_plugin(app, tl_scene_plugin, NULL);
    gpu_app t = gpu_app_start(app);
    const Panel *panel = tl_get_resource(app, Panel);
    tick(&t, 3);
    click(&t, 85, 95);
    click(&t, 85, 119);
    const char *typed = in_window ? "ab e" : "ab é"; // xdotool maps a key to é only for a moment
    type(&t, typed);
    stroke(&t, true, TL_KEY_A, "ctrl+a");
    stroke(&t, true, TL_KEY_C, "ctrl+c");
    assert_string_equal(tl_window_copied(tl_get_resource(app, tl_window)), typed);
    stroke(&t, false, TL_KEY_END, "End");
    if (!in_window) tl_window_paste(tl_get_resource(app, tl_window));
    stroke(&t, true, TL_KEY_V, "ctrl+v");
    stroke(&t, false, TL_KEY_BACKSPACE, "BackSpace");
    assert_string_equal(panel->text, in_window ? "ab eab " : "ab éab ");
    tl_input_inject(tl_get_resource(app, tl_input), &(tl_input_event){TL_INPUT_SCROLL, .y = 1});
    stroke(&t, false, TL_KEY_ENTER, "Return");
    assert_true(panel->clicks == 1 && tl_get_camera(tl_get_resource(app, tl_scene)).height == 8);
    assert_true(!panel->seen_presses && !panel->seen_releases && !panel->stepped_presses &&
                !panel->seen_letters);

    click(&t, 500, 400);
    stroke(&t, false, TL_KEY_A, "a");
    assert_true(panel->seen_presses == 2 && panel->seen_releases == 2 && panel->stepped_presses >= 1);
    gpu_app_free(&t);
}

TEST(widgets_take_their_input_and_leave_the_rest) { check_input(false); }
TEST(so_they_do_in_a_real_window) { check_input(true); }

TEST(a_texture_shows_its_own_colours_and_a_hidden_window_leaves_nothing) {
    gpu_app t = gpu_app_start(panel_app(false));
    Panel *panel = tl_get_resource(t.app, Panel);
    const uint8_t ORANGE[] = {255, 128, 32, 255};
    panel->texture =
        tl_texture_add(t.assets, NULL, &(tl_texture_desc){.data = TL_BYTES(ORANGE), .width = 1, .height = 1});
    tick(&t, 3);
    assert_pixel_near(gpu_app_pixels(&t), 88, 153, 0xFF8020FF, 1);
    tl_asset_remove(t.assets, panel->texture.asset);
    panel->texture = tl_texture_add(
        t.assets, NULL, &(tl_texture_desc){.width = 4, .height = 4, .format = TL_FORMAT_DEPTH32F});
    tick(&t, 2);
    assert_pixel_near(gpu_app_pixels(&t), 88, 153, 0x0E0E0EFF, 2);
    panel->is_shown = false;
    tick(&t, 1);
    assert_pixel(gpu_app_pixels(&t), 85, 95, 0x000000FF);
    assert_string_equal(test_log(), "");
    gpu_app_free(&t);
}

// A replay is the one way to a sharp display without one.
TEST(on_a_sharp_display_all_is_twice_as_large) {
    const char TAPE[] = "talus-input 1\nstart 60 640 480 2\ntick 0.1\ntick 0.1\ncursor 170 190\ntick "
                        "0.1\npress mouse_left\ntick 0.1\n"
                        "release mouse_left\ntick 0.1\nleave\ntick 0.1\ntick 0.1\ntick 0.1\ntick 0.1\nend\n";
    tl_app *app = tl_app_new(
        &(tl_app_desc){.headless = true, .replay = test_write_file("sharp.txt", TAPE, sizeof TAPE - 1)});
    tl_add_plugin(app, tl_imgui_plugin, NULL);
    tl_insert_resource(app, Panel, .is_shown = true);
    tl_add_system(app, TL_UPDATE, show_panel);
    gpu_app t = gpu_app_start(app);
    tick(&t, 5);
    assert_int_equal(tl_get_resource(app, Panel)->clicks, 1);
    test_image image = gpu_app_pixels(&t);
    assert_pixel(image, 118, 250, 0x000000FF);
    assert_int_not_equal(test_pixel(image, 124, 250), 0x000000FF);
    gpu_app_free(&t);
}

TL_SYSTEM(misuse, local(int, ticks)) {
    if (++*ticks == 1) tl_imgui_end();
    else tl_imgui_begin("Left open", NULL);
}

TEST(misuse_is_an_error_and_no_abort) {
    tl_app *app = user_app(false);
    tl_add_plugin(app, tl_imgui_plugin, NULL);
    assert_false(tl_imgui_button("early"));
    assert_error(TL_ERROR_STATE, "from TL_PRE_UPDATE to TL_RENDER");
    tl_add_system(app, TL_UPDATE, misuse);
    gpu_app t = gpu_app_start(app);
    assert_error(TL_ERROR_STATE, "has no tl_imgui_begin");
    tick(&t, 2);
    assert_error(TL_ERROR_STATE, "has no tl_imgui_end");
    gpu_app_free(&t);
    assert_int_equal(tl_app_run(tl_app_new(&(tl_app_desc){.inspect = true})), 2);
    assert_error(TL_ERROR_USAGE, "needs tl_inspector_plugin");
}

TEST_MAIN(CASE(widgets_take_their_input_and_leave_the_rest), CASE(so_they_do_in_a_real_window),
          CASE(a_texture_shows_its_own_colours_and_a_hidden_window_leaves_nothing),
          CASE(on_a_sharp_display_all_is_twice_as_large), CASE(misuse_is_an_error_and_no_abort))
