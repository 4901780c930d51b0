// Starfall, a small shooter with sprites and text. Arrows or WASD fly and Space fires; so does dragging.
// Save over sprites.png, beside the program, to see the change at once.
#include "game.h"

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, rules_plugin, &(RulesDesc){.seed = 7});
    tl_add_plugin(app, view_plugin, NULL);
    return tl_app_run(app);
}
