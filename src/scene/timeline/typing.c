// Typing on. It stands apart from the other entrances, since it links all that finds parts.
#include <talus/part.h>

#include "scene/timeline/entrances.h"

static size_t count_letters(tli_call *call, tl_drawable drawable) {
    size_t count = 0;
    call->is_valid = tli_part_count(call->scene, drawable, TL_UNIT_LETTER, call->name, &count);
    return count;
}

static void type(tli_call *call, tl_drawable text, double from, double to) {
    tl_drawable untyped = tli_part_untyped(call->scene, text, call->name);
    tli_property typed = {untyped, TLI_DOUBLE_FIELD, offsetof(tli_part, selector.typed)};
    call->is_valid = untyped.id;
    tli_clip clip = tli_call_lasting(call, TLI_FROM_ZERO, (tli_value){{1}});
    double length = (double)(clip.end - clip.start);
    clip.end = clip.start + llround(to * length);
    clip.start += llround(from * length);
    tli_call_add(call, typed, tli_call_jump(call, TLI_ASKED, 0, false));
    tli_call_add(call, typed, clip);
}

double tl_type_on(tl_scene *scene, tl_drawable drawable, tl_when when) {
    if (!when.ease) when.ease = tl_ease_linear;
    tli_call call = tli_call_begin_on(__func__, scene, drawable, when);
    size_t total = 0, done = 0;
    TLI_EACH_PICTURE(&call, at, drawable) { total += count_letters(&call, at); }
    if (call.is_valid && !total && !scene->awaits_files)
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "the drawable has no letters; tl_draw_on works on any");
    tli_call_enter(&call, drawable);
    TLI_EACH_PICTURE(&call, at, drawable) {
        size_t count = count_letters(&call, at);
        if (count) type(&call, at, (double)done / (double)total, (double)(done + count) / (double)total);
        done += count;
    }
    return tli_call_finish(&call);
}
