// Files in a browser: a path is a URL, relative to the page, fetched in the background by load.js.
#include "assets/load.h"

#include <talus/memory.h>

#include <stdio.h>

struct tli_load {
    tli_load_state state;
    char *data;
    size_t size;
    char why[512];
};

// The load's address names its fetch.
void tli_js_fetch(const tli_load *load, const char *path, double max_size);
// Returns a tli_load_state, and sets `size` when DONE or `why` when FAILED.
int tli_js_fetch_poll(const tli_load *load, size_t *size, char *why, size_t why_size);
// Ends the fetch, after copying what it brought unless `to` is NULL.
void tli_js_fetch_end(const tli_load *load, char *to);

_Static_assert(TLI_LOAD_PENDING == 0 && TLI_LOAD_DONE == 1 && TLI_LOAD_FAILED == 2,
               "load.js uses these values");

tli_load *tli_load_start(const char *path, size_t max_size) {
    tli_load *load = tl_alloc_zeroed(1, sizeof *load);
    if (load) tli_js_fetch(load, path, (double)max_size);
    return load;
}

static void collect(tli_load *load) {
    load->state = (tli_load_state)tli_js_fetch_poll(load, &load->size, load->why, sizeof load->why);
    if (load->state != TLI_LOAD_DONE) return;
    load->data = tl_alloc(load->size + 1);
    tli_js_fetch_end(load, load->data);
    if (load->data) {
        load->data[load->size] = '\0';
    } else {
        load->state = TLI_LOAD_FAILED;
        snprintf(load->why, sizeof load->why, "there is no memory for its %zu bytes", load->size);
    }
}

tli_load_state tli_load_poll(tli_load *load, tl_bytes *contents, const char **why) {
    if (load->state == TLI_LOAD_PENDING) collect(load);
    if (load->state == TLI_LOAD_DONE) *contents = (tl_bytes){load->data, load->size};
    if (load->state == TLI_LOAD_FAILED) *why = load->why;
    return load->state;
}

void tli_load_free(tli_load *load) {
    if (!load) return;
    tli_js_fetch_end(load, NULL);
    tl_free(load->data);
    tl_free(load);
}

uint64_t tli_file_stamp(const char *path) {
    (void)path;
    return 0;
}

bool tli_program_folder(char *folder, size_t size) { return snprintf(folder, size, "%s", "") == 0; }
