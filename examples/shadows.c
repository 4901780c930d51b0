// Three passes a frame: a shadow map seen from the sun, the lit scene in an HDR target, and post-processing.
// Both scene passes use one camera, rewritten between them, and each box is placed by per-draw data.
#define CGLM_FORCE_DEPTH_ZERO_TO_ONE
#include <cglm/cglm.h>
#include <talus/talus.h>

enum { SHADOW_SIDE = 2048, RING = 6 };

// In WGSL's layout, so a Box is its own draw data. The colour's w is how brightly it glows.
typedef struct {
    tl_mat4 place;
    tl_vec4 color;
} Box;
typedef struct {
    tl_mat4 view;
    tl_vec4 toward;
} Sun;
typedef struct {
    float angle;
} Dancer;
typedef struct {
    tl_mesh cube;
    tl_texture shadow_map, hdr;
    tl_material_instance camera, caster, lit, post;
} Renderer;
TL_TYPE(Box);
TL_TYPE(Sun);
TL_TYPE(Dancer);
TL_TYPE(Renderer);

TL_QUERY(Boxes, read(Box, box));
TL_QUERY(Dancers, write(Box, box), read(Dancer, dancer));

static const char SCENE_SHADER[] =
    "struct Box { place: mat4x4f, color: vec4f }\n"
    "struct Sun { view: mat4x4f, toward: vec4f }\n"
    "@group(0) @binding(0) var<uniform> camera: mat4x4f;\n"
    "@group(1) @binding(0) var<uniform> box: Box;\n"
    "@group(2) @binding(0) var<uniform> sun: Sun;\n"
    "@group(2) @binding(1) var shadow_map: texture_depth_2d;\n"
    "@group(2) @binding(2) var shadow_sampler: sampler_comparison;\n"
    "struct Point { @builtin(position) at: vec4f, @location(0) world: vec4f, @location(1) normal: vec3f }\n"
    "@vertex fn vs_main(@location(0) at: vec3f, @location(1) normal: vec3f) -> Point {\n"
    "    let world = box.place * vec4f(at, 1);\n"
    "    return Point(camera * world, world, (box.place * vec4f(normal, 0)).xyz);\n"
    "}\n"
    "fn sunshine(world: vec4f) -> f32 {\n"
    "    let seen = (sun.view * world).xyz;\n"
    "    let texel = 1 / vec2f(textureDimensions(shadow_map));\n"
    "    var sum = 0.0;\n"
    "    for (var i = 0; i < 9; i++) {\n"
    "        let uv = seen.xy * vec2f(0.5, -0.5) + 0.5 + vec2f(f32(i % 3 - 1), f32(i / 3 - 1)) * texel;\n"
    "        sum += textureSampleCompareLevel(shadow_map, shadow_sampler, uv, seen.z);\n"
    "    }\n"
    "    return sum / 9;\n"
    "}\n"
    "@fragment fn fs_main(point: Point) -> @location(0) vec4f {\n"
    "    let normal = normalize(point.normal);\n"
    "    let direct = vec3f(3.2, 2.8, 2.2) * max(dot(normal, sun.toward.xyz), 0) * sunshine(point.world);\n"
    "    let sky = vec3f(0.2, 0.27, 0.42) * (0.75 + 0.25 * normal.y);\n"
    "    return vec4f(box.color.rgb * (direct + sky + box.color.w), 1);\n"
    "}\n";

// The HDR target's small mips are blurred copies of it, so a halo costs a few samples.
static const char POST_SHADER[] =
    "@group(0) @binding(0) var hdr: texture_2d<f32>;\n"
    "@group(0) @binding(1) var hdr_sampler: sampler;\n"
    "struct Corner { @builtin(position) at: vec4f, @location(0) uv: vec2f }\n"
    "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> Corner {\n"
    "    let uv = vec2f(f32(i & 1u), f32(i >> 1u)) * 2;\n"
    "    return Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv);\n"
    "}\n"
    "@fragment fn fs_main(corner: Corner) -> @location(0) vec4f {\n"
    "    let size = vec2f(textureDimensions(hdr));\n"
    "    var light = textureSampleLevel(hdr, hdr_sampler, corner.uv, 0).rgb;\n"
    "    for (var i = 0.0; i < 12; i += 1) {\n"
    "        let away = vec2f(cos(i * 2.4) * size.y / size.x, sin(i * 2.4)) * sqrt(i) * 0.012;\n"
    "        let near = textureSampleLevel(hdr, hdr_sampler, corner.uv + away, log2(size.y / 48)).rgb;\n"
    "        light += max(near - 2, vec3f(0)) * 0.02;\n"
    "    }\n"
    "    let edge = corner.uv - 0.5;\n"
    "    return vec4f((1 - exp(-0.6 * light)) * (1 - dot(edge, edge)), 1);\n"
    "}\n";

static tl_mesh add_cube(tl_assets *assets) {
    struct {
        float at[3], normal[3];
    } vertices[24] = {0};
    uint16_t indices[36];
    for (int face = 0; face < 6; face++) {
        int axis = face % 3;
        float side = face < 3 ? 1 : -1;
        for (int i = 0; i < 4; i++) {
            vertices[face * 4 + i].normal[axis] = side;
            vertices[face * 4 + i].at[axis] = side / 2;
            vertices[face * 4 + i].at[(axis + 1) % 3] = (i & 1 ? side : -side) / 2;
            vertices[face * 4 + i].at[(axis + 2) % 3] = i & 2 ? 0.5f : -0.5f;
        }
        for (int i = 0; i < 6; i++)
            indices[face * 6 + i] = (uint16_t)(face * 4 + (int[]){0, 1, 2, 2, 1, 3}[i]);
    }
    return tl_mesh_add(assets, "cube",
                       &(tl_mesh_desc){.vertices = TL_SLICE(vertices), .indices = TL_SLICE(indices)});
}

static tl_mat4 placed(vec3 centre, vec3 size, float turn) {
    tl_mat4 place;
    glm_translate_make(place.m, centre);
    glm_rotate_y(place.m, turn, place.m);
    glm_scale(place.m, size);
    return place;
}

static tl_mat4 looking_from(vec3 eye, mat4 lens) {
    tl_mat4 view;
    glm_lookat(eye, (vec3){0, 0, 0}, (vec3){0, 1, 0}, view.m);
    glm_mat4_mul(lens, view.m, view.m);
    return view;
}

TL_SYSTEM(build_scene, commands(cmd)) {
    tl_spawn(cmd, TL_VALUE(Box, placed((vec3){0, -0.1f, 0}, (vec3){12, 0.2f, 12}, 0), {0.5f, 0.5f, 0.5f, 0}));
    tl_spawn(cmd, TL_VALUE(Box, placed((vec3){0, 1.25f, 0}, (vec3){1, 2.5f, 1}, 0), {0.7f, 0.12f, 0.08f, 0}));
    tl_spawn(cmd,
             TL_VALUE(Box, placed((vec3){0, 3, 0}, (vec3){0.4f, 0.4f, 0.4f}, 0.8f), {1, 0.55f, 0.15f, 30}));
    for (int i = 0; i < RING; i++) {
        float part = (float)i / (float)RING;
        tl_spawn(cmd, TL_VALUE(Box, .color = {0.05f, 0.15f + 0.4f * part, 0.7f - 0.5f * part, 0}),
                 TL_VALUE(Dancer, .angle = 2 * GLM_PIf * part));
    }

    mat4 lens;
    glm_ortho(-9, 9, -9, 9, 1, 25, lens);
    Sun sun = {looking_from((vec3){-8, 8, 4}, lens), {-2 / 3.0f, 2 / 3.0f, 1 / 3.0f, 0}};
    tl_insert_resource_of(cmd, Sun, &sun);
}

TL_SYSTEM(build_renderer, write(tl_assets, assets), read(Sun, sun), commands(cmd)) {
    const tl_texture_desc shadow_map = {
        .width = SHADOW_SIDE, .height = SHADOW_SIDE, .format = TL_FORMAT_DEPTH32F};
    const tl_texture_desc hdr = {.frame_scale = 1, .format = TL_FORMAT_RGBA16F, .mips = 7};
    Renderer renderer = {
        .cube = add_cube(assets),
        .shadow_map = tl_texture_add(assets, "shadow map", &shadow_map),
        .hdr = tl_texture_add(assets, "hdr", &hdr),
    };

    // Without its fragment stage, the shader needs neither the sun nor the map that it is drawing.
    const tl_material_desc caster = {.wgsl = SCENE_SHADER,
                                     .depth_only = true,
                                     .draw_data = "box",
                                     .cull = TL_CULL_BACK,
                                     .depth = {.bias = 2, .slope_bias = 3}};
    const tl_material_desc lit = {.wgsl = SCENE_SHADER, .draw_data = "box", .cull = TL_CULL_BACK};
    tl_material lit_material = tl_material_add(assets, "lit", &lit);

    const tl_material_instance_desc camera = {.material = lit_material,
                                              .bindings = {{.name = "camera", .data = TL_BYTES(sun->view)}}};
    const tl_material_instance_desc casting = {.material = tl_material_add(assets, "caster", &caster)};
    const tl_material_instance_desc sunlit = {
        .material = lit_material,
        .bindings = {{.name = "sun", .data = TL_BYTES_OF(sun, 1)},
                     {.name = "shadow_map", .texture = renderer.shadow_map},
                     {.name = "shadow_sampler", .sampler = TL_SAMPLER_SHADOW}},
    };
    const tl_material_instance_desc post = {
        .material = tl_material_add(assets, "post", &(tl_material_desc){.wgsl = POST_SHADER}),
        .bindings = {{.name = "hdr", .texture = renderer.hdr},
                     {.name = "hdr_sampler", .sampler = TL_SAMPLER_LINEAR_CLAMP}},
    };
    renderer.camera = tl_material_instance_add(assets, "camera", &camera);
    renderer.caster = tl_material_instance_add(assets, "caster", &casting);
    renderer.lit = tl_material_instance_add(assets, "lit", &sunlit);
    renderer.post = tl_material_instance_add(assets, "post", &post);
    tl_insert_resource_of(cmd, Renderer, &renderer);
}

TL_SYSTEM(dance, read(tl_time, time), each(Dancers, d)) {
    float angle = d.dancer->angle + 0.4f * (float)time->elapsed;
    vec3 centre = {3.6f * cosf(angle), 0.9f + 0.4f * sinf(3 * angle), 3.6f * sinf(angle)};
    d.box->place = placed(centre, (vec3){0.8f, 0.8f, 0.8f}, 2 * angle);
}

static void draw_boxes(tl_pass *pass, const Renderer *renderer, tl_material_instance look,
                       TL_QUERY_OF(Boxes) * boxes) {
    tl_pass_bind(pass, renderer->camera);
    tl_pass_use(pass, look);
    TL_FOR(Boxes, b, boxes) {
        tl_pass_set_draw_data(pass, TL_BYTES_OF(b.box, 1));
        tl_pass_draw_mesh(pass, renderer->cube, 1);
    }
}

TL_SYSTEM(draw_shadows, write(tl_frame, frame), write(tl_assets, assets), read(Renderer, renderer),
          read(Sun, sun), query(Boxes, boxes)) {
    tl_material_instance_update(assets, renderer->camera, "camera", TL_BYTES(sun->view));
    tl_pass *pass =
        tl_pass_begin(frame, &(tl_pass_desc){.depth_only = true, .depth.texture = renderer->shadow_map});
    draw_boxes(pass, renderer, renderer->caster, boxes);
    tl_pass_end(pass);
}

TL_SYSTEM(draw_scene, write(tl_frame, frame), write(tl_assets, assets), read(Renderer, renderer),
          query(Boxes, boxes)) {
    mat4 lens;
    glm_perspective(glm_rad(40), (float)tl_frame_width(frame) / (float)tl_frame_height(frame), 1, 50, lens);
    tl_mat4 eye = looking_from((vec3){4, 7, 11}, lens);
    tl_material_instance_update(assets, renderer->camera, "camera", TL_BYTES(eye));

    const tl_pass_desc scene = {
        .colors[0] = {.texture = renderer->hdr, .clear = tl_rgb(0x5078B4)},
        .depth.format = TL_FORMAT_DEPTH24,
        .samples = 4,
    };
    tl_pass *pass = tl_pass_begin(frame, &scene);
    draw_boxes(pass, renderer, renderer->lit, boxes);
    tl_pass_end(pass);
}

TL_SYSTEM(post_process, write(tl_gpu, gpu), write(tl_frame, frame), read(Renderer, renderer)) {
    tl_texture_make_mips(gpu, renderer->hdr);
    tl_pass *pass = tl_pass_begin(frame, NULL);
    tl_pass_use(pass, renderer->post);
    tl_pass_draw(pass, 3, 1);
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Shadows"});
    tl_add_system(app, TL_STARTUP, build_scene);
    tl_add_system(app, TL_READY, build_renderer);
    tl_add_system(app, TL_UPDATE, dance);
    tl_add_system(app, TL_RENDER, draw_shadows);
    tl_add_system(app, TL_RENDER, draw_scene);
    tl_add_system(app, TL_RENDER, post_process);
    return tl_app_run(app);
}
