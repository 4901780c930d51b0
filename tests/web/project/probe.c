// Prints what it sees, for the browser tests to read. The frame is blue, and red while the space bar is held.
// usage: probe [canvas SELECTOR | shader FILE | image FILE | parallel | gpu-error]
#include <stdio.h>
#include <string.h>
#include <talus/talus.h>

typedef struct {
    tl_material_instance look;
    tl_asset watched;
    tl_texture image;
} Probe;
TL_TYPE(Probe);

typedef struct {
    uint32_t value;
} Cell;
TL_TYPE(Cell);
TL_QUERY(Cells, write(Cell, cell));

static bool in_mode(const tl_args *args, const char *mode) {
    return args->count > 0 && strcmp(args->values[0], mode) == 0;
}

TL_SYSTEM(setup, write(tl_assets, assets), read(tl_args, args), write(Probe, probe), commands(cmd)) {
    if (in_mode(args, "shader")) {
        tl_material material = tl_material_add(assets, "own", &(tl_material_desc){.path = args->values[1]});
        probe->look =
            tl_material_instance_add(assets, NULL, &(tl_material_instance_desc){.material = material});
        probe->watched = material.asset;
    }
    if (in_mode(args, "image")) {
        probe->image =
            tl_texture_add(assets, "own", &(tl_texture_desc){.path = args->values[1], .mips = TL_ALL_MIPS});
        probe->watched = probe->image.asset;
    }
    if (in_mode(args, "gpu-error"))
        probe->image = tl_texture_add(assets, "target", &(tl_texture_desc){.width = 4, .height = 4});
    for (uint32_t i = 0; in_mode(args, "parallel") && i < 10000; i++) tl_spawn(cmd, TL_VALUE(Cell, i));
}

TL_SYSTEM(report_asset, read(tl_assets, assets), read(Probe, probe), local(tl_asset_state, last)) {
    tl_asset_state state = tl_asset_state_of(assets, probe->watched);
    if (state == *last) return;
    *last = state;
    if (state == TL_ASSET_FAILED) printf("failed: %s\n", tl_asset_reason(assets, probe->watched));
    else puts(state == TL_ASSET_READY ? "ready" : "pending");
}

TL_SYSTEM(report_last_mip, write(tl_gpu, gpu), read(tl_assets, assets), read(Probe, probe),
          local(tl_promise, read), local(bool, done)) {
    const tl_texture_info *info = tl_asset_value(assets, tl_texture, probe->image);
    tl_bytes texel;
    if (!info || *done) return;
    tl_promise_state state = tl_promise_poll(read, &texel);
    if (state == TL_PROMISE_EMPTY)
        *read = tl_texture_read(gpu, probe->image, &(tl_texture_region){.mip = info->mips - 1});
    *done = state == TL_PROMISE_READY;
    if (*done) printf("last mip %d\n", *(const uint8_t *)texel.data);
}

TL_SYSTEM(stir, each(Cells, c)) { c.cell->value = c.cell->value * 31 + 7; }

TL_SYSTEM(report_cells, query(Cells, cells)) {
    uint32_t hash = 0;
    TL_FOR(Cells, c, cells) hash = hash * 33 + c.cell->value;
    if (hash) printf("cells %lu\n", (unsigned long)hash);
}

TL_SYSTEM(report_input, read(tl_input, input)) {
    for (tl_key key = TL_KEY_A; key <= TL_MOUSE_FORWARD; key++) {
        if (tl_input_pressed(input, key)) printf("pressed %d\n", (int)key);
        if (tl_input_released(input, key)) printf("released %d\n", (int)key);
    }
    tl_vec2 cursor = tl_input_cursor(input), motion = tl_input_motion(input), scroll = tl_input_scroll(input);
    if (motion.x != 0 || motion.y != 0)
        printf("moved %g %g to %g %g\n", motion.x, motion.y, cursor.x, cursor.y);
    if (scroll.x != 0 || scroll.y != 0) printf("scrolled %g %g\n", scroll.x, scroll.y);
    if (*tl_input_text(input)) printf("typed %s\n", tl_input_text(input));
}

TL_SYSTEM(report_window, read(tl_window, window), read(tl_time, time), local(int, last)) {
    int modes = (int)tl_window_cursor_mode(window) * 2 + tl_window_fullscreen(window);
    if (modes != *last) printf("cursor %d fullscreen %d\n", modes / 2, modes % 2);
    *last = modes;
    if (tl_window_resized(window))
        printf("size %u %u scale %g\n", tl_window_width(window), tl_window_height(window),
               tl_window_scale(window));
    if (time->delta > 0.2f) printf("long tick %g\n", time->delta);
}

TL_SYSTEM(obey, read(tl_input, input), write(tl_window, window), commands(cmd)) {
    if (tl_input_pressed(input, TL_KEY_G)) tl_window_set_cursor_mode(window, TL_CURSOR_GRABBED);
    if (tl_input_pressed(input, TL_KEY_V)) tl_window_set_cursor_mode(window, TL_CURSOR_VISIBLE);
    if (tl_input_pressed(input, TL_KEY_F)) tl_window_set_fullscreen(window, !tl_window_fullscreen(window));
    if (tl_input_pressed(input, TL_KEY_Q)) tl_exit(cmd, 3);
}

TL_SYSTEM(draw, write(tl_frame, frame), read(tl_input, input), read(tl_args, args), read(Probe, probe)) {
    // Only the device notices one texture in two slots.
    if (in_mode(args, "gpu-error"))
        tl_pass_end(tl_pass_begin(
            frame, &(tl_pass_desc){.colors = {{.texture = probe->image}, {.texture = probe->image}}}));
    tl_color clear = tl_rgb(tl_input_held(input, TL_KEY_SPACE) ? 0xC03020 : 0x2040C0);
    tl_pass *pass = tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = clear});
    if (probe->look.asset.id && tl_pass_use(pass, probe->look)) tl_pass_draw(pass, 3, 1);
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    const tl_args *args = tl_get_resource(app, tl_args);
    tl_graphics_desc graphics = {.title = "Probe <b>",
                                 .canvas = in_mode(args, "canvas") ? args->values[1] : NULL};
    tl_add_plugin(app, tl_graphics_plugin, &graphics);
    tl_insert_resource(app, Probe, .watched = {0});
    tl_add_system(app, TL_READY, setup);
    tl_add_system(app, TL_UPDATE, report_asset);
    tl_add_system(app, TL_UPDATE, report_last_mip);
    tl_add_system(app, TL_UPDATE, stir, .parallel = true);
    tl_add_system(app, TL_UPDATE, report_input);
    tl_add_system(app, TL_UPDATE, report_window);
    tl_add_system(app, TL_UPDATE, obey);
    tl_add_system(app, TL_RENDER, draw);
    tl_add_system(app, TL_SHUTDOWN, report_cells);
    return tl_app_run(app);
}
