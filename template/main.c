// Ripples around the mouse. Try --help.
#include <talus/talus.h>

// The layout of `View` in ripples.wgsl.
typedef struct {
    tl_vec2 cursor;
    float height, seconds;
} View;

typedef struct {
    tl_material_instance look;
} Ripples;
TL_TYPE(Ripples);

TL_SYSTEM(setup, write(tl_assets, assets), commands(cmd)) {
    const View view = {0};
    const char *shader = tl_program_file(assets, "assets/ripples.wgsl");
    const tl_material_instance_desc look = {
        .material = tl_material_add(assets, "ripples", &(tl_material_desc){.path = shader}),
        .bindings = {{.name = "view", .data = TL_BYTES(view)}},
    };
    tl_insert_resource(cmd, Ripples, .look = tl_material_instance_add(assets, "ripples", &look));
}

TL_SYSTEM(draw, write(tl_frame, frame), write(tl_assets, assets), read(tl_input, input), read(tl_time, time),
          read(Ripples, ripples)) {
    const View view = {tl_input_cursor(input), (float)tl_frame_height(frame), (float)time->elapsed};
    tl_material_instance_update(assets, ripples->look, "view", TL_BYTES(view));

    tl_pass *pass = tl_pass_begin(frame, NULL);
    tl_pass_use(pass, ripples->look);
    tl_pass_draw(pass, 3, 1);
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Ripples"});
    tl_add_system(app, TL_READY, setup);
    tl_add_system(app, TL_RENDER, draw);
    return tl_app_run(app);
}
