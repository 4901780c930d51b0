// The declaration reader by itself. Sizes and offsets are those of the WGSL specification's rules.
#include "graphics/wgsl/wgsl.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

static tli_wgsl wgsl;

static bool read_as(uint32_t stages, const char *text) {
    static const char *const ENTRIES[TLI_STAGES];
    tli_wgsl_free(&wgsl);
    wgsl = (tli_wgsl){0};
    return tli_wgsl_read(&wgsl, "a.wgsl", (tl_bytes){text, strlen(text)}, stages, ENTRIES);
}

static void read_compute(const char *declarations, const char *body) {
    char text[4096];
    (void)snprintf(text, sizeof text, "%s\n@compute @workgroup_size(1) fn cs_main() { %s }", declarations,
                   body);
    if (!read_as(TL_SHADER_COMPUTE, text)) fail_msg("%s", tl_last_error().message);
}

static const tli_wgsl_variable *variable(const char *name) {
    TLI_EACH(const tli_wgsl_variable, found, &wgsl.variables)
        if (!strcmp(found->name, name)) return found;
    fail();
    return NULL;
}

static uint32_t size_of(const char *declarations, const char *type) {
    char text[2048];
    (void)snprintf(text, sizeof text, "%s @group(0) @binding(0) var<storage> x: %s;", declarations, type);
    read_compute(text, "");
    return variable("x")->slot.size;
}

static const char *description(const char *name) {
    static tli_text text;
    text.length = 0;
    tli_wgsl_describe(&wgsl, variable(name), &text);
    return text.chars;
}

static void assert_refused(const char *text, const char *message) {
    assert_false(read_as(TL_SHADER_COMPUTE, text));
    assert_error(TL_ERROR_SHADER, message);
}

TEST(comments_hide_declarations_and_nest) {
    read_compute("// @group(0) @binding(1) var a: sampler;\n"
                 "/* /* inner */ @group(0) @binding(2) var b: sampler; // */\n"
                 "@group(/* 9 */ 1) // )\n @binding(3) var/**/c: sampler; // /*",
                 "");
    assert_int_equal(wgsl.variables.count, 1);
    assert_int_equal(variable("c")->slot.group, 1);
    assert_int_equal(variable("c")->slot.binding, 3);
}

TEST(attributes_come_in_any_order_and_may_name_constants) {
    read_compute("@binding(BASE + 2u,) @group(0x2) var<storage, read_write,> a: u32; const BASE = 5;",
                 "a = 1u;");
    assert_int_equal(variable("a")->slot.group, 2);
    assert_int_equal(variable("a")->slot.binding, 7);
    assert_int_equal(variable("a")->slot.kind, TL_BINDING_STORAGE);
    assert_int_equal(
        size_of("struct S { a: f32, @size(40) @align(32) b: f32, @align(8) @size(8) c: f32 }", "S"), 96);
}

TEST(vectors_and_matrices_have_their_padding) {
    assert_int_equal(size_of("", "vec3f"), 12);
    assert_int_equal(size_of("", "vec2<f16>"), 4);
    assert_int_equal(size_of("", "mat3x3f"), 48);
    assert_int_equal(size_of("", "mat3x2<f32>"), 24);
    assert_int_equal(size_of("", "mat2x3h"), 16);
    assert_int_equal(size_of("", "array<vec3<u32>, 3>"), 48);
    assert_int_equal(size_of("", "atomic<i32>"), 4);
}

TEST(aliases_chain_and_may_come_after_their_use) {
    assert_int_equal(size_of("alias A = array<B, 2>; alias B = vec4<C>; alias C = f32;", "A"), 32);
    read_compute("@group(0) @binding(0) var t: T; alias T = texture_cube_array<u32>;", "");
    assert_int_equal(variable("t")->slot.kind, TL_BINDING_UINT_TEXTURE);
    assert_int_equal(variable("t")->slot.shape, TL_TEXTURE_CUBE_ARRAY);
}

TEST(array_lengths_are_worked_out) {
    assert_int_equal(size_of("const N = 2 + 3 * (M - 1); const M: u32 = 4u;", "array<u32, N>"), 44);
    assert_int_equal(size_of("const N = (1 << 4) | 3;", "array<u32, N % 10 + 7 / 2>"), 48);
    assert_int_equal(size_of("const G = vec2<u32>(3, 5);", "array<array<u32, G.x>, max(G.y, 2)>"), 60);
    assert_int_equal(size_of("", "array<u32, u32(ceil(5 / 2.0))>"), 12);
    assert_int_equal(size_of("", "array<u32, countOneBits(7)>"), 0); // left to the device
}

TEST(nested_structs_give_every_offset) {
    assert_int_equal(size_of("struct Light { at: vec3f, power: f32, on: u32 }"
                             "struct World { time: f32, lights: array<Light, 2>, size: vec2u, }",
                             "World"),
                     96);
    assert_string_equal(
        description("x"),
        "the WGSL takes 96, with `time` at 0 (4 bytes), `lights` at 16 (64 bytes), "
        "`at` at 16 (12 bytes), `power` at 28 (4 bytes), `on` at 32 (4 bytes), `size` at 80 (8 bytes)");
}

TEST(an_array_of_no_fixed_length_has_a_stride) {
    assert_int_equal(size_of("struct S { count: u32, items: array<vec3f> }", "S"), 32);
    assert_contains(description("x"), "16 and then a multiple of 16");
}

TEST(use_is_followed_through_calls_for_each_stage) {
    assert_true(
        read_as(TL_SHADER_VERTEX | TL_SHADER_FRAGMENT,
                "@group(0) @binding(0) var<uniform> both: f32; @group(0) @binding(1) var<uniform> late: f32;"
                "@group(0) @binding(2) var<uniform> position: f32; fn get() -> f32 { return both; }"
                "@vertex fn v() -> @builtin(position) vec4f { return vec4f(get()); }"
                "@fragment fn f() -> @location(0) f32 { return get() + late; }"));
    assert_int_equal(variable("both")->slot.stages, TL_SHADER_VERTEX | TL_SHADER_FRAGMENT);
    assert_int_equal(variable("late")->slot.stages, TL_SHADER_FRAGMENT);
    assert_int_equal(variable("position")->slot.stages, 0);
}

static bool uses_x(const char *body) {
    read_compute(
        "@group(0) @binding(0) var<uniform> x: u32; struct S { x: u32 } fn f(x: u32) -> u32 { return x; }",
        body);
    return variable("x")->slot.stages;
}

TEST(a_local_or_a_member_of_the_same_name_is_no_use) {
    assert_false(uses_x("let x = 1u; _ = x;"));
    assert_false(uses_x("var<function> x = 1u; { _ = x; }"));
    assert_false(uses_x("for (var x = 0u; x < 2u; x++) { _ = x; }"));
    assert_false(uses_x("var s: S; _ = f(s.x);"));
    assert_true(uses_x("let x = x + 1u;"));
    assert_true(uses_x("{ let x = 1u; } _ = x;"));
    assert_true(uses_x("for (var x = 0u; x < 2u; x++) {} _ = x;"));
}

TEST(faults_give_file_line_and_column) {
    assert_refused("const a = 1\nconst b = 2;", "a.wgsl:2:1: expected `;`");
    assert_refused("/* é */ /* no end", "a.wgsl:1:9: this comment has no `*/`");
    assert_refused("fn f() {\r\n  (]\r\n}", "a.wgsl:2:3: this `(` has no `)`");
    assert_refused("\r\r@group(4) @binding(0) var s: sampler;",
                   "a.wgsl:3:27: `s` needs a `@group` from 0 to 3");
    assert_refused("@group(0) @binding(0) var<uniform> u: Missing;", "`Missing` is not a type");
    assert_refused("@group(0) @binding(0) var t: texture_3d<f32>;", "no `texture_3d`");
    assert_refused("const a = 1; alias a = f32;", "`a` is declared twice");
    assert_refused("", "the shader has no `@compute` function");
}

TEST(declarations_that_name_themselves_are_refused) {
    assert_refused("struct S { s: S } @group(0) @binding(0) var<uniform> u: S;", "refers to itself");
    assert_refused("const a = b; const b = a; @group(a) @binding(0) var s: sampler;", "refers to itself");
    assert_refused("@compute @workgroup_size(1) fn a() { b(); } fn b() { a(); }", "refers to itself");
}

TEST_MAIN(CASE(comments_hide_declarations_and_nest),
          CASE(attributes_come_in_any_order_and_may_name_constants),
          CASE(vectors_and_matrices_have_their_padding), CASE(aliases_chain_and_may_come_after_their_use),
          CASE(array_lengths_are_worked_out), CASE(nested_structs_give_every_offset),
          CASE(an_array_of_no_fixed_length_has_a_stride), CASE(use_is_followed_through_calls_for_each_stage),
          CASE(a_local_or_a_member_of_the_same_name_is_no_use), CASE(faults_give_file_line_and_column),
          CASE(declarations_that_name_themselves_are_refused))
