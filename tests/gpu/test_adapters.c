// Choosing a GPU. This program stands in for three of wgpu-native's functions, so that the machine's own
// adapter appears as each of a laptop's.
#include "gpu/adapters.h"
#include "gpu/device/device.h"
#include "gpu/platform.h"
#include "support/gpu_app.h"

#include <wgpu.h>

static const struct {
    const char *name;
    WGPUAdapterType type;
    WGPUBackendType backend;
} LAPTOP[] = {
    {"NVIDIA GeForce RTX 3060", WGPUAdapterType_DiscreteGPU, WGPUBackendType_Vulkan},
    {"NVIDIA GeForce RTX 3060", WGPUAdapterType_DiscreteGPU, WGPUBackendType_D3D12},
    {"llvmpipe (LLVM 15.0.6)", WGPUAdapterType_CPU, WGPUBackendType_Vulkan},
    {"Intel(R) UHD Graphics 2", WGPUAdapterType_IntegratedGPU, WGPUBackendType_Vulkan},
};
enum { ALL = sizeof LAPTOP / sizeof *LAPTOP };

static size_t installed = ALL;
static WGPUAdapter listed[ALL];

static void receive(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message, void *out,
                    void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUAdapter *)out = adapter;
}

size_t wgpuInstanceEnumerateAdapters(WGPUInstance instance,
                                     const WGPUInstanceEnumerateAdapterOptions *options,
                                     WGPUAdapter *adapters) {
    (void)options;
    for (size_t i = 0; adapters && i < installed; i++) {
        wgpuInstanceRequestAdapter(instance, NULL,
                                   (WGPURequestAdapterCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                                    .callback = receive,
                                                                    .userdata1 = &listed[i]});
        adapters[i] = listed[i];
    }
    return installed;
}

WGPUStatus wgpuAdapterGetInfo(WGPUAdapter adapter, WGPUAdapterInfo *info) {
    size_t i = 0;
    while (i < ALL - 1 && listed[i] != adapter) i++;
    *info = (WGPUAdapterInfo){.device = TLI_WGPU_TEXT(LAPTOP[i].name),
                              .adapterType = LAPTOP[i].type,
                              .backendType = LAPTOP[i].backend};
    return WGPUStatus_Success;
}

void wgpuAdapterInfoFreeMembers(WGPUAdapterInfo adapterInfo) { (void)adapterInfo; }

static tl_app *app_on(const char *which) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .frames = 9, .width = 1, .height = 1});
    tl_get_resource(app, tl_settings)->gpu = which; // past any TALUS_GPU of whoever runs this
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    return app;
}

TEST(a_gpu_is_chosen_by_number_or_by_any_part_of_its_line) {
    static const struct {
        const char *which;
        size_t index;
    } CASES[] = {{"2", 1},        {"4", 3},        {"nvidia", 0},    {"3060", 0},
                 {"direct3d", 1}, {"Software", 2}, {"INTEGRATED", 3}};
    installed = ALL;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        gpu_app t = gpu_app_start(app_on(CASES[i].which));
        assert_string_equal(tl_gpu_name(t.gpu), LAPTOP[CASES[i].index].name);
        assert_pixel(gpu_app_pixels(&t), 0, 0, 0x000000FF);
        gpu_app_free(&t);
    }
}

TEST(an_unknown_gpu_is_a_usage_error_that_lists_the_real_ones) {
    installed = ALL;
    // "5" and "0" are also parts of names.
    for (const char *const *which = (const char *[]){"radeon", "5", "0", NULL}; *which; which++) {
        assert_int_equal(tl_app_run(app_on(*which)), 2);
        assert_error(TL_ERROR_USAGE, "2: NVIDIA GeForce RTX 3060 (discrete, Direct3D 12); 3: llvmpipe");
    }
}

TEST(with_no_gpu_listing_and_choosing_say_what_to_install) {
    installed = 0;
    for (const char *const *which = (const char *[]){"list", "1", NULL}; *which; which++) {
        assert_int_equal(tl_app_run(app_on(*which)), 1);
        assert_error(TL_ERROR_UNSUPPORTED, "install");
    }
}

TEST(the_choice_is_mentioned_only_where_there_is_a_second_real_gpu) {
    WGPUInstance instance = tli_platform_instance();
    installed = ALL - 1;
    tli_adapters_mention(instance, LAPTOP[0].name);
    assert_string_equal(test_log(), "");
    installed = ALL;
    tli_adapters_mention(instance, LAPTOP[0].name);
    assert_contains(test_log(), "choose another with --gpu");
    wgpuInstanceRelease(instance);
}

static const char TRIANGLE[] = TEST_EXAMPLES_DIR "/triangle";

TEST(an_example_lists_the_real_gpus_and_saves_nothing) {
    const char *shot = test_path("shot.png");
    test_result result = TEST_RUN(TRIANGLE, "--gpu", "list", "--screenshot", shot);
    assert_int_equal(result.status, 0);
    assert_contains(result.output, "1: ");
    assert_null(test_read_file(shot, NULL));
}

TEST(the_flag_overrides_the_environment) {
    test_result result = TEST_RUN("env", "TALUS_GPU=abacus", TRIANGLE, "--headless", "--frames=1");
    assert_int_equal(result.status, 2);
    assert_contains(result.output, "no GPU is \"abacus\"");
    assert_int_equal(
        TEST_RUN("env", "TALUS_GPU=abacus", TRIANGLE, "--headless", "--frames=1", "--gpu=1").status, 0);
    assert_int_equal(TEST_RUN("env", "TALUS_GPU=", TRIANGLE, "--headless", "--frames=1").status, 0);
}

TEST_MAIN(CASE(a_gpu_is_chosen_by_number_or_by_any_part_of_its_line),
          CASE(an_unknown_gpu_is_a_usage_error_that_lists_the_real_ones),
          CASE(with_no_gpu_listing_and_choosing_say_what_to_install),
          CASE(the_choice_is_mentioned_only_where_there_is_a_second_real_gpu),
          CASE(an_example_lists_the_real_gpus_and_saves_nothing), CASE(the_flag_overrides_the_environment))
