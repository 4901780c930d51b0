// A browser shows a page only the adapter that it has chosen.
#include "gpu/adapters.h"

#include <talus/error.h>
#include <talus/log.h>

bool tli_adapters_print(void) { return tl_fail(TL_ERROR_UNSUPPORTED, "a browser does not list its GPUs"); }

bool tli_adapter_choose(WGPUInstance instance, const char *which, WGPUAdapter *chosen) {
    (void)instance;
    tl_log(TL_LOG_WARNING, "a browser chooses the GPU by itself, so \"%s\" is ignored", which);
    *chosen = NULL;
    return true;
}

void tli_adapters_mention(WGPUInstance instance, const char *taken) { (void)instance, (void)taken; }
