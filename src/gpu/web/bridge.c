#include "gpu/web/bridge.h"

#include <string.h>

void tli_js_string(const char *key, WGPUStringView text) {
    if (!text.data) return;
    size_t length = text.length == WGPU_STRLEN ? strlen(text.data) : text.length;
    if (length > 0) tli_js_text(key, text.data, length);
}

void tli_js_descriptor(WGPUStringView label) {
    tli_js_object(NULL);
    tli_js_string("label", label);
}

void tli_js_u32(const char *key, uint32_t value) {
    if (value != UINT32_MAX) tli_js_number(key, value);
}

void tli_js_u64(const char *key, uint64_t value) {
    if (value != UINT64_MAX) tli_js_number(key, (double)value);
}

void tli_js_extent(const char *key, const WGPUExtent3D *size) {
    tli_js_array(key);
    tli_js_number(NULL, size->width);
    tli_js_number(NULL, size->height);
    tli_js_number(NULL, size->depthOrArrayLayers);
    tli_js_end();
}

void tli_js_color(const char *key, const WGPUColor *color) {
    tli_js_array(key);
    tli_js_number(NULL, color->r);
    tli_js_number(NULL, color->g);
    tli_js_number(NULL, color->b);
    tli_js_number(NULL, color->a);
    tli_js_end();
}
