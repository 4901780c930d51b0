// One animation for each child of a group, or for each letter of a text.
#include <talus/part.h>

#include "base/hook.h"
#include "scene/timeline/call.h"

typedef struct {
    TLI_ARRAY(tl_drawable) members;
    tl_drawable backdrop; // what lies in no letter; it goes with the first
} Cast;

static bool list_letters(tl_scene *scene, tl_drawable text, Cast *cast) {
    size_t count;
    if (!tli_part_count(scene, text, TL_UNIT_LETTER, "tl_stagger", &count)) return false;
    for (size_t i = 0; i < count; i++) {
        tl_drawable letter = i + 1 < count ? tl_part_at(scene, text, TL_UNIT_LETTER, i)
                                           : tli_part_last_letters(scene, text, i, "tl_stagger");
        if (!letter.id || !tli_array_push(&cast->members, letter)) return false;
    }
    if (count) cast->backdrop = tli_part_beside_letters(scene, text, "tl_stagger");
    return true;
}

static bool list_cells(tl_scene *scene, tl_drawable chart, Cast *cast) {
    size_t count;
    if (!tli_part_count(scene, chart, TL_UNIT_CELL, "tl_stagger", &count)) return false;
    for (size_t i = 0; i < count; i++) {
        tl_drawable cell = tl_part_at(scene, chart, TL_UNIT_CELL, i);
        if (!cell.id || !tli_array_push(&cast->members, cell)) return false;
    }
    return true;
}

// As a chart's bars are. Cells in rows, as a table or a formula has, hold words, and then the letters count.
static bool is_of_cells(tl_scene *scene, tl_drawable drawable) {
    size_t cells = tl_part_count(scene, drawable, TL_UNIT_CELL);
    return cells && tl_part_count(scene, drawable, TL_UNIT_ROW) == 0;
}

static bool list_cast(tl_scene *scene, tl_drawable group, Cast *cast) {
    size_t count = tl_list_children(scene, group, NULL, 0);
    if (!count) return (is_of_cells(scene, group) ? list_cells : list_letters)(scene, group, cast);
    if (!tli_array_extend(&cast->members, count)) return false;
    tl_list_children(scene, group, cast->members.items, count);
    return true;
}

// They are listed first, since `animation` may remove them or add more.
static double animate_children(tli_call *call, tl_drawable group, tl_animation_fn *animation, double lag,
                               tl_when when) {
    tl_scene *scene = call->scene;
    void *user = call->timeline->user;
    Cast cast = {0};
    call->is_valid = list_cast(scene, group, &cast);
    uint64_t refusals = call->timeline->refusals;
    double end = call->is_valid && cast.backdrop.id
                     ? TLI_HOOK_WITH(user, animation)(scene, cast.backdrop, when)
                     : when.at;
    for (size_t i = 0; call->is_valid && i < cast.members.count; i++) {
        when.at = call->when.at + lag * (double)i;
        if (tl_scene_has(scene, cast.members.items[i]))
            end = fmax(end, TLI_HOOK_WITH(user, animation)(scene, cast.members.items[i], when));
        call->is_valid = call->timeline->refusals == refusals;
    }
    tli_array_free(&cast.members);
    return end;
}

double tl_stagger(tl_scene *scene, tl_drawable group, tl_animation_fn *animation, double lag, tl_when when) {
    tli_call call = tli_call_begin_on(__func__, scene, group, when);
    if (!animation || !(lag >= 0 && lag <= TL_MAX_TIME))
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "it needs an animation, and a lag of 0 seconds or more");
    if (!call.is_valid || !animation) return tli_call_finish(&call);
    tli_timeline *timeline = call.timeline;
    tli_moment end_before = timeline->end;
    tli_keys keys_before = timeline->keys;
    timeline->staggers++;
    tl_app_begin_callback(tli_scene_app(scene));
    double end = animate_children(&call, group, animation, lag, when);
    tl_app_end_callback(tli_scene_app(scene));
    timeline->staggers--;
    if (call.is_valid) return end;
    timeline->end = end_before;
    timeline->keys = keys_before;
    return tli_call_finish(&call);
}
