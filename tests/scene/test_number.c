// Numbers.
#include <math.h>
#include <stdio.h>

#include "base/array.h"
#include "ink.h"
#include "scene/text/decimal.h"

// The default font's digits are of one width, so plain text is the oracle.
#define assert_reads(scene, expected, ...) \
    assert_same_layout(INK(scene, tl_number, __VA_ARGS__), INK(scene, tl_text, .text = expected))

TEST(formats_are_followed) {
    stage s = stage_new(16);
    assert_reads(s.scene, "0", .value = 0);
    assert_reads(s.scene, "\u22123.14", .value = -3.14159, .decimals = 2);
    assert_reads(s.scene, "0.0", .value = -0.04, .decimals = 1);
    assert_reads(s.scene, "+0.0", .value = -0.0, .decimals = 1, .plus = true);
    assert_reads(s.scene, "3", .value = 2.5);
    assert_reads(s.scene, "1,000.00", .value = 999.999, .decimals = 2, .thousands = ",");
    assert_reads(s.scene, "123.456,7000", .value = 123456.7, .decimals = 4, .thousands = ".", .point = ",");
    assert_reads(s.scene, "%s = 5 \u00B0C", .value = 5, .prefix = "%s = ", .suffix = " \u00B0C");
    ink hebrew = INK(s.scene, tl_number, .value = -5, .prefix = "\u05D0 ");
    assert_true(hebrew.marks[1].at.x < hebrew.marks[2].at.x && hebrew.marks[2].at.x < hebrew.marks[0].at.x);
    stage_free(&s);
}

static void check_digits(double value, int decimals) {
    // printf rounds a half to even, so it gets a long double just past the value.
    char expected[400];
    long double nudged = value < 0x1p52 ? nextafterl(value, INFINITY) : value;
    int size = snprintf(expected, sizeof expected, "%.*Lf", decimals, nudged);
    tli_decimal decimal;
    tli_round_decimal(value, (size_t)decimals, &decimal);
    size_t place = 0;
    for (int i = size; i-- > 0;)
        if (expected[i] != '.' && decimal.digits[place++] != expected[i] - '0') fail_msg("%s", expected);
    assert_int_equal(decimal.count, place);
}

TEST(digits_are_printfs) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        check_digits(test_random(&seed) / 1000.0, 2);
        check_digits(test_random(&seed) / 4294967295.0, i % 9);
        check_digits(ldexp(test_random(&seed), 52 + i % 940), i % 16);
    }
    check_digits(DBL_MAX, TLI_MAX_DECIMALS);
    check_digits(0.1, TLI_MAX_DECIMALS);
    check_digits(DBL_MIN, TLI_MAX_DECIMALS);
}

TEST(digits_and_signs_are_of_one_width_in_any_font) {
    stage s = stage_new(16);
    tl_font font = ready_font(&s, NULL, OTF_FONT);
    assert_true(box_width(tl_measure(s.scene, tl_text, .text = "11", .fonts = {font}).box) <
                box_width(tl_measure(s.scene, tl_text, .text = "00", .fonts = {font}).box));
    tl_number number = {.value = 10, .decimals = 1, .plus = true, .suffix = "A", .font = font};
    ink first = ink_of_state(s.scene, TL_KIND_OF(tl_number), &number);
    for (int i = 100; i < 1000; i += 7) {
        number.value = (i % 2 ? i : -i) / 10.0;
        ink next = ink_of_state(s.scene, TL_KIND_OF(tl_number), &number);
        assert_near(next.marks[3].at.x, first.marks[3].at.x, 1e-6);
        assert_near(next.marks[5].at.x, first.marks[5].at.x, 1e-6);
    }
    stage_free(&s);
}

TEST(kept_room_holds_the_prefix_and_the_point_still) {
    stage s = stage_new(16);
    tl_number number = {.decimals = 1, .digits = 5, .thousands = ",", .prefix = "x"};
    ink zero = ink_of_state(s.scene, TL_KIND_OF(tl_number), &number);
    assert_int_equal(zero.count, 4);
    const double values[] = {-1, 12, -999, 1000, -99999};
    for (size_t i = 0; i < TLI_COUNT(values); i++) {
        number.value = values[i];
        ink next = ink_of_state(s.scene, TL_KIND_OF(tl_number), &number);
        assert_near(next.marks[0].at.x, zero.marks[0].at.x, 1e-6);
        assert_near(next.marks[next.count - 2].at.x, zero.marks[2].at.x, 1e-6);
    }
    stage_free(&s);
}

TEST(a_tween_counts_and_the_digits_are_parts) {
    stage s = stage_new(16);
    tl_drawable number = tl_scene_add(s.scene, tl_number, .decimals = 1, .digits = 4);
    tl_tween(s.scene, number, tl_number, value, 25, (tl_when){.duration = 2});
    tl_timeline_seek(s.scene, 1);
    assert_int_equal(tl_part_count(s.scene, number, TL_UNIT_LETTER), 4);
    assert_true(tl_part(s.scene, number, "12.5").id != 0);
    stage_free(&s);
}

TEST(bad_numbers_are_refused) {
    stage s = stage_new(16);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "value is NaN", tl_number, .value = NAN);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "decimals is 16; it must be from 0 to 15", tl_number,
                   .decimals = 16);
    assert_refused(s.scene, TL_ERROR_ARGUMENT, "digits is -1", tl_number, .digits = -1);
    assert_refused(s.scene, TL_ERROR_FORMAT, "UTF-8", tl_number, .suffix = "\xB0");
    stage_free(&s);
}

TEST(a_failed_allocation_is_an_error) {
    assert_survives_failed_allocations(tl_number, .value = -1e20, .thousands = ",", .suffix = " \u20AC");
}

TEST_MAIN(CASE(formats_are_followed), CASE(digits_are_printfs),
          CASE(digits_and_signs_are_of_one_width_in_any_font),
          CASE(kept_room_holds_the_prefix_and_the_point_still), CASE(a_tween_counts_and_the_digits_are_parts),
          CASE(bad_numbers_are_refused), CASE(a_failed_allocation_is_an_error))
