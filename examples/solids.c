// Solids under a moving light, a glass ball and a checkered surface. A click makes a thing translucent, and a
// drag with the right button orbits.
#include <math.h>
#include <talus/talus.h>

static tl_vec3 ripple(double u, double v, void *user) {
    (void)user;
    return (tl_vec3){(float)u, (float)v, (float)(0.15 * cos(2 * hypot(u, v)) - 1.2)};
}

TL_SYSTEM(compose, write(tl_scene, scene)) {
    tl_set_camera(scene, &(tl_camera){.tilt = 1.1f, .turn = 0.4f, .field_of_view = 0.6f, .height = 7});
    tl_scene_add(scene, tl_surface, .function = ripple, .u = {-4, 4, 24}, .v = {-4, 4, 24}, .fill = TL_TEAL,
                 .checker = TL_WHITE, .lit = true);
    tl_set_position(scene, tl_scene_add(scene, tl_box, .fill = TL_RED, .stroke.width = 0.03f),
                    TL_XY(-2.5f, 0));
    tl_set_position(scene, tl_scene_add(scene, tl_cone, .fill = TL_YELLOW, .checker = TL_ORANGE),
                    TL_XY(0, 2));
    tl_set_position(scene, tl_scene_add(scene, tl_cylinder, .fill = TL_PURPLE), TL_XY(2.8f, 1));
    tl_set_position(scene, tl_scene_add(scene, tl_sphere, .radius = 1.2f, .fill = tl_rgba(0x55B5EB, 0.45f)),
                    TL_XY(0.6f, -1.5f));

    tl_drawable hint =
        tl_scene_add(scene, tl_text, .text = "Click a solid", .size = 0.35f, .anchor = {-1, 1});
    tl_pin_to_frame(scene, hint, (tl_pin){.anchor = {-1, 1}});
    tl_set_position(scene, hint, TL_XY(0.3f, -0.3f));
}

TL_SYSTEM(move_light, write(tl_scene, scene), read(tl_time, time)) {
    float angle = 0.5f * (float)time->elapsed;
    tl_set_light(scene, &(tl_light){.direction = {sinf(angle), -cosf(angle), 1}});
}

TL_SYSTEM(fade_clicked, write(tl_scene, scene), read(tl_input, input)) {
    if (!tl_input_pressed(input, TL_MOUSE_LEFT)) return;
    tl_drawable hit = tl_pick(scene, tl_input_cursor(input), NULL);
    if (hit.id) tl_set_opacity(scene, hit, tl_get_opacity(scene, hit) < 1 ? 1 : 0.4f);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_scene_plugin, &(tl_scene_desc){.background = tl_rgb(0x10141C)});
    tl_add_system(app, TL_STARTUP, compose);
    tl_add_system(app, TL_UPDATE, move_light);
    tl_add_system(app, TL_UPDATE, fade_clicked);
    return tl_app_run(app);
}
