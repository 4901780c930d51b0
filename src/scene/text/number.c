// The kind for numbers: writes the value out, and has it typeset as a figure.
#include <talus/number.h>

#include "base/utf8.h"
#include "scene/project/sketch.h"
#include "scene/text/decimal.h"
#include "scene/text/typeset.h"
#include "scene/text/unicode.h"

enum { MAX_DIGITS = 64 };

// Between these, a number reads from left to right whatever is around it.
enum { ISOLATE = 0x2066, END_OF_ISOLATE = 0x2069 };

typedef struct {
    const tl_number *number;
    TLI_ARRAY(char) text;
    bool out_of_memory;
} Writer;

static void put_byte(Writer *writer, char byte) {
    if (!tli_array_push(&writer->text, byte)) writer->out_of_memory = true;
}

// NULL is nothing.
static void put(Writer *writer, const char *text) {
    for (; text && *text; text++) put_byte(writer, *text);
}

static void put_character(Writer *writer, uint32_t code) {
    char bytes[5] = "";
    tli_utf8_encode(code, bytes);
    put(writer, bytes);
}

// A digit and the separator after it. Places count up from the last decimal.
static void put_digit(Writer *writer, uint8_t digit, size_t place) {
    const tl_number *number = writer->number;
    size_t decimals = (size_t)number->decimals;
    put_byte(writer, (char)('0' + digit));
    if (place > decimals && (place - decimals) % 3 == 0) put(writer, number->thousands);
    if (place == decimals && decimals > 0) put(writer, number->point ? number->point : ".");
}

static bool is_ascii(const char *text) {
    for (; text && *text; text++)
        if ((unsigned char)*text >= 0x80) return false;
    return true;
}

// The room that `digits` keeps is the sign and the digits that are not there, written and left blank.
static void write_number(Writer *writer, tli_passage *passage) {
    const tl_number *number = writer->number;
    tli_decimal decimal;
    tli_round_decimal(number->value, (size_t)number->decimals, &decimal);
    bool has_sign = decimal.is_negative || number->plus;
    bool is_isolated = !is_ascii(number->prefix) || !is_ascii(number->suffix);

    put(writer, number->prefix);
    if (is_isolated) put_character(writer, ISOLATE);
    passage->blank_start = writer->text.count;
    if (number->digits > 0 && !has_sign) put_character(writer, TLI_MINUS);
    for (size_t place = (size_t)number->digits + (size_t)number->decimals; place-- > decimal.count;)
        put_digit(writer, 0, place);
    passage->blank_end = writer->text.count;
    if (has_sign) put_character(writer, decimal.is_negative ? TLI_MINUS : '+');
    for (size_t place = decimal.count; place-- > 0;) put_digit(writer, decimal.digits[place], place);
    if (is_isolated) put_character(writer, END_OF_ISOLATE);
    put(writer, number->suffix);
    put_byte(writer, '\0');
}

static bool check_count(tl_emitter *out, const char *field, int count, int most) {
    if (count >= 0 && count <= most) return true;
    tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s is %d; it must be from 0 to %d", field, count, most);
    return false;
}

static bool check(tl_emitter *out, const tl_number *number) {
    if (!isfinite(number->value)) {
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "value is NaN or infinite; give a finite number");
        return false;
    }
    return check_count(out, "decimals", number->decimals, TLI_MAX_DECIMALS) &&
           check_count(out, "digits", number->digits, MAX_DIGITS);
}

static void keep_number(tl_keeper *keeper, void *state) {
    tl_number *number = state;
    number->thousands = tl_keep_text(keeper, number->thousands);
    number->point = tl_keep_text(keeper, number->point);
    number->prefix = tl_keep_text(keeper, number->prefix);
    number->suffix = tl_keep_text(keeper, number->suffix);
}

TL_DRAWABLE_WITH(tl_number, number, out, .keep = keep_number, .parallel = true,
                 TL_FIELDS(tl_number, value, decimals, digits, plus, thousands, zero_is(point, "."), prefix,
                           suffix, zero_is(size, TLI_TEXT_SIZE), zero_is(color, 1, 1, 1, 1), font,
                           opaque(typeface), anchor, face_camera)) {
    if (!check(out, number)) return;
    tl_text text = {
        .size = number->size,
        .color = number->color,
        .fonts = {number->font},
        .anchor = number->anchor,
        .face_camera = number->face_camera,
        .typeface = number->typeface,
    };
    tli_passage passage = {.text = &text, .genre = TLI_FIGURE, .layout = tli_shared_layout(out)};
    Writer writer = {.number = number};
    write_number(&writer, &passage);
    text.text = writer.text.items;
    if (tli_require_text_memory(out, !writer.out_of_memory) && tli_check_text(out, &text) &&
        tli_read_passage(out, &passage))
        tli_emit_passage(out, &passage);
    tli_array_free(&writer.text);
}
