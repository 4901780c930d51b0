// A scene with no text: a red disc, and a line that joins it after half a second. Any argument tilts it.
#include <talus/talus.h>

TL_SYSTEM(compose, write(tl_scene, scene), read(tl_args, args)) {
    if (args->count > 0) tl_set_camera(scene, &(tl_camera){.tilt = 0.5f});
    const tl_vec3 points[] = {{-6, -3, 0}, {0, -2, 0}, {6, -3, 0}};
    tl_scene_add(scene, tl_circle, .radius = 1, .fill = tl_rgb(0xC03020));
    tl_drawable line = tl_scene_add(scene, tl_polyline, .points = TL_SLICE(points));
    tl_fade_in(scene, line, (tl_when){.at = 0.55, .duration = 1});
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_add_system(app, TL_READY, compose);
    return tl_app_run(app);
}
