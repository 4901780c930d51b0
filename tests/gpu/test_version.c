// This program answers in place of wgpu-native when Talus asks for its version.
#include "support/test.h"

#include <wgpu.h>

static uint32_t stated;

uint32_t wgpuGetVersion(void) { return stated; }

static int run_with(uint32_t version) {
    stated = version;
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .frames = 1, .width = 1, .height = 1});
    tl_add_plugin(app, tl_graphics_plugin, NULL);
    return tl_app_run(app);
}

TEST(any_release_of_the_right_major_version_runs) {
    assert_int_equal(run_with(0x1B090100), 0);
    assert_int_equal(test_log_problems(), 0);
}

TEST(another_major_version_is_refused_with_the_mend) {
    assert_int_equal(run_with(0x1D000100), 1);
    assert_error(TL_ERROR_UNSUPPORTED, "version 29.0.1, and Talus needs 27.x");
    assert_contains(test_log(), "scripts/setup wgpu");
}

TEST(a_build_with_no_version_runs_with_a_warning) {
    assert_int_equal(run_with(0), 0);
    assert_int_equal(test_log_problems(), 1);
    assert_contains(test_log(), "does not state its version");
}

TEST_MAIN(CASE(any_release_of_the_right_major_version_runs),
          CASE(another_major_version_is_refused_with_the_mend),
          CASE(a_build_with_no_version_runs_with_a_warning))
