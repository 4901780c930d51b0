#include "scene/model/state.h"

#include <string.h>

#include "base/hook.h"
#include "scene/path/path.h"

const tl_path *tl_keep_path(tl_keeper *keeper, const tl_path *path) {
    tl_path *copy = keeper && path ? tli_keeper_add(keeper, NULL, sizeof *copy) : NULL;
    if (!copy) return NULL;
    copy->steps = tl_keep_data(keeper, path->steps, path->count * sizeof *path->steps);
    copy->count = path->count;
    copy->fault = path->fault;
    copy->has_curves = path->has_curves;
    return copy;
}

void tli_state_release(tli_state *state) {
    tli_keeper_free(&state->keeper);
    state->value = NULL;
}

static bool make(tli_state *state, const tl_kind *kind, const void *value, size_t offset, tl_bytes part) {
    *state = (tli_state){0};
    if (kind->size == 0) return true;
    state->value = tli_keeper_add(&state->keeper, value, kind->size);
    if (!state->value) return false;
    if (part.data) memcpy((char *)state->value + offset, part.data, part.size);
    if (kind->keep) TLI_HOOK(kind, keep)(&state->keeper, state->value);
    if (!state->keeper.out_of_memory) return true;
    tli_state_release(state);
    return false;
}

bool tli_state_init(tli_state *state, const tl_kind *kind, const void *value) {
    return make(state, kind, value, 0, (tl_bytes){0});
}

// Whether two words point to the blocks at one place in two keepers.
static bool are_twin_pointers(const tl_keeper *keepers[2], const char *a, const char *b) {
    const void *targets[2];
    memcpy(&targets[0], a, sizeof(void *));
    memcpy(&targets[1], b, sizeof(void *));
    const tli_kept_block *left = keepers[0]->blocks, *right = keepers[1]->blocks;
    for (; left && right; left = left->next, right = right->next)
        if (targets[0] == left->bytes) return targets[1] == right->bytes;
    return false;
}

static bool same_block(const tl_keeper *keepers[2], const tli_kept_block *left, const tli_kept_block *right) {
    if (left->size != right->size) return false;
    const char *a = (const char *)left->bytes, *b = (const char *)right->bytes;
    size_t at = 0;
    for (; left->size - at >= sizeof(void *); at += sizeof(void *))
        if (memcmp(a + at, b + at, sizeof(void *)) != 0 && !are_twin_pointers(keepers, a + at, b + at))
            return false;
    return memcmp(a + at, b + at, left->size - at) == 0;
}

static bool same_contents(const tli_state *a, const tli_state *b) {
    const tl_keeper *keepers[] = {&a->keeper, &b->keeper};
    const tli_kept_block *left = a->keeper.blocks, *right = b->keeper.blocks;
    for (; left && right; left = left->next, right = right->next)
        if (!same_block(keepers, left, right)) return false;
    return !left && !right;
}

bool tli_state_edit(tli_state *state, const tl_kind *kind, size_t offset, tl_bytes part, bool *changed) {
    char *field = (char *)state->value + offset;
    *changed = memcmp(field, part.data, part.size) != 0;
    if (!*changed) return true;
    if (!kind->keep) {
        memmove(field, part.data, part.size);
        return true;
    }
    tli_state edited;
    if (!make(&edited, kind, state->value, offset, part)) return false;
    *changed = !same_contents(state, &edited);
    tli_state_release(*changed ? state : &edited);
    if (*changed) *state = edited;
    return true;
}
