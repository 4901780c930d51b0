#include <talus/error.h>
#include <talus/memory.h>

#include <stdlib.h>
#include <string.h>

static tl_allocator_fn *hook;
static void *hook_user;

void tl_set_allocator(tl_allocator_fn *allocator, void *user) {
    hook = allocator;
    hook_user = user;
}

static void *checked(void *block, size_t size) {
    if (!block) tl_fail(TL_ERROR_MEMORY, "out of memory: could not allocate %zu bytes", size);
    return block;
}

void *tl_realloc(void *block, size_t size) {
    if (size > PTRDIFF_MAX) return checked(NULL, size);
    if (size == 0) size = 1;
    return checked(hook ? hook(block, size, hook_user) : realloc(block, size), size);
}

void *tl_alloc(size_t size) { return tl_realloc(NULL, size); }

void *tl_alloc_zeroed(size_t count, size_t size) {
    if (size && count > PTRDIFF_MAX / size) return checked(NULL, SIZE_MAX);
    size_t total = count * size;
    // calloc takes large blocks straight from the system, already zero.
    if (!hook) return checked(calloc(total ? total : 1, 1), total);
    void *block = tl_alloc(total);
    return block ? memset(block, 0, total) : NULL;
}

void tl_free(void *block) {
    if (!hook) free(block);
    else if (block) hook(block, 0, hook_user);
}
