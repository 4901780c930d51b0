#include "scene/kinds/kinds.h"

#include <float.h>
#include <math.h>

void tli_emit_stroked(tl_emitter *out, tl_path *path, tl_stroke stroke) {
    stroke.color = tli_color_or_white(stroke.color);
    tl_emit_path(out, path, &(tl_style){.stroke = stroke});
    tli_path_release(path);
}

bool tli_check_range(tl_emitter *out, const char *field, double from, double to) {
    if (isfinite(to - from)) return true;
    tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s runs from %g to %g; both must be finite", field, from, to);
    return false;
}

bool tli_check_named(tl_emitter *out, const char *field, tl_drawable drawable) {
    if (!drawable.id) tl_emit_fail(out, TL_ERROR_ARGUMENT, "it needs a drawable, as .%s", field);
    return drawable.id;
}

bool tli_check_items(tl_emitter *out, const char *field, tl_slice slice, const char *type, size_t size,
                     size_t most) {
    if (slice.count && (!slice.data || slice.stride != size))
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s must be a slice of %s; make it with TL_SLICE", field, type);
    else if (slice.count > most)
        tl_emit_fail(out, TL_ERROR_LIMIT, "it has %zu %s; the most is %zu", slice.count, field, most);
    return !tli_emitter_failed(out);
}

bool tli_check_numbers(tl_emitter *out, const char *field, tl_slice numbers, size_t most) {
    size_t size = numbers.stride == sizeof(float) ? sizeof(float) : sizeof(double);
    if (!tli_check_items(out, field, numbers, "double or float", size, most)) return false;
    double largest = 0;
    for (size_t i = 0; i < numbers.count && !tli_emitter_failed(out); i++) {
        double number = tli_number_at(numbers, i);
        largest = fmax(largest, fabs(number));
        if (!isfinite(number))
            tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s[%zu] is %g; give finite numbers, as double or float",
                         field, i, number);
    }
    // A slice does not know its type, but the bits of integers read as numbers that are all but zero.
    if (largest > 0 && largest < (size == sizeof(float) ? FLT_MIN : DBL_MIN))
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "%s seem to be integers; give double or float", field);
    return !tli_emitter_failed(out);
}

bool tli_check_rows(tl_emitter *out, const char *field, size_t count, size_t columns) {
    if (!columns)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "it needs to know how many %s make a row, as .columns", field);
    else if (count % columns)
        tl_emit_fail(out, TL_ERROR_ARGUMENT, "its %zu %s do not fill rows of %zu: the last row has %zu",
                     count, field, columns, count % columns);
    return !tli_emitter_failed(out);
}

tl_slice tli_keep_labelled(tl_keeper *keeper, tl_slice items, size_t size, size_t offset) {
    items = tl_keep_slice(keeper, items);
    for (size_t i = 0; items.data && items.stride == size && i < items.count; i++) {
        const char **text = (const char **)((char *)items.data + i * size + offset);
        *text = tl_keep_text(keeper, *text);
    }
    return items;
}
