// The WGSL reader survives any bytes, and so do the messages that quote them.
#include "graphics/wgsl/wgsl.h"

#include <talus/log.h>

static void discard(tl_log_level level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const ENTRIES[TLI_STAGES];
    tl_set_log(discard, NULL);
    for (uint32_t stages = TL_SHADER_VERTEX | TL_SHADER_FRAGMENT; stages <= TL_SHADER_COMPUTE; stages++) {
        tli_wgsl wgsl = {0};
        if (tli_wgsl_read(&wgsl, "fuzz.wgsl", (tl_bytes){data, size}, stages, ENTRIES)) {
            TLI_EACH(const tli_wgsl_variable, variable, &wgsl.variables) {
                tli_text text = {0};
                tli_wgsl_describe(&wgsl, variable, &text);
                if (variable->at >= wgsl.size || variable->slot.group >= TL_MAX_GROUPS) __builtin_trap();
            }
        }
        // A compiler's report quotes the source, so it can hold anything too.
        if (wgsl.text) tli_wgsl_fail_compile(&wgsl, 0, wgsl.text);
        tli_wgsl_free(&wgsl);
    }
    return 0;
}
