#include "scene/charts/ticks.h"

// In ems.
static const double DIGIT_WIDTH = 0.64, LINE_HEIGHT = 1;

double tli_round_up(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static bool add_tick(tl_emitter *out, tli_ticks *ticks, tli_tick tick) {
    return tli_require_memory(out, tli_array_push(ticks, tick));
}

static bool check_count(tl_emitter *out, const tli_tick_wish *wish, double count) {
    if (!(count <= (double)TLI_MOST_TICKS))
        tl_emit_fail(out, TL_ERROR_LIMIT,
                     "axis %c would have %g ticks, and the most is %d; give a larger step", wish->name, count,
                     TLI_MOST_TICKS);
    return !tli_emitter_failed(out);
}

static bool is_in_range(const tl_axis *axis, double value) {
    double slack = 1e-6 * (axis->logarithmic ? fabs(value) : axis->to - axis->from);
    return value >= axis->from - slack && value <= axis->to + slack;
}

// ---- Even ticks ----

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++) count += (*text & 0xC0) != 0x80;
    return count;
}

// About how many ems the longest number of an axis is wide.
static double widest_number(const tl_axis *axis, double step) {
    return DIGIT_WIDTH * fmax(count_characters(tli_write_number(ceil(axis->from / step) * step, step).text),
                              count_characters(tli_write_number(floor(axis->to / step) * step, step).text));
}

// A round step that leaves room for the numbers.
static double round_step(const tli_tick_wish *wish) {
    double range = wish->axis->to - wish->axis->from,
           step = tli_round_up(range / fmin(fmax(wish->ems / 3.5, 2), 20));
    if (!wish->is_side_by_side || wish->no_numbers) return step;
    return fmax(step, tli_round_up(range / fmax(wish->ems / (widest_number(wish->axis, step) + 0.7), 2)));
}

// Where a step is too small for all to have a number, every second, fifth or tenth has.
static bool add_even_ticks(tl_emitter *out, const tli_tick_wish *wish, bool has_numbers, tli_ticks *ticks) {
    const tl_axis *axis = wish->axis;
    double step = axis->step > 0 ? axis->step : round_step(wish);
    double first = ceil(axis->from / step - 1e-6), count = floor(axis->to / step + 1e-6) - first + 1;
    if (!check_count(out, wish, count)) return false;
    double need = wish->is_side_by_side ? widest_number(axis, step) + 0.1 : LINE_HEIGHT;
    double stride = fmax(tli_round_up(need / (wish->ems * step / (axis->to - axis->from))), 1);
    for (int i = 0; i < (int)count; i++) {
        tli_tick tick = {.value = (first + i) * step + 0.0};
        if (has_numbers && fmod(first + i, stride) == 0) tick.numeral = tli_write_number(tick.value, step);
        if (!add_tick(out, ticks, tick)) return false;
    }
    return true;
}

// ---- Powers of ten ----

// With less than two powers in its range, the ticks between them have numbers too.
static bool add_powers(tl_emitter *out, const tli_tick_wish *wish, bool has_numbers, tli_ticks *ticks) {
    const tl_axis *axis = wish->axis;
    double low = log10(axis->from), high = log10(axis->to), room = wish->ems / (high - low);
    int step = (int)fmin(axis->step > 0 ? ceil(axis->step) : fmax(tli_round_up(3 / room), 1), 1000);
    bool is_plain = low > -4 && high < 5, has_minors = step == 1 && room >= 4,
         is_short = floor(high + 1e-6) - ceil(low - 1e-6) < 1;
    for (int power = (int)floor(low); power <= (int)ceil(high); power++) {
        for (int times = 1; times < (has_minors ? 10 : 2) && power % step == 0; times++) {
            tli_tick tick = {times * pow(10, power), .is_minor = times > 1 && !is_short};
            if (!is_in_range(axis, tick.value)) continue;
            if (has_numbers && !tick.is_minor)
                tick.numeral =
                    is_plain || times > 1 ? tli_write_shortest(tick.value) : tli_write_power(power);
            if (!add_tick(out, ticks, tick)) return false;
        }
    }
    return true;
}

// ---- Chosen ones ----

static bool add_chosen(tl_emitter *out, const tli_tick_wish *wish, tli_ticks *ticks) {
    const tl_axis_tick *chosen = wish->chosen.data;
    for (size_t i = 0; i < wish->chosen.count; i++) {
        tli_tick tick = {chosen[i].at, .chosen = chosen[i].label};
        if (!isfinite(tick.value))
            tl_emit_fail(out, TL_ERROR_ARGUMENT, "%c_ticks[%zu] is at %g; give finite numbers", wish->name, i,
                         tick.value);
        else if (!wish->no_numbers) tick.numeral = tli_write_shortest(tick.value);
        if (is_in_range(wish->axis, tick.value) && !add_tick(out, ticks, tick)) return false;
    }
    return !tli_emitter_failed(out);
}

bool tli_find_ticks(tl_emitter *out, const tli_tick_wish *wish, tli_ticks *ticks) {
    char field[] = "x_ticks";
    field[0] = wish->name;
    if (!tli_check_items(out, field, wish->chosen, "tl_axis_tick", sizeof(tl_axis_tick), TLI_MOST_TICKS))
        return false;
    if (!tli_axis_has_range(wish->axis)) return true;
    if (!wish->chosen.count || wish->axis->step > 0) {
        bool has_numbers = !wish->chosen.count && !wish->no_numbers;
        if (!(wish->axis->logarithmic ? add_powers : add_even_ticks)(out, wish, has_numbers, ticks))
            return false;
        TLI_EACH(tli_tick, tick, ticks) tick->is_minor |= wish->chosen.count > 0;
    }
    return add_chosen(out, wish, ticks);
}

// ---- Printing ----

bool tli_claim_room(tl_emitter *out, tli_page *page, const char *text, tl_vec3 at, tl_vec2 anchor) {
    if (!text || !*text) return false;
    tl_metrics metrics = tli_measure_label(out, &page->lettering, text);
    tl_vec3 half = tli_half_size(&metrics.box),
            margin = TL_XY(page->lettering.size / 12, page->lettering.size / 24);
    tl_vec3 center = TL_XY(tli_dot(at, page->facing.x) - anchor.x * half.x,
                           tli_dot(at, page->facing.y) - anchor.y * half.y);
    tl_bounds room = {tli_sub(tli_add(center, metrics.ink.min), margin),
                      tli_add(tli_add(center, metrics.ink.max), margin)};
    for (size_t i = page->taken.count; i-- > 0;)
        if (tli_bounds_overlap(&page->taken.items[i], &room)) return false;
    return tli_require_memory(out, tli_array_push(&page->taken, room));
}

void tli_print(tl_emitter *out, tli_page *page, const char *text, tl_vec3 at, tl_vec2 anchor) {
    if (tli_claim_room(out, page, text, at, anchor)) tli_emit_label(out, &page->lettering, text, at, anchor);
}

void tli_print_tick(tl_emitter *out, tli_page *page, const tli_tick *tick, tl_vec3 at, tl_vec2 anchor) {
    tli_print(out, page, tick->chosen ? tick->chosen : tick->numeral.text, at, anchor);
}
