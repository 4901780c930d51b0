// The first triangle: a material with no mesh and no bindings, drawn in one pass.
#include <talus/talus.h>

typedef struct {
    tl_material_instance look;
} Triangle;
TL_TYPE(Triangle);

static const char SHADER[] =
    "struct Corner { @builtin(position) at: vec4f, @location(0) color: vec3f }\n"
    "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> Corner {\n"
    "    var places = array(vec2f(0, 0.75), vec2f(-0.75, -0.75), vec2f(0.75, -0.75));\n"
    "    var colors = array(vec3f(1, 0, 0), vec3f(0, 1, 0), vec3f(0, 0, 1));\n"
    "    return Corner(vec4f(places[i], 0, 1), colors[i]);\n"
    "}\n"
    "@fragment fn fs_main(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }\n";

TL_SYSTEM(setup, write(tl_assets, assets), commands(cmd)) {
    tl_material material = tl_material_add(assets, "rainbow", &(tl_material_desc){.wgsl = SHADER});
    tl_material_instance look =
        tl_material_instance_add(assets, "rainbow", &(tl_material_instance_desc){.material = material});
    tl_insert_resource(cmd, Triangle, .look = look);
}

TL_SYSTEM(draw, write(tl_frame, frame), read(Triangle, triangle)) {
    tl_pass *pass = tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(0x101018), .samples = 4});
    tl_pass_use(pass, triangle->look);
    tl_pass_draw(pass, 3, 1);
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Triangle"});
    tl_add_system(app, TL_READY, setup);
    tl_add_system(app, TL_RENDER, draw);
    return tl_app_run(app);
}
