// A lit, textured cube under an evening sky, which is painted once into the faces of a cubemap.
// Drag to look around.
#include <cglm/cglm.h>
#include <cglm/clipspace/persp_rh_zo.h>
#include <talus/talus.h>

typedef struct {
    tl_mat4 world_to_clip, clip_to_world, model;
    tl_vec4 eye;
} View;

typedef struct {
    tl_mesh mesh;
    tl_texture sky;
    tl_material_instance painter, backdrop, surface;
    float yaw, pitch;
} Cube;
TL_TYPE(Cube);

#define COMMON                                                                   \
    "const SUN = vec3f(-0.74, 0.16, -0.653);\n"                                  \
    "struct Screen { @builtin(position) at: vec4f, @location(0) clip: vec2f }\n" \
    "fn cover_screen(i: u32) -> Screen {\n"                                      \
    "    let clip = vec2f(f32(i & 1u), f32(i >> 1u)) * 4 - 1;\n"                 \
    "    return Screen(vec4f(clip, 1, 1), clip);\n"                              \
    "}\n"

static const char PAINTER[] =
    COMMON "@group(0) @binding(0) var<uniform> face: u32;\n"
           "fn hash(p: vec2f) -> f32 {\n"
           "    let n = dot(bitcast<vec2u>(vec2i(p)) + 3, vec2u(374761393, 668265263));\n"
           "    return f32(((n ^ (n >> 13)) * 1274126177) >> 8) / 16777216;\n"
           "}\n"
           "fn noise(p: vec2f) -> f32 {\n"
           "    let cell = floor(p);\n"
           "    let t = smoothstep(vec2f(0), vec2f(1), p - cell);\n"
           "    return mix(mix(hash(cell), hash(cell + vec2f(1, 0)), t.x),\n"
           "               mix(hash(cell + vec2f(0, 1)), hash(cell + 1), t.x), t.y);\n"
           "}\n"
           "fn rough(p: vec2f) -> f32 {\n"
           "    return (8 * noise(p) + 4 * noise(p * 2.1) + 2 * noise(p * 4.3) + noise(p * 9.1)) / 15;\n"
           "}\n"
           "fn above(ray: vec3f) -> vec3f {\n"
           "    let glow = max(dot(ray, SUN), 0);\n"
           "    var color = mix(vec3f(0.03, 0.1, 0.35), vec3f(0.95, 0.45, 0.25), exp(-6 * ray.y));\n"
           "    color += vec3f(1, 0.6, 0.25) * (0.4 * pow(glow, 24) + 6 * pow(glow, 2000));\n"
           "    let cloud = smoothstep(0.5, 0.8, rough(1.5 * ray.xz / (ray.y + 0.12)));\n"
           "    color = mix(color, vec3f(0.7, 0.35, 0.38) + 0.3 * pow(glow, 8), 0.8 * cloud);\n"
           "    let ridge = 0.2 * rough(5 * normalize(ray.xz)) - 0.05;\n"
           "    return mix(vec3f(0.09, 0.06, 0.13), color, smoothstep(-0.002, 0.002, ray.y - ridge));\n"
           "}\n"
           "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> Screen { return cover_screen(i); }\n"
           "@fragment fn fs_main(screen: Screen) -> @location(0) vec4f {\n"
           "    let p = screen.clip;\n"
           "    var rays = array(vec3f(1, p.y, -p.x), vec3f(-1, p.y, p.x), vec3f(p.x, 1, -p.y),\n"
           "                     vec3f(p.x, -1, p.y), vec3f(p, 1), vec3f(-p.x, p.y, -1));\n"
           "    let ray = normalize(rays[face]);\n"
           "    if ray.y > 0 { return vec4f(above(ray), 1); }\n"
           "    let ripple = 1 + 0.3 * (noise(8 * ray.xz / (ray.y - 0.02)) - 0.5);\n"
           "    return vec4f(above(vec3f(ray.x, -ray.y * ripple, ray.z)) * vec3f(0.3, 0.36, 0.45), 1);\n"
           "}\n";

// Both materials declare group 0 alike, so one instance serves the two.
#define SHARED                                                                                     \
    COMMON                                                                                         \
    "struct View { world_to_clip: mat4x4f, clip_to_world: mat4x4f, model: mat4x4f, eye: vec4f }\n" \
    "@group(0) @binding(0) var<uniform> view: View;\n"                                             \
    "@group(0) @binding(1) var sky: texture_cube<f32>;\n"                                          \
    "@group(0) @binding(2) var blur: sampler;\n"

static const char BACKDROP[] =
    SHARED "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> Screen { return cover_screen(i); }\n"
           "@fragment fn fs_main(screen: Screen) -> @location(0) vec4f {\n"
           "    let far = view.clip_to_world * vec4f(screen.clip, 1, 1);\n"
           "    return textureSample(sky, blur, far.xyz / far.w - view.eye.xyz);\n"
           "}\n";

static const char SURFACE[] = SHARED
    "@group(1) @binding(0) var tiles: texture_2d<f32>;\n"
    "struct Point {\n"
    "    @builtin(position) at: vec4f,\n"
    "    @location(0) world: vec3f, @location(1) uv: vec2f, @location(2) normal: vec3f,\n"
    "}\n"
    "@vertex fn vs_main(@location(0) position: vec3f, @location(1) uv: vec2f,\n"
    "                   @location(2) normal: vec3f) -> Point {\n"
    "    let world = view.model * vec4f(position, 1);\n"
    "    return Point(view.world_to_clip * world, world.xyz, uv, (view.model * vec4f(normal, 0)).xyz);\n"
    "}\n"
    "@fragment fn fs_main(point: Point) -> @location(0) vec4f {\n"
    "    let normal = normalize(point.normal);\n"
    "    let ray = normalize(point.world - view.eye.xyz);\n"
    "    let light = vec3f(2, 1.3, 0.8) * max(dot(normal, SUN), 0) +\n"
    "                vec3f(0.7, 0.6, 0.45) * max(dot(normal, vec3f(0.3, 0.7, 0.65)), 0) +\n"
    "                textureSampleLevel(sky, blur, normal, 8).rgb;\n"
    "    let mirrored = textureSample(sky, blur, reflect(ray, normal)).rgb;\n"
    "    let gloss = 0.08 + 0.9 * pow(saturate(1 + dot(ray, normal)), 4);\n"
    "    return vec4f(mix(textureSample(tiles, blur, point.uv).rgb * light, mirrored, gloss), 1);\n"
    "}\n";

static tl_mesh add_mesh(tl_assets *assets) {
    static const uint16_t QUAD[] = {0, 1, 2, 2, 1, 3};
    tl_vertex vertices[6 * 4];
    uint16_t indices[6 * 6];
    for (int i = 0; i < 6 * 4; i++) {
        int axis = i / 8;
        float side = i & 4 ? -1.0f : 1.0f, u = (float)(i & 1), v = (float)(i >> 1 & 1);
        float at[3], normal[3] = {0};
        at[axis] = normal[axis] = side;
        at[(axis + 1) % 3] = (2 * u - 1) * side;
        at[(axis + 2) % 3] = 2 * v - 1;
        vertices[i] = (tl_vertex){
            .position = {at[0], at[1], at[2]}, .uv = {u, v}, .normal = {normal[0], normal[1], normal[2]}};
    }
    for (int i = 0; i < 6 * 6; i++) indices[i] = (uint16_t)(i / 6 * 4 + QUAD[i % 6]);
    return tl_mesh_add(assets, "cube", &(tl_mesh_desc){TL_SLICE(vertices), TL_SLICE(indices)});
}

static tl_texture add_tiles(tl_assets *assets) {
    enum { SIZE = 256, TILE = 64, GAP = 2 };
    typedef struct {
        uint8_t r, g, b, a;
    } Texel;
    static const Texel CREAM = {245, 235, 215, 255}, TEAL = {20, 160, 160, 255}, GROUT = {30, 35, 45, 255};
    static Texel texels[SIZE][SIZE];
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            bool between = (x + GAP / 2) % TILE < GAP || (y + GAP / 2) % TILE < GAP;
            texels[y][x] = between ? GROUT : (x / TILE + y / TILE) % 2 ? CREAM : TEAL;
        }
    return tl_texture_add(
        assets, "tiles",
        &(tl_texture_desc){.width = SIZE, .height = SIZE, .data = TL_BYTES(texels), .mips = TL_ALL_MIPS});
}

TL_SYSTEM(setup, write(tl_assets, assets), write(Cube, cube)) {
    static const View UNSET;
    const tl_texture_desc sky = {.width = 512,
                                 .height = 512,
                                 .shape = TL_TEXTURE_CUBE,
                                 .format = TL_FORMAT_RGBA16F,
                                 .mips = TL_ALL_MIPS};
    const tl_material_desc painter = {.wgsl = PAINTER, .draw_data = "face"};
    const tl_material_desc backdrop = {.wgsl = BACKDROP, .depth.compare = TL_COMPARE_LESS_EQUAL};
    const tl_material_desc surface = {
        .wgsl = SURFACE, .vertex_layouts[0] = TL_VERTEX_LAYOUT, .cull = TL_CULL_BACK};
    cube->mesh = add_mesh(assets);
    cube->sky = tl_texture_add(assets, "sky", &sky);

    tl_material_instance_desc look = {.material = tl_material_add(assets, "painter", &painter)};
    cube->painter = tl_material_instance_add(assets, "painter", &look);
    look = (tl_material_instance_desc){
        .material = tl_material_add(assets, "backdrop", &backdrop),
        .bindings = {{"view", .data = TL_BYTES(UNSET)},
                     {"sky", .texture = cube->sky},
                     {"blur", .sampler = TL_SAMPLER_LINEAR_CLAMP}},
    };
    cube->backdrop = tl_material_instance_add(assets, "backdrop", &look);
    look = (tl_material_instance_desc){
        .material = tl_material_add(assets, "surface", &surface),
        .bindings = {{"tiles", .texture = add_tiles(assets)}},
    };
    cube->surface = tl_material_instance_add(assets, "surface", &look);
}

TL_SYSTEM(paint_sky, write(tl_gpu, gpu), write(tl_frame, frame), read(Cube, cube),
          local(uint32_t, faces_done)) {
    while (*faces_done < 6) {
        tl_pass *pass =
            tl_pass_begin(frame, &(tl_pass_desc){.colors[0] = {cube->sky, .view.layer = *faces_done}});
        tl_pass_use(pass, cube->painter);
        tl_pass_set_draw_data(pass, TL_BYTES_OF(faces_done, 1));
        bool drawn = tl_pass_draw(pass, 3, 1);
        tl_pass_end(pass);
        if (!drawn) return; // the material is not ready yet
        if (++*faces_done == 6) tl_texture_make_mips(gpu, cube->sky);
    }
}

TL_SYSTEM(look_around, read(tl_input, input), write(Cube, cube)) {
    if (!tl_input_held(input, TL_MOUSE_LEFT) && !tl_input_released(input, TL_MOUSE_LEFT)) return;
    cube->yaw -= tl_input_motion(input).x / 200;
    cube->pitch = glm_clamp(cube->pitch + tl_input_motion(input).y / 200, -1.5f, 1.5f);
}

TL_SYSTEM(aim, write(tl_assets, assets), read(tl_frame, frame), read(tl_time, time), read(Cube, cube)) {
    vec3 eye = {0, 0, 6};
    glm_vec3_rotate(eye, -cube->pitch, GLM_XUP);
    glm_vec3_rotate(eye, cube->yaw, GLM_YUP);
    View view = {.eye = {eye[0], eye[1], eye[2], 1}};
    mat4 camera, lens;
    glm_lookat(eye, GLM_VEC3_ZERO, GLM_YUP, camera);
    glm_perspective_rh_zo(glm_rad(45), (float)tl_frame_width(frame) / (float)tl_frame_height(frame), 0.5f, 50,
                          lens);
    glm_mat4_mul(lens, camera, view.world_to_clip.m);
    glm_mat4_inv(view.world_to_clip.m, view.clip_to_world.m);
    glm_euler((vec3){0.5f, 0.9f + 0.5f * (float)time->elapsed, 0.2f}, view.model.m);
    tl_material_instance_update(assets, cube->backdrop, "view", TL_BYTES(view));
}

TL_SYSTEM(draw, write(tl_frame, frame), read(Cube, cube)) {
    tl_pass *pass = tl_pass_begin(frame, &(tl_pass_desc){.depth.format = TL_FORMAT_DEPTH24, .samples = 4});
    tl_pass_bind(pass, cube->backdrop);
    tl_pass_use(pass, cube->surface);
    tl_pass_draw_mesh(pass, cube->mesh, 1);
    tl_pass_use(pass, cube->backdrop);
    tl_pass_draw(pass, 3, 1);
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Cube"});
    tl_insert_resource(app, Cube, .yaw = 0.35f, .pitch = -0.05f);
    tl_add_system(app, TL_READY, setup);
    tl_add_system(app, TL_UPDATE, look_around);
    tl_add_system(app, TL_UPDATE, aim);
    tl_add_system(app, TL_RENDER, paint_sky);
    tl_add_system(app, TL_RENDER, draw);
    return tl_app_run(app);
}
