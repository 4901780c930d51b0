// The call that combines two paths.
#include "scene/booleans/combine.h"

#include "scene/booleans/edges.h"

static bool check_path(const char *call, const char *name, const tl_path *path) {
    if (!path) return tl_fail(TL_ERROR_ARGUMENT, "%s: the %s is NULL", call, name);
    if (path->fault == TLI_PATH_NOT_FINITE)
        return tl_fail(TL_ERROR_ARGUMENT,
                       "%s: the %s has a coordinate that is NaN or infinite; give finite numbers", call,
                       name);
    return path->fault == TLI_PATH_SOUND ||
           tl_fail(TL_ERROR_MEMORY, "%s: there was no memory for the %s", call, name);
}

bool tli_path_combine(const char *call, tl_path *result, const tl_path *first, tl_combine_op operation,
                      const tl_path *second, tl_combine_desc desc) {
    if (!result) return tl_fail(TL_ERROR_ARGUMENT, "%s: the result is NULL; make it with tl_path_new", call);
    if (!check_path(call, "first path", first) || !check_path(call, "second path", second)) return false;
    if ((unsigned)operation > TL_COMBINE_EXCLUSIVE_OR || (unsigned)desc.first_rule > TL_FILL_EVEN_ODD ||
        (unsigned)desc.second_rule > TL_FILL_EVEN_ODD)
        return tl_fail(TL_ERROR_ARGUMENT, "%s: the operation or a rule is unknown; use the named constants",
                       call);

    tli_overlay overlay = {
        .paths = {first, second}, .rules = {desc.first_rule, desc.second_rule}, .operation = operation};
    tl_path combined = {0};
    bool is_done = tli_overlay_load(&overlay) && tli_overlay_snap(&overlay) &&
                   tli_overlay_keep_border(&overlay) && tli_overlay_trace(&overlay, &combined) &&
                   check_path(call, "result", &combined);
    tli_array_free(&overlay.edges);
    tli_path_release(is_done ? result : &combined);
    if (is_done) *result = combined;
    return is_done;
}

bool tl_path_combine(tl_path *result, const tl_path *first, tl_combine_op operation, const tl_path *second,
                     const tl_combine_desc *desc) {
    return tli_path_combine(__func__, result, first, operation, second, desc ? *desc : (tl_combine_desc){0});
}
