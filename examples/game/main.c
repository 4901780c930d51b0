// Starfall, a small shooter with a menu, sound, saves and the inspector. Arrows, WASD, a drag or a gamepad
// fly, Space fires, Escape pauses, and F1 looks inside. Save over sprites.png, beside the program, to see it
// change.
#include "game.h"

int main(int argc, char **argv) {
    MenuDesc menu = {0};
    const tl_flag flags[] = {{"--save", "where the game is saved", .text = &menu.save_file}, {0}};
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv, .flags = flags});
    tl_add_plugin(app, view_plugin, NULL);
    tl_add_plugin(app, menu_plugin, &menu);
#ifdef TALUS_HAS_INSPECTOR
    tl_add_plugin(app, tl_inspector_plugin, NULL);
#endif
    return tl_app_run(app);
}
