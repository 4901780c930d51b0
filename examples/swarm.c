// 100,000 entities circle the mouse. One vectorised system moves them and one draw call draws them, each as
// a copy of IMAGE (a PNG or JPEG) or of a generated spark. The frame is 2 units high, with y up.
#include <math.h>
#include <talus/talus.h>

enum { COUNT = 100000, SPARK_SIDE = 32 };

typedef tl_vec2 Position;
// A point on an ellipse around the target, and where it will be a quarter turn later.
typedef struct {
    tl_vec2 now, later;
} Orbit;
typedef struct {
    float turn, chase;
} Pace;
typedef struct {
    uint8_t r, g, b, a;
} Tint;
typedef tl_vec2 Target;
typedef struct {
    tl_mesh quad;
    tl_texture image;
    tl_material_instance look;
    tl_buffer positions, tints;
} Sprites;
TL_TYPE(Position);
TL_TYPE(Orbit);
TL_TYPE(Pace);
TL_TYPE(Tint);
TL_TYPE(Target);
TL_TYPE(Sprites);

TL_QUERY(Mover, write(Position, pos), write(Orbit, orbit), read(Pace, pace));
TL_QUERY(Sprite, read(Position, pos), read(Tint, tint));

static const char SHADER[] =
    "@group(0) @binding(0) var image: texture_2d<f32>;\n"
    "@group(0) @binding(1) var image_sampler: sampler;\n"
    "@group(0) @binding(2) var<uniform> aspect: f32;\n"
    "struct Corner { @builtin(position) at: vec4f, @location(0) uv: vec2f, @location(1) tint: vec4f }\n"
    "@vertex fn vs_main(@location(0) corner: vec2f, @location(1) centre: vec2f,\n"
    "                   @location(2) tint: vec4f) -> Corner {\n"
    "    let size = vec2f(textureDimensions(image));\n"
    "    let at = centre + corner * 0.006 * size / max(size.x, size.y);\n"
    "    return Corner(vec4f(at.x / aspect, at.y, 0, 1), corner * vec2f(0.5, -0.5) + 0.5, tint);\n"
    "}\n"
    "@fragment fn fs_main(corner: Corner) -> @location(0) vec4f {\n"
    "    return textureSample(image, image_sampler, corner.uv) * corner.tint;\n"
    "}\n";

static float random_unit(uint32_t *seed) {
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) / (1 << 24);
}

// Warm at the core and blue at the rim, in linear light.
static Tint spark_tint(float radius) {
    float warmth = expf(-5 * radius * radius);
    return (Tint){(uint8_t)(25 + 230 * warmth), (uint8_t)(85 + 60 * warmth), (uint8_t)(255 - 215 * warmth),
                  150};
}

// Each ellipse is turned a little further than the one inside it, which makes spiral arms that last.
TL_SYSTEM(spawn, read(tl_args, args), commands(cmd)) {
    uint32_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        float radius = 0.62f * (random_unit(&seed) + random_unit(&seed)) * sqrtf(random_unit(&seed));
        float tilt = 7 * radius + 0.5f * random_unit(&seed), phase = 6.2831853f * random_unit(&seed);
        tl_vec2 major = {radius * cosf(tilt), radius * sinf(tilt)}, minor = {-0.7f * major.y, 0.7f * major.x};
        float c = cosf(phase), s = sinf(phase);
        Orbit orbit = {.now = {1.5f * (major.x * c + minor.x * s), major.y * c + minor.y * s},
                       .later = {1.5f * (minor.x * c - major.x * s), minor.y * c - major.y * s}};
        Pace pace = {.turn = 0.3f / (radius + 0.2f), .chase = (1 + random_unit(&seed)) / (radius + 0.5f)};
        Tint tint = args->count ? (Tint){255, 255, 255, 255} : spark_tint(radius);
        tl_spawn(cmd, TL_VALUE_OF(Position, &orbit.now), TL_VALUE_OF(Orbit, &orbit), TL_VALUE_OF(Pace, &pace),
                 TL_VALUE_OF(Tint, &tint));
    }
    tl_insert_resource(cmd, Target, .x = 0, .y = 0);
}

static tl_texture add_spark(tl_assets *assets) {
    Tint texels[SPARK_SIDE][SPARK_SIDE];
    const float half = (float)SPARK_SIDE / 2;
    for (int y = 0; y < SPARK_SIDE; y++)
        for (int x = 0; x < SPARK_SIDE; x++) {
            float out = hypotf((float)x + 0.5f - half, (float)y + 0.5f - half);
            texels[y][x] = (Tint){255, 255, 255, (uint8_t)(255 * fmaxf(1 - out / half, 0))};
        }
    tl_texture_desc spark = {
        .data = TL_BYTES(texels), .width = SPARK_SIDE, .height = SPARK_SIDE, .mips = TL_ALL_MIPS};
    return tl_texture_add(assets, "spark", &spark);
}

TL_SYSTEM(setup, write(tl_gpu, gpu), write(tl_assets, assets), read(tl_args, args), commands(cmd)) {
    const tl_vec2 corners[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const float aspect = 1;
    Sprites sprites = {
        .quad = tl_mesh_add(assets, "quad", &(tl_mesh_desc){.vertices = TL_SLICE(corners)}),
        .image = args->count
                     ? tl_texture_add(assets, "image",
                                      &(tl_texture_desc){.path = args->values[0], .mips = TL_ALL_MIPS})
                     : add_spark(assets),
        .positions = tl_buffer_new(
            gpu, &(tl_buffer_desc){.usage = TL_BUFFER_VERTEX, .size = COUNT * sizeof(Position)}),
        .tints =
            tl_buffer_new(gpu, &(tl_buffer_desc){.usage = TL_BUFFER_VERTEX, .size = COUNT * sizeof(Tint)}),
    };
    const tl_material_desc material = {
        .wgsl = SHADER,
        .topology = TL_TOPOLOGY_TRIANGLE_STRIP,
        .targets[0].blend = TL_BLEND_ALPHA,
        .vertex_layouts =
            {
                {.stride = sizeof(tl_vec2), .attributes = {{.format = TL_VERTEX_FLOAT32X2}}},
                {.stride = sizeof(Position),
                 .per_instance = true,
                 .attributes = {{.format = TL_VERTEX_FLOAT32X2}}},
                {.stride = sizeof(Tint),
                 .per_instance = true,
                 .attributes = {{.format = TL_VERTEX_UNORM8X4}}},
            },
    };
    const tl_material_instance_desc look = {
        .material = tl_material_add(assets, "sprite", &material),
        .bindings =
            {
                {.name = "image", .texture = sprites.image},
                {.name = "image_sampler", .sampler = TL_SAMPLER_LINEAR_CLAMP},
                {.name = "aspect", .data = TL_BYTES(aspect)},
            },
    };
    sprites.look = tl_material_instance_add(assets, "sprite", &look);
    tl_insert_resource_of(cmd, Sprites, &sprites);
}

TL_SYSTEM(check_args, write(tl_app, app), read(tl_args, args)) {
    if (args->count <= 1) return;
    tl_fail(TL_ERROR_USAGE, "the swarm takes one image, not %d; quote a path that has spaces", args->count);
    tl_app_fail(app);
}

// A window outlives a failed asset, but without its image the swarm has nothing to show.
TL_SYSTEM(need_image, write(tl_app, app), read(tl_assets, assets), read(Sprites, sprites)) {
    tl_asset image = sprites->image.asset;
    if (tl_asset_state_of(assets, image) == TL_ASSET_FAILED && !tl_asset_version(assets, image))
        tl_app_fail(app);
}

TL_SYSTEM(follow_mouse, read(tl_input, input), read(tl_frame, frame), write(Target, target)) {
    tl_vec2 cursor = tl_input_cursor(input);
    float width = (float)tl_frame_width(frame), height = (float)tl_frame_height(frame);
    *target = (Target){(2 * cursor.x - width) / height, 1 - 2 * cursor.y / height};
}

TL_SYSTEM(move, read(tl_time, time), read(Target, target), each(Mover, m)) {
    float turn = m.pace->turn * time->delta, chase = m.pace->chase * time->delta;
    tl_vec2 step = {m.orbit->later.x * turn, m.orbit->later.y * turn};
    m.pos->x += step.x + (target->x + m.orbit->now.x - m.pos->x) * chase;
    m.pos->y += step.y + (target->y + m.orbit->now.y - m.pos->y) * chase;
    m.orbit->now.x += step.x;
    m.orbit->now.y += step.y;
    m.orbit->later.x -= m.orbit->now.x * turn;
    m.orbit->later.y -= m.orbit->now.y * turn;
}

// A chunk's columns are plain arrays, so they go to the GPU as they are.
TL_SYSTEM(draw, write(tl_gpu, gpu), write(tl_frame, frame), write(tl_assets, assets), read(Sprites, sprites),
          query(Sprite, all)) {
    size_t count = 0;
    TL_FOR_CHUNK(Sprite, columns, chunk, all) {
        tl_buffer_write(gpu, sprites->positions, count * sizeof(Position),
                        TL_BYTES_OF(columns.pos, chunk->count));
        tl_buffer_write(gpu, sprites->tints, count * sizeof(Tint), TL_BYTES_OF(columns.tint, chunk->count));
        count += chunk->count;
    }
    float aspect = (float)tl_frame_width(frame) / (float)tl_frame_height(frame);
    tl_material_instance_update(assets, sprites->look, "aspect", TL_BYTES(aspect));

    tl_pass *pass = tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(0x080812)});
    tl_pass_use(pass, sprites->look);
    tl_pass_set_vertex_buffer(pass, 1, sprites->positions, 0);
    tl_pass_set_vertex_buffer(pass, 2, sprites->tints, 0);
    tl_pass_draw_mesh(pass, sprites->quad, (uint32_t)count);
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv, .usage = "[IMAGE]"});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Swarm"});
    tl_add_system(app, TL_STARTUP, check_args);
    tl_add_system(app, TL_STARTUP, spawn);
    tl_add_system(app, TL_READY, setup);
    tl_add_system(app, TL_UPDATE, need_image);
    tl_add_system(app, TL_UPDATE, follow_mouse);
    tl_add_system(app, TL_UPDATE, move, .parallel = true);
    tl_add_system(app, TL_RENDER, draw);
    return tl_app_run(app);
}
