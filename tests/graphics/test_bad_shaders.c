// Shader files as people save them, and shaders that would end the process. Good work follows each.
#include "graphics/shaders.h"

#include <stdio.h>
#include <string.h>

static char text[2 * TL_MAX_SHADER_SIZE];
static size_t length;

// Adds `format` `count` times, each with its number and then twice the next.
static void repeat(int count, const char *format) {
    for (int i = 0; i < count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, format, i, i + 1, i + 1);
}

static void start(const char *declarations) {
    length = 0;
    repeat(1, "@group(0) @binding(0) var<storage, read_write> out: array<u32>;\n");
    repeat(1, declarations);
}

#define MAIN "@compute @workgroup_size(1) fn cs_main(@builtin(global_invocation_id) id: vec3u) {"

static uint32_t result_of(gpu_app *t, const tl_compute_desc *desc) {
    tl_buffer out = numbers_new(t, 1);
    tl_compute_instance job = job_of(t, desc, BINDINGS({"out", .buffer = out}));
    if (!tl_dispatch(t->gpu, job, 1, 1, 1)) fail_msg("%s", test_log());
    return number_at(t, out, 0);
}

static void assert_survived(gpu_app *t, const tl_compute_desc *desc, const char *reason) {
    int problems = test_log_problems();
    tl_compute compute = tl_compute_add(t->assets, NULL, desc);
    gpu_app_tick(t);
    assert_failed(t, compute, reason);
    assert_int_equal(test_log_problems(), problems + 1);
    assert_int_equal(paint(t, look_of(t, &(tl_material_desc){.wgsl = PAINT("vec4f(1)")}, NULL)), 0xFFFFFFFF);
}

static void assert_text_survived(gpu_app *t, const char *reason) {
    assert_survived(t, &(tl_compute_desc){.wgsl = text}, reason);
}

static const char *saved(const char *name, const char *contents) {
    return test_write_file(name, contents, strlen(contents));
}

TEST(crlf_a_byte_order_mark_and_odd_paths_work) {
    gpu_app t = gpu_app_new(4, 4);
    const char *paths[] = {saved("my shader é.WGSL", "\xEF\xBB\xBF" COMPUTE("out[0] = 7u;")),
                           saved("crlf.wgsl", "// one\r\n" COMPUTE("// two\r\nout[0] = 7u;\r\n")),
                           saved("cr.wgsl", "// one\r" COMPUTE("// two\rout[0] = 7u;\r"))};
    for (int i = 0; i < 3; i++) assert_int_equal(result_of(&t, &(tl_compute_desc){.path = paths[i]}), 7);
    gpu_app_free(&t);
}

TEST(errors_give_file_line_and_column) {
    gpu_app t = gpu_app_new(4, 4);
    assert_survived(&t,
                    &(tl_compute_desc){
                        .path = saved("name.wgsl", "\xEF\xBB\xBF" COMPUTE("\r\n  /* é */ out[0] = oops;"))},
                    "name.wgsl:3:20: no definition in scope for identifier: `oops`");
    assert_survived(&t,
                    &(tl_compute_desc){
                        .path = saved("type.wgsl", "fn f() -> u32 {\n  let a = 1;\n  return 1.5f;\n}" COMPUTE(
                                                       "out[0] = f();"))},
                    "type.wgsl:3:3: ");
    assert_survived(&t, &(tl_compute_desc){.wgsl = "@compute @workgroup_size(1 << 20) fn big() {}"},
                    "wgsl:1:38: ");
    assert_survived(&t, &(tl_compute_desc){.path = test_path("none.wgsl")}, "cannot read");
    gpu_app_free(&t);
}

TEST(text_that_is_not_utf8_is_refused) {
    gpu_app t = gpu_app_new(4, 4);
    assert_survived(&t, &(tl_compute_desc){.wgsl = "// caf\xE9\n" COMPUTE("")},
                    "wgsl:1:7: this is not UTF-8 text");
    assert_survived(&t,
                    &(tl_compute_desc){.path = test_write_file("wide.wgsl",
                                                               "\xFF\xFE"
                                                               "f\0n\0",
                                                               6)},
                    "save the shader as UTF-8");
    assert_survived(&t, &(tl_compute_desc){.wgsl = COMPUTE(""), .entry = "\xE9"},
                    "no `@compute` function is called");
    gpu_app_free(&t);
}

TEST(a_broken_edit_keeps_the_last_good_version) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material material =
        tl_material_add(t.assets, NULL, &(tl_material_desc){.path = saved("look.wgsl", PAINT("vec4f(1)"))});
    tl_material_instance look = instance_of(&t, material, NULL);
    saved("look.wgsl", PAINT("vec4f(1"));
    tl_asset_reload(t.assets, material.asset);
    gpu_app_tick(&t);
    assert_contains(test_log(), "look.wgsl:3:");
    assert_int_equal(paint(&t, look), 0xFFFFFFFF);
    saved("look.wgsl", PAINT("vec4f(0, 1, 0, 1)"));
    tl_asset_reload(t.assets, material.asset);
    gpu_app_tick(&t);
    assert_int_equal(paint(&t, look), 0x00FF00FF);
    gpu_app_free(&t);
}

TEST(a_shader_past_the_size_limit_is_refused_without_a_copy) {
    gpu_app t = gpu_app_new(4, 4);
    start(MAIN "out[0] = 1u; }");
    repeat(TL_MAX_SHADER_SIZE + 1 - (int)length, " ");
    assert_false(tl_compute_add(t.assets, NULL, &(tl_compute_desc){.wgsl = text}).asset.id);
    assert_error(TL_ERROR_LIMIT, "262144 bytes");
    assert_survived(&t, &(tl_compute_desc){.path = saved("long.wgsl", text)}, "long.wgsl");
    assert_true(test_heap_now().largest < TL_MAX_SHADER_SIZE);
    text[TL_MAX_SHADER_SIZE] = 0;
    assert_int_equal(result_of(&t, &(tl_compute_desc){.wgsl = text}), 1);
    gpu_app_free(&t);
}

TEST(shapes_that_overflow_the_compilers_stack_are_refused) {
    gpu_app t = gpu_app_new(4, 4);
    start(MAIN "out[0] = 1u");
    repeat(15000, "+id.x");
    repeat(1, ";}");
    assert_text_survived(&t, "operators in one expression");
    start(MAIN "if id.x == 0u {}");
    repeat(10000, "else if true {}");
    repeat(1, "}");
    assert_text_survived(&t, "`else` branches in a row");
    start(MAIN "out[0] = ");
    repeat(190, "(");
    assert_text_survived(&t, "brackets within one another");
    start(MAIN "var a: ");
    repeat(30000, "vec2<");
    repeat(1, ";}");
    assert_text_survived(&t, "operators in one expression");
    gpu_app_free(&t);
}

TEST(the_longest_chains_within_the_limits_compile) {
    gpu_app t = gpu_app_new(4, 4);
    start(MAIN "out[0] = c0 ");
    repeat(4000, "+1u");
    repeat(1, ";} const c10000 = 0u;");
    repeat(10000, "const c%d=c%d+1;");
    assert_int_equal(result_of(&t, &(tl_compute_desc){.wgsl = text}), 14000);
    gpu_app_free(&t);
}

TEST(what_is_vast_once_compiled_is_refused) {
    gpu_app t = gpu_app_new(4, 4);
    start(MAIN "var a: array<u32, 100000000>; out[0] = a[id.x]; }");
    assert_text_survived(&t, "more than 64 KiB");
    start("const n = 1;" MAIN "const n = 100000000; { const n = 2; } var a: array<u32, n>; }");
    assert_text_survived(&t, "more than 64 KiB");
    start(MAIN "var a: array<u32, select(1, 100000000, true)>; }");
    assert_text_survived(&t, "cannot work out the length");
    start(MAIN
          "const n = 2; const m: u32 = n * 2; var a: array<u32, m>; a[3] = 9u; out[0] = a[id.x + 3u]; }");
    assert_int_equal(result_of(&t, &(tl_compute_desc){.wgsl = text}), 9);
    start("struct Big { a: array<vec4f, 5000> } var<private> big: Big;" MAIN "}");
    assert_text_survived(&t, "more than 64 KiB");
    start("var<workgroup> w: array<u32, 100000000>;" MAIN "out[0] = w[id.x]; }");
    assert_text_survived(&t, "`var<workgroup>` than the GPU's limit");
    start("override N = 50000000; var<workgroup> w: array<u32, 2 * N>;" MAIN "w[id.x] = 3; out[0] = w[0]; }");
    assert_text_survived(&t, "`var<workgroup>` than the GPU's limit");
    assert_int_equal(result_of(&t, &(tl_compute_desc){.wgsl = text, .constants = {{"N", 8}}}), 3);
    start("override N: u32; var<workgroup> w: array<u32, N>;" MAIN "out[0] = w[id.x]; }");
    assert_survived(&t, &(tl_compute_desc){.wgsl = text, .constants = {{"N", 1e8}}}, "than the GPU's limit");
    start(MAIN "g0(); } fn g40() { out[0]++; }");
    repeat(40, "fn g%d() { g%d(); g%d(); }");
    assert_text_survived(&t, "once its calls are written out");
    gpu_app_free(&t);
}

TEST(a_location_that_would_overrun_the_driver_is_refused) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material_instance look = look_of(
        &t,
        &(tl_material_desc){.wgsl = COVER "@fragment fn f() -> @location(65535) vec4f { return vec4f(); }"},
        NULL);
    assert_failed(&t, look, "a fragment function's results have a `@location` from 0 to 7");
#define PASSING(location)                                                                                  \
    "struct Out { @builtin(position) at: vec4f, @location(" #location ") color: vec4f }"                   \
    "@vertex fn v(@builtin(vertex_index) i: u32) -> Out { return Out(vec4f(f32(i & 1u) * 4 - 1, f32(i >> " \
    "1u) * 4 - 1, 0, 1), vec4f(1)); }"                                                                     \
    "@fragment fn f(in: Out) -> @location(0) vec4f { return in.color; }"
    look = look_of(&t, &(tl_material_desc){.wgsl = PASSING(65535)}, NULL);
    assert_failed(&t, look, "a vertex function's results have a `@location` from 0 to 27");
    assert_int_equal(paint(&t, look_of(&t, &(tl_material_desc){.wgsl = PASSING(27)}, NULL)), 0xFFFFFFFF);
    gpu_app_free(&t);
}

TEST_MAIN(CASE(crlf_a_byte_order_mark_and_odd_paths_work), CASE(errors_give_file_line_and_column),
          CASE(text_that_is_not_utf8_is_refused), CASE(a_broken_edit_keeps_the_last_good_version),
          CASE(a_shader_past_the_size_limit_is_refused_without_a_copy),
          CASE(shapes_that_overflow_the_compilers_stack_are_refused),
          CASE(the_longest_chains_within_the_limits_compile), CASE(what_is_vast_once_compiled_is_refused),
          CASE(a_location_that_would_overrun_the_driver_is_refused))
