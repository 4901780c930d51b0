// The lifetime of values.
#include "assets/store.h"

#include "base/hook.h"

tli_version *tli_version_new(const tli_entry *entry) {
    size_t size = entry->kind->type.value_size;
    tli_version *version =
        tl_alloc_zeroed(1, size <= SIZE_MAX - sizeof *version ? sizeof *version + size : SIZE_MAX);
    if (!version) return NULL;
    version->references = 1;
    version->kind = entry->kind;
    version->asset = entry->asset;
    return version;
}

bool tli_version_add_input(tli_version *version, tli_version *input) {
    // An unfinished upload asks for the same inputs at every sync.
    if (version->made) {
        TLI_EACH(tli_version *, held, &version->inputs)
            if (*held == input) return true;
    }
    if (!tli_array_push(&version->inputs, input)) return false;
    input->references++;
    return true;
}

void tli_version_release(tl_assets *assets, tli_version **version) {
    if (*version && --(*version)->references == 0) {
        (*version)->next_dead = assets->dead;
        assets->dead = *version;
    }
    *version = NULL;
}

void tli_versions_drop_dead(tl_assets *assets) {
    if (assets->dropping) return;
    assets->dropping = true;
    tl_app_begin_callback(assets->app);
    while (assets->dead) {
        tli_version *version = assets->dead;
        assets->dead = version->next_dead;
        if (version->made && version->kind->type.drop)
            TLI_HOOK(&version->kind->type, drop)(assets->world, version->value);
        TLI_EACH(tli_version *, input, &version->inputs) tli_version_release(assets, input);
        tli_array_free(&version->inputs);
        tl_free(version);
    }
    tl_app_end_callback(assets->app);
    assets->dropping = false;
}
