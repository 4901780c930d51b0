#include "support/test.h"

#include "base/log.h"

TEST(a_failure_names_its_subject_and_can_quote_the_last) {
    tli_subject outer = tl__set_subject((tli_subject){"texture", "100%s"});
    assert_false(tl_fail(TL_ERROR_IO, "no file"));
    tl__set_subject(outer);
    tl_fail(TL_ERROR_STATE, "gave up: %s", tl_last_error().message);
    assert_error(TL_ERROR_STATE, "gave up: texture \"100%s\": no file");
    assert_int_equal(tl_last_error().code, TL_OK);
}

TEST(an_error_on_every_tick_is_logged_once) {
    tli_log_scope scope = {0};
    tli_log_enter(&scope);
    for (; scope.tick < 1000; scope.tick++) {
        tl_fail(TL_ERROR_STALE, "entity %d is gone", (int)scope.tick);
        if (scope.tick % 4 == 0) tl_fail(TL_ERROR_STATE, "only in fixed steps");
    }
    tli_log_enter(NULL);
    assert_string_equal(test_log(), "entity 0 is gone\nonly in fixed steps\n");
}

TEST(different_and_returning_errors_are_logged) {
    tli_log_scope scope = {0};
    tli_log_enter(&scope);
    tl_fail(TL_ERROR_IO, "no tile1.png");
    tl_fail(TL_ERROR_IO, "no tile2.png");
    scope.tick = 10;
    tl_fail(TL_ERROR_IO, "no tile3.png");
    scope.tick = 1000;
    tl_fail(TL_ERROR_IO, "no tile1.png");
    tli_log_enter(NULL);
    assert_int_equal(test_log_problems(), 4);
}

TEST(colours_decode_as_srgb) {
    static const tl_color GREY = TL_RGB(0xBC0A00);
    tl_vec4 linear = tl_color_linear(GREY);
    assert_float_equal(linear.x, 0.5029f, 1e-4f);
    assert_float_equal(linear.y, 0.003035f, 1e-6f);
    assert_float_equal(tl_color_linear(tl_rgba(0xFFFFFF, 0.5f)).w, 0.5f, 0);
}

TEST_MAIN(CASE(a_failure_names_its_subject_and_can_quote_the_last),
          CASE(an_error_on_every_tick_is_logged_once), CASE(different_and_returning_errors_are_logged),
          CASE(colours_decode_as_srgb))
