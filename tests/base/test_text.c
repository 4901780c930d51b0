#include "support/test.h"

#include "base/text.h"
#include "base/utf8.h"

#include <string.h>

TEST(every_scalar_survives_utf8) {
    for (uint32_t scalar = 0; scalar <= 0x110000; scalar++) {
        char bytes[4];
        uint32_t decoded = 0;
        size_t length = tli_utf8_encode(scalar, bytes);
        assert_int_equal(length == 0, scalar == 0x110000 || (scalar >= 0xD800 && scalar < 0xE000));
        assert_int_equal(tli_utf8_decode(bytes, length, &decoded), length);
        if (length) assert_int_equal(decoded, scalar);
    }
    char euro[4];
    assert_int_equal(tli_utf8_encode(0x20AC, euro), 3);
    assert_memory_equal(euro, "€", 3);
}

TEST(bad_utf8_is_found_at_its_offset) {
    const char *bad[] = {"ab\x80",         "ab\xC0\x80",         "ab\xE2\x82",
                         "ab\xED\xA0\x80", "ab\xF4\x90\x80\x80", "ab\xE9t"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(tli_utf8_valid_length(bad[i], strlen(bad[i])), 2);
}

TEST(a_full_builder_cuts_its_text) {
    tli_text text = {0};
    for (int i = 0; i < 1000; i++) tli_text_add(&text, "%d, ", i);
    assert_int_equal(text.length, sizeof text.chars - 1);
    assert_int_equal(strlen(text.chars), text.length);
    char *formatted = tli_text_format("%.4s%d", text.chars, 7);
    assert_string_equal(formatted, "0, 17");
    tl_free(formatted);
}

TEST_MAIN(CASE(every_scalar_survives_utf8), CASE(bad_utf8_is_found_at_its_offset),
          CASE(a_full_builder_cuts_its_text))
