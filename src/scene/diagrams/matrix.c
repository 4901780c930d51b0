// The kind for matrices, which writes the source of a formula.
#include <talus/diagrams.h>

#include "scene/labels/label.h"
#include "scene/project/emitter.h"
#include "scene/text/decimal.h"

enum { MOST_ENTRIES = 10000 };

typedef struct {
    TLI_ARRAY(char) text;
    bool lacks_memory;
} Source;

static void put(Source *source, const char *text) {
    size_t size = strlen(text);
    source->lacks_memory =
        source->lacks_memory || !tli_array_reserve(&source->text, source->text.count + size + 1);
    if (source->lacks_memory) return;
    memcpy(source->text.items + source->text.count, text, size + 1);
    source->text.count += size;
}

static void put_value(Source *source, double value, int decimals) {
    if (!decimals) {
        put(source, tli_write_shortest(value).text);
        return;
    }
    tli_decimal decimal;
    tli_round_decimal(value, (size_t)decimals, &decimal);
    put(source, decimal.is_negative ? "-" : "");
    for (size_t i = decimal.count; i-- > 0;)
        put(source, (char[]){(char)('0' + decimal.digits[i]), i == (size_t)decimals ? '.' : '\0', '\0'});
}

// Each entry is in braces, so that none can end its cell or its row.
static void write_source(Source *source, const tl_matrix *matrix, size_t count, size_t columns) {
    static const char *const NAMES[] = {"{bmatrix}", "{pmatrix}", "{vmatrix}", "{matrix}"};
    const char *const *entries = matrix->entries.data;
    put(source, "\\begin");
    put(source, NAMES[matrix->brackets]);
    for (size_t i = 0; i < count; i++) {
        put(source, i == 0 ? "{" : i % columns ? "&{" : "\\\\{");
        if (matrix->values.count) put_value(source, tli_number_at(matrix->values, i), matrix->decimals);
        else if (entries[i]) put(source, entries[i]);
        put(source, "}");
    }
    put(source, "\\end");
    put(source, NAMES[matrix->brackets]);
}

static void keep_matrix(tl_keeper *keeper, void *state) {
    tl_matrix *matrix = state;
    matrix->entries = tli_keep_labelled(keeper, matrix->entries, sizeof(const char *), 0);
    matrix->values = tl_keep_slice(keeper, matrix->values);
}

TL_DRAWABLE_WITH(tl_matrix, matrix, out, .keep = keep_matrix, .parallel = true,
                 TL_FIELDS(tl_matrix, opaque(entries), opaque(values), zero_is(columns, 1), decimals,
                           typed(tl_brackets, brackets), zero_is(size, TLI_DEFAULT_LABEL_SIZE),
                           zero_is(color, 1, 1, 1, 1))) {
    size_t count = matrix->entries.count + matrix->values.count,
           columns = matrix->columns ? matrix->columns : 1;
    if (matrix->entries.count && matrix->values.count)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "it has both entries and values; give one");
    if ((unsigned)matrix->brackets > TL_BRACKETS_NONE || matrix->decimals < 0 ||
        matrix->decimals > TLI_MAX_DECIMALS)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "it needs a tl_brackets as .brackets, and from 0 to %d decimals",
                     TLI_MAX_DECIMALS);
    if (!TLI_CHECK_ITEMS(out, matrix, entries, const char *, MOST_ENTRIES) ||
        !tli_check_numbers(out, "values", matrix->values, MOST_ENTRIES) ||
        !tli_check_rows(out, matrix->values.count ? "values" : "entries", count, columns) || !count)
        return;
    Source source = {0};
    write_source(&source, matrix, count, columns);
    if (tli_require_memory(out, !source.lacks_memory))
        tli_emit_kind(out, TL_KIND_OF(tl_math),
                      &(tl_math){source.text.items, matrix->size, .color = matrix->color});
    tli_array_free(&source.text);
}
