#include "trace.h"

#include "base/text.h"

#include <stdio.h>

static tli_text traced, taken;

void trace(const char *format, ...) {
    char word[100];
    va_list values;
    va_start(values, format);
    vsnprintf(word, sizeof word, format, values);
    va_end(values);
    tli_text_add(&traced, "%s%s", traced.length ? " " : "", word);
}

const char *trace_take(void) {
    taken = traced;
    traced = (tli_text){0};
    return taken.chars;
}

tl_app *trace_app(tl_app_desc desc) {
    trace_take();
    desc.headless = true;
    tl_app *app = tl_app_new(&desc);
    tl_add_plugin(app, tl_time_plugin, NULL);
    return app;
}

TL_DEFINE_SYSTEM(from_elsewhere, read(tl_time, time)) { trace("elsewhere%d", (int)time->tick); }
