// The way from C to the browser's WebGPU objects. C walks the descriptors and pushes their fields one
// by one, so that bridge.js sees only numbers, strings and handles and knows no struct layout.
//
// A call pushes its arguments, then names the method. `key` is the field's name inside an object, and
// NULL for an argument or an array element. Keys, words and method names are static strings.
#pragma once

#include <stdbool.h>
#include <webgpu.h>

void tli_js_object(const char *key);
void tli_js_array(const char *key);
// Closes the innermost object or array.
void tli_js_end(void);
// Closes an array of [name, value] pairs, and makes it the object `key`.
void tli_js_end_entries(const char *key);
void tli_js_number(const char *key, double value);
void tli_js_bool(const char *key, bool value);
// NULL leaves the field out, so that the browser's default holds.
void tli_js_word(const char *key, const char *word);
void tli_js_text(const char *key, const char *text, size_t length);
void tli_js_bytes(const void *data, size_t size);
void tli_js_handle(const char *key, const void *handle);

// What the method throws is reported as a validation error, as it would be natively.
void tli_js_call(const void *self, const char *method);
// Calls the method and returns a handle to its result.
void *tli_js_create(const void *self, const char *method);
// Returns a handle to a property.
void *tli_js_member(const void *self, const char *name);
// Returns a numeric property, or 0 where there is none.
double tli_js_read_number(const void *self, const char *name);
void tli_js_retain(const void *handle);
// Returns whether that was the last reference.
bool tli_js_release(const void *handle);

// Hands the end of an asynchronous call to a callback of webgpu.h. `message` lives until the return.
typedef void tli_js_callback(void);
typedef void tli_js_relay(tli_js_callback *callback, uintptr_t value, const char *message, void *userdata1,
                          void *userdata2);

// Pushes a listener as the next argument of one of bridge.js's asynchronous calls.
void tli_js_listener(tli_js_relay *relay, tli_js_callback *callback, void *userdata1, void *userdata2);
#define TLI_JS_LISTENER(relay, info) \
    tli_js_listener(relay, (tli_js_callback *)(info).callback, (info).userdata1, (info).userdata2)

static inline WGPUStringView tli_js_view(const char *text) {
    return (WGPUStringView){.data = text, .length = WGPU_STRLEN};
}

// An absent or empty string leaves the field out.
void tli_js_string(const char *key, WGPUStringView text);
// Opens a descriptor as the next argument.
void tli_js_descriptor(WGPUStringView label);
// The "undefined" values of webgpu.h leave the field out.
void tli_js_u32(const char *key, uint32_t value);
void tli_js_u64(const char *key, uint64_t value);
void tli_js_extent(const char *key, const WGPUExtent3D *size);
void tli_js_color(const char *key, const WGPUColor *color);
