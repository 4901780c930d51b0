// Sparks that never leave the GPU. Each step, one compute moves the living from one buffer to the other and
// another adds new ones. Only the GPU knows how many there are, so the dispatch and the draw are indirect.
// Blending rounds at each spark, so a run repeats exactly only if they keep their order. Each therefore finds
// its place by counting the survivors before it, where an atomic counter would hand places out by chance.
#include <talus/talus.h>

enum { CAPACITY = 1 << 16, BIRTHS = 192, GROUP_SIZE = 64 };

typedef struct {
    tl_vec2 at, velocity;
    float age, life;
} Spark;

// A draw's arguments, and then those of a dispatch.
typedef struct {
    uint32_t vertices, sparks, first_vertex, first_instance, groups[3], padding;
} Counts;

// One of the two buffers of sparks, with the work that fills it.
typedef struct {
    tl_buffer sparks, counts;
    tl_compute_instance count, move, add;
} Side;

typedef struct {
    float delta;
    uint32_t number;
} Step;

typedef struct {
    Side sides[2];
    tl_compute_instance clock;
    tl_material_instance look;
    uint32_t steps;
} Fountain;
TL_TYPE(Fountain);

static const char SIMULATION[] =
    "struct Spark { at: vec2f, velocity: vec2f, age: f32, life: f32 }\n"
    "struct Before { vertices: u32, sparks: u32 }\n"
    "struct After { vertices: u32, sparks: atomic<u32>, @align(16) groups: atomic<u32> }\n"
    "struct Step { delta: f32, number: u32 }\n"
    "override GROUP_SIZE: u32;\n"
    "override BIRTHS: u32;\n"
    "@group(0) @binding(0) var<storage> old_sparks: array<Spark>;\n"
    "@group(0) @binding(1) var<storage> old_counts: Before;\n"
    "@group(0) @binding(2) var<storage, read_write> sparks: array<Spark>;\n"
    "@group(0) @binding(3) var<storage, read_write> counts: After;\n"
    "@group(0) @binding(4) var<storage, read_write> survivors: array<u32>; // of each workgroup\n"
    "@group(1) @binding(0) var<uniform> clock: Step;\n"
    "var<workgroup> total: atomic<u32>;\n"
    "var<workgroup> survived: array<u32, GROUP_SIZE>;\n"
    "fn clear_total(i: u32) { // wgpu-native does not zero workgroup memory\n"
    "    if i % GROUP_SIZE == 0 { atomicStore(&total, 0u); }\n"
    "    workgroupBarrier();\n"
    "}\n"
    "fn survives(i: u32) -> bool {\n"
    "    return i < old_counts.sparks && old_sparks[i].age + clock.delta < old_sparks[i].life;\n"
    "}\n"
    "fn put(place: u32, spark: Spark) {\n"
    "    sparks[place] = spark;\n"
    "    atomicMax(&counts.sparks, place + 1u);\n"
    "    atomicMax(&counts.groups, place / GROUP_SIZE + 1u);\n"
    "}\n"
    "fn random(state: ptr<function, u32>) -> f32 {\n"
    "    for (var i = 0; i < 3; i++) { *state = (*state ^ (*state >> 15u)) * 0x2c9277b5u + 1u; }\n"
    "    return f32(*state >> 8u) / 16777216.0;\n"
    "}\n"
    "@compute @workgroup_size(GROUP_SIZE) fn count_sparks(@builtin(global_invocation_id) id: vec3u) {\n"
    "    clear_total(id.x);\n"
    "    atomicAdd(&total, u32(survives(id.x)));\n"
    "    workgroupBarrier();\n"
    "    if id.x % GROUP_SIZE == 0 { survivors[id.x / GROUP_SIZE] = atomicLoad(&total); }\n"
    "}\n"
    "@compute @workgroup_size(GROUP_SIZE) fn move_sparks(@builtin(global_invocation_id) id: vec3u) {\n"
    "    clear_total(id.x);\n"
    "    let lane = id.x % GROUP_SIZE;\n"
    "    for (var i = lane; i < id.x / GROUP_SIZE; i += GROUP_SIZE) { atomicAdd(&total, survivors[i]); }\n"
    "    survived[lane] = u32(survives(id.x));\n"
    "    workgroupBarrier();\n"
    "    if survived[lane] == 0 { return; }\n"
    "    var place = BIRTHS + atomicLoad(&total);\n"
    "    for (var i = 0u; i < lane; i++) { place += survived[i]; }\n"
    "    var spark = old_sparks[id.x];\n"
    "    spark.age += clock.delta;\n"
    "    spark.velocity.y -= 2.2 * clock.delta;\n"
    "    spark.at += spark.velocity * clock.delta;\n"
    "    if spark.at.y < -0.85 && spark.velocity.y < 0 { spark.velocity *= vec2f(1.3, -0.4); }\n"
    "    put(place, spark);\n"
    "}\n"
    "@compute @workgroup_size(GROUP_SIZE) fn add_sparks(@builtin(global_invocation_id) id: vec3u) {\n"
    "    var state = clock.number * 4096u + id.x;\n"
    "    let angle = (random(&state) + random(&state) - 1) * 0.3 + 0.1 * sin(f32(clock.number) * 0.04);\n"
    "    let velocity = vec2f(sin(angle), cos(angle)) * (1.9 + 0.85 * random(&state));\n"
    "    let at = vec2f(0, -0.85) + velocity * clock.delta * random(&state);\n"
    "    put(id.x, Spark(at, velocity, 0, 1.5 + 2.5 * random(&state)));\n"
    "}\n";

static const char LOOK[] =
    "@group(0) @binding(0) var<uniform> aspect: f32;\n"
    "struct Corner { @builtin(position) at: vec4f, @location(0) from_center: vec2f, @location(1) heat: f32 "
    "}\n"
    "@vertex fn vs_main(@builtin(vertex_index) i: u32, @location(0) motion: vec4f, @location(1) time: vec2f) "
    "-> Corner {\n"
    "    let corner = vec2f(f32(i & 1u), f32(i >> 1u)) * 2 - 1;\n"
    "    let at = motion.xy + corner * 0.009;\n"
    "    return Corner(vec4f(at.x / aspect, at.y, 0, 1), corner, 1 - time.x / time.y);\n"
    "}\n"
    "@fragment fn fs_main(corner: Corner) -> @location(0) vec4f {\n"
    "    let glow = max(1 - length(corner.from_center), 0);\n"
    "    return vec4f(pow(vec3f(corner.heat), vec3f(0.7, 2, 5)) * vec3f(0.9, 0.4, 0.15) * glow, 0);\n"
    "}\n";

static tl_compute add_compute(tl_assets *assets, const char *entry) {
    return tl_compute_add(assets, entry,
                          &(tl_compute_desc){.wgsl = SIMULATION,
                                             .entry = entry,
                                             .constants = {{"GROUP_SIZE", GROUP_SIZE}, {"BIRTHS", BIRTHS}}});
}

static tl_material_instance add_look(tl_assets *assets) {
    const float aspect = 1;
    tl_material glow = tl_material_add(
        assets, "glow",
        &(tl_material_desc){
            .wgsl = LOOK,
            .vertex_layouts[0] = {.stride = sizeof(Spark),
                                  .per_instance = true,
                                  .attributes = {{TL_VERTEX_FLOAT32X4, offsetof(Spark, at)},
                                                 {TL_VERTEX_FLOAT32X2, offsetof(Spark, age)}}},
            .topology = TL_TOPOLOGY_TRIANGLE_STRIP,
            .targets[0].blend = TL_BLEND_ADD,
        });
    return tl_material_instance_add(
        assets, "look", &(tl_material_instance_desc){glow, {{"aspect", .data = TL_BYTES(aspect)}}});
}

TL_SYSTEM(setup, write(tl_gpu, gpu), write(tl_assets, assets), commands(cmd)) {
    const Step step = {0};
    tl_compute move = add_compute(assets, "move_sparks"), add = add_compute(assets, "add_sparks");
    tl_compute count = add_compute(assets, "count_sparks");
    tl_buffer survivors = tl_buffer_new(
        gpu, &(tl_buffer_desc){.usage = TL_BUFFER_STORAGE, .size = CAPACITY / GROUP_SIZE * sizeof(uint32_t)});
    Fountain fountain = {.look = add_look(assets)};
    fountain.clock = tl_compute_instance_add(
        assets, "clock",
        &(tl_compute_instance_desc){.compute = move, .bindings = {{"clock", .data = TL_BYTES(step)}}});

    for (Side *side = fountain.sides; side < fountain.sides + 2; side++) {
        side->sparks = tl_buffer_new(gpu, &(tl_buffer_desc){.usage = TL_BUFFER_STORAGE | TL_BUFFER_VERTEX,
                                                            .size = CAPACITY * sizeof(Spark)});
        side->counts = tl_buffer_new(
            gpu, &(tl_buffer_desc){.usage = TL_BUFFER_STORAGE | TL_BUFFER_INDIRECT, .size = sizeof(Counts)});
    }
    for (int i = 0; i < 2; i++) {
        Side *side = &fountain.sides[i], *other = &fountain.sides[1 - i];
        tl_compute_instance_desc desc = {
            .compute = move,
            .bindings = {{"old_sparks", .buffer = other->sparks},
                         {"old_counts", .buffer = other->counts},
                         {"sparks", .buffer = side->sparks},
                         {"counts", .buffer = side->counts},
                         {"survivors", .buffer = survivors}},
            .shared = {fountain.clock},
        };
        side->move = tl_compute_instance_add(assets, NULL, &desc);
        desc.compute = count;
        side->count = tl_compute_instance_add(assets, NULL, &desc);
        desc.compute = add;
        side->add = tl_compute_instance_add(assets, NULL, &desc);
    }
    tl_insert_resource_of(cmd, Fountain, &fountain);
}

// At 60 steps a second, for at most 4 seconds, the births never fill a buffer.
TL_SYSTEM(simulate, write(tl_gpu, gpu), write(tl_assets, assets), read(tl_time, time),
          write(Fountain, fountain)) {
    const Side *from = &fountain->sides[fountain->steps++ % 2];
    const Side *to = &fountain->sides[fountain->steps % 2];
    const Step step = {time->delta, fountain->steps};
    const Counts none = {.vertices = 4, .groups = {0, 1, 1}};
    tl_compute_instance_update(assets, fountain->clock, "clock", TL_BYTES(step));
    tl_buffer_write(gpu, to->counts, 0, TL_BYTES(none));
    tl_dispatch_indirect(gpu, to->count, from->counts, offsetof(Counts, groups));
    tl_dispatch_indirect(gpu, to->move, from->counts, offsetof(Counts, groups));
    tl_dispatch(gpu, to->add, BIRTHS / GROUP_SIZE, 1, 1);
}

TL_SYSTEM(draw, write(tl_frame, frame), write(tl_assets, assets), read(Fountain, fountain)) {
    const Side *newest = &fountain->sides[fountain->steps % 2];
    const float aspect = (float)tl_frame_width(frame) / (float)tl_frame_height(frame);
    tl_material_instance_update(assets, fountain->look, "aspect", TL_BYTES(aspect));

    tl_pass *pass = tl_pass_begin(frame, &(tl_pass_desc){.colors[0].clear = tl_rgb(0x0B0D17)});
    tl_pass_use(pass, fountain->look);
    tl_pass_set_vertex_buffer(pass, 0, newest->sparks, 0);
    tl_pass_draw_indirect(pass, &(tl_draw_indirect){.arguments = newest->counts});
    tl_pass_end(pass);
}

int main(int argc, char **argv) {
    tl_app *app = tl_app_new(&(tl_app_desc){.argc = argc, .argv = argv});
    tl_add_plugin(app, tl_graphics_plugin, &(tl_graphics_desc){.title = "Particles"});
    tl_add_system(app, TL_READY, setup);
    tl_add_system(app, TL_FIXED_UPDATE, simulate);
    tl_add_system(app, TL_RENDER, draw);
    return tl_app_run(app);
}
