// The window's surface, at the edges of what the device can present.
#include "support/display.h"
#include "support/gpu_app.h"

#include "base/thread.h"
#include "gpu/state.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static tl_app *windowed(uint64_t frames) {
    test_display();
    tl_app *app = tl_app_new(&(tl_app_desc){.width = 64, .height = 48, .frames = frames, .threads = 1});
    tl_add_plugin(app, tl_time_plugin, NULL);
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    return app;
}

TL_SYSTEM(check_acquired, read(tl_gpu, gpu)) { assert_non_null(gpu->surface.acquired); }

TEST(an_app_that_draws_nothing_still_acquires_and_presents) {
    tl_app *app = windowed(10);
    tl_add_system(app, TL_RENDER, check_acquired);
    assert_int_equal(tl_app_run(app), 0);
    assert_string_equal(test_log(), "");
}

TL_SYSTEM(give_up, write(tl_app, app), write(tl_frame, frame)) {
    tl_pass_begin(frame, NULL);
    tl_fail(TL_ERROR_STATE, "stopped halfway");
    tl_app_fail(app);
}

TEST(an_app_can_fail_while_it_holds_a_picture_and_a_pass) {
    tl_app *app = windowed(10);
    tl_add_system(app, TL_RENDER, give_up);
    assert_int_equal(tl_app_run(app), 1);
    assert_int_equal(test_log_problems(), 1);
}

static void resize(gpu_app *t, uint32_t width) {
    const tl_window *window = tl_get_resource(t->app, tl_window);
    char id[24], wide[24];
    snprintf(id, sizeof id, "%llu", (unsigned long long)tli_window_surface(window).id);
    snprintf(wide, sizeof wide, "%u", width);
    assert_int_equal(TEST_RUN("xdotool", "windowsize", id, wide, "48").status, 0);
    for (int tries = 0; tl_window_width(window) != width; tries++) {
        assert_true(tries < 2000);
        tli_sleep(0.005);
        gpu_app_tick(t);
    }
}

TEST(a_window_past_the_device_limit_skips_frames_and_resumes) {
    gpu_app t = gpu_app_start(windowed(0));
    uint64_t limit = tl_gpu_limit(t.gpu, TL_LIMIT_TEXTURE_SIZE);
    if (limit < INT16_MAX) { // X11's own limit
        resize(&t, (uint32_t)limit + 1);
        assert_error(TL_ERROR_LIMIT, "make it smaller");
        assert_null(tl_pass_begin(t.frame, NULL));
    }
    resize(&t, 80);
    assert_true(tl_pass_end(tl_pass_begin(t.frame, NULL)));
    assert_int_equal(tl_frame_width(t.frame), 80);
    tl_add_system(t.app, TL_RENDER, check_acquired);
    gpu_app_tick(&t);
    gpu_app_free(&t);
}

// These two stand between Talus and wgpu-native, to play a driver whose pictures stop suiting the window.
static struct {
    int configurations;
    bool suboptimal, mended_by_configuring;
} driver;

static void find_real(void *function, const char *name) {
    void *address = dlsym(RTLD_NEXT, name);
    assert_non_null(address);
    memcpy(function, &address, sizeof address);
}

void wgpuSurfaceConfigure(WGPUSurface surface, const WGPUSurfaceConfiguration *config) {
    WGPUProcSurfaceConfigure real;
    find_real(&real, "wgpuSurfaceConfigure");
    real(surface, config);
    driver.configurations++;
    if (driver.mended_by_configuring) driver.suboptimal = false;
}

void wgpuSurfaceGetCurrentTexture(WGPUSurface surface, WGPUSurfaceTexture *surfaceTexture) {
    WGPUProcSurfaceGetCurrentTexture real;
    find_real(&real, "wgpuSurfaceGetCurrentTexture");
    real(surface, surfaceTexture);
    if (driver.suboptimal) surfaceTexture->status = WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal;
}

TEST(a_suboptimal_surface_is_configured_again_once_and_misses_no_frame) {
    gpu_app t = gpu_app_start(windowed(0));
    tl_add_system(t.app, TL_RENDER, check_acquired);
    driver.configurations = 0;
    for (int spell = 1; spell <= 3; spell++) {
        driver.suboptimal = true;
        driver.mended_by_configuring = spell < 3;
        for (int tick = 0; tick < 5; tick++) gpu_app_tick(&t);
        assert_int_equal(driver.configurations, spell);
    }
    driver.suboptimal = false;
    gpu_app_free(&t);
}

TEST_MAIN(CASE(a_suboptimal_surface_is_configured_again_once_and_misses_no_frame),
          CASE(an_app_that_draws_nothing_still_acquires_and_presents),
          CASE(an_app_can_fail_while_it_holds_a_picture_and_a_pass),
          CASE(a_window_past_the_device_limit_skips_frames_and_resumes))
