// What must not pile up: assets that come and go, and whole apps.
#include "graphics/texels.h"

#include "base/thread.h"

#include <malloc.h>

static const char SHADER[] =
    "@group(0) @binding(0) var image: texture_2d<f32>;\n"
    "@vertex fn vs_main(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4f(at, 0, 1); }\n"
    "@fragment fn fs_main() -> @location(0) vec4f { return textureLoad(image, vec2u(), 0); }\n";

static tl_material add_material(gpu_app *t) {
    return tl_material_add(t->assets, NULL, &(tl_material_desc){.wgsl = SHADER});
}

// Fills the frame with a shade of red, through assets that it then removes.
static void churn(gpu_app *t, tl_material material, uint8_t red) {
    const tl_vec2 corners[] = {{-1, -1}, {3, -1}, {-1, 3}};
    const uint8_t texels[8] = {red, 0, 0, 255};
    tl_mesh mesh = tl_mesh_add(t->assets, "mesh", &(tl_mesh_desc){.vertices = TL_SLICE(corners)});
    tl_texture image = tl_texture_add(
        t->assets, "image", &(tl_texture_desc){.width = 2, .height = 1, .data = TL_BYTES(texels), .mips = 2});
    tl_material_instance look = tl_material_instance_add(
        t->assets, "look", &(tl_material_instance_desc){material, {{"image", .texture = image}}});
    gpu_app_tick(t);
    tl_pass *pass = tl_pass_begin(t->frame, NULL);
    tl_pass_use(pass, look);
    tl_pass_draw_mesh(pass, mesh, 1);
    tl_pass_end(pass);
    tl_asset_remove(t->assets, image.asset);
    tl_asset_remove(t->assets, look.asset);
    tl_asset_remove(t->assets, mesh.asset);
}

// The whole process's, so wgpu's and the driver's too. A sanitizer's allocator reports none.
static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(making_and_removing_assets_for_10000_frames_keeps_memory_flat) {
    gpu_app t = gpu_app_new(4, 4);
    tl_material material = add_material(&t);
    ptrdiff_t own = 0;
    size_t all = 0;
    for (int frame = 1; frame <= 10000; frame++) {
        churn(&t, material, (uint8_t)frame);
        if (frame % 1000) continue;
        assert_pixel(gpu_app_pixels(&t), 0, 0, (uint32_t)frame << 24 | 0xFF);
        if (frame == 1000) own = test_heap_now().bytes, all = heap_in_use();
    }
    assert_in_range(test_heap_now().bytes, 0, own + 256);
    assert_in_range(heap_in_use(), 0, all + 512 * 1024);
    assert_string_equal(test_log(), "");
    gpu_app_free(&t);
}

static void run_one_app(uint8_t red) {
    gpu_app t = gpu_app_new(4, 4);
    churn(&t, add_material(&t), red);
    assert_pixel(gpu_app_pixels(&t), 0, 0, (uint32_t)red << 24 | 0xFF);
    gpu_app_free(&t);
}

TEST(two_hundred_apps_start_and_end_in_one_process) {
    size_t all = 0;
    for (int i = 0; i < 200; i++) {
        run_one_app((uint8_t)i);
        assert_int_equal(test_heap_now().blocks, 0);
        if (i == 20) all = heap_in_use();
    }

    assert_in_range(heap_in_use(), 0, all + 512 * 1024);
    assert_string_equal(test_log(), "");
}

TEST(two_apps_run_at_once_and_share_nothing) {
    gpu_app first = gpu_app_new(4, 4), second = gpu_app_new(8, 2);
    tl_material one = add_material(&first), other = add_material(&second);
    for (uint8_t i = 0; i < 10; i++) {
        churn(&first, one, i);
        churn(&second, other, 200 - i);
        assert_pixel(gpu_app_pixels(&first), 3, 3, (uint32_t)i << 24 | 0xFF);
        assert_pixel(gpu_app_pixels(&second), 7, 1, (200u - i) << 24 | 0xFF);
    }
    gpu_app_free(&first);
    churn(&second, other, 77);
    assert_pixel(gpu_app_pixels(&second), 0, 0, 77u << 24 | 0xFF);
    gpu_app_free(&second);
}

// Counts the frames that read back as this app's own colour.
typedef struct {
    uint8_t red;
    int good_frames;
} painter;

static void paint_alone(void *user) {
    painter *painter = user;
    gpu_app t = gpu_app_new(4, 4);
    tl_material material = add_material(&t);
    for (int i = 0; i < 50; i++) {
        churn(&t, material, painter->red);
        painter->good_frames += gpu_app_pixels(&t).pixels[0] == painter->red;
    }
    gpu_app_free(&t);
}

TEST(two_apps_run_at_once_on_two_threads) {
    painter first = {.red = 10}, second = {.red = 200};
    tli_thread *thread = tli_thread_start(paint_alone, &first, 0);
    paint_alone(&second);
    tli_thread_join(thread);
    assert_true(first.good_frames == 50 && second.good_frames == 50);
}

TEST_MAIN(CASE(making_and_removing_assets_for_10000_frames_keeps_memory_flat),
          CASE(two_hundred_apps_start_and_end_in_one_process), CASE(two_apps_run_at_once_and_share_nothing),
          CASE(two_apps_run_at_once_on_two_threads))
