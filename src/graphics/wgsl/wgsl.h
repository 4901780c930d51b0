// Reads the declarations in WGSL: what it binds, with sizes and offsets, and what its entry points take and
// give. It does not check function bodies; the device's compiler does that.
#pragma once

#include "base/array.h"
#include "base/text.h"
#include "graphics/materials/program.h"

// Shader compilers recurse on these shapes, and overflow their stack rather than fail.
enum {
    TLI_WGSL_MAX_NESTING = 60,           // brackets within brackets
    TLI_WGSL_MAX_OPERATORS = 4096,       // in one expression
    TLI_WGSL_MAX_BRANCHES = 256,         // `else` branches that lead to one statement
    TLI_WGSL_MAX_VALUE_SIZE = 64 * 1024, // bytes in a value that is not in a buffer
    TLI_WGSL_MAX_INLINED = 2000000,      // tokens in a function with its calls written out
    TLI_WGSL_MAX_VARYINGS = 28,          // locations from the vertex stage to the fragment stage
};

// Throughout, `at` is the byte of the text where a thing is declared.

// A member of a struct, or a parameter. The members of its own type follow it.
typedef struct {
    const char *name;
    uint32_t at;
    uint32_t offset, size;
    int32_t location; // negative if it has none
    char scalar;      // of a number or a vector: 'f', 'h', 'i' or 'u'
    uint8_t components;
} tli_wgsl_field;

// A variable with a @group and a @binding.
typedef struct {
    const char *name;
    uint32_t at;
    tli_binding_slot slot;
    uint32_t tail, stride; // where an array of no fixed length starts, and its stride; else zeros
    uint32_t first_field, field_count;
} tli_wgsl_variable;

typedef struct {
    const char *name;
    uint32_t at;
    char id[6];    // its @id in decimal, or empty
    bool required; // it is used, and has no default
} tli_wgsl_override;

typedef struct {
    const char *name; // NULL where there is none
    uint32_t at;
    uint32_t first_field, field_count; // a vertex function's parameters, or a fragment function's result
} tli_wgsl_entry;

enum { TLI_VERTEX, TLI_FRAGMENT, TLI_COMPUTE, TLI_STAGES }; // 1 << stage is the tl_shader_stage

typedef struct {
    const tl_constant *given; // optional, and used only while reading: values for its overrides
    char *file;               // for messages
    char *text;               // with no byte order mark
    char *words;              // the text with a NUL after each word: all names point here
    uint32_t size;
    tli_wgsl_entry entries[TLI_STAGES];
    bool writes_depth;
    uint64_t workgroup_size; // bytes of `var<workgroup>`, as far as that is known
    TLI_ARRAY(tli_wgsl_variable) variables;
    TLI_ARRAY(tli_wgsl_override) overrides;
    TLI_ARRAY(tli_wgsl_field) fields;
} tli_wgsl;

// Fills a zeroed `wgsl`, to be freed whether or not this succeeds. It finds the entry points of `stages`,
// by name where `entries` has one.
bool tli_wgsl_read(tli_wgsl *wgsl, const char *file, tl_bytes text, uint32_t stages,
                   const char *const entries[TLI_STAGES]);
void tli_wgsl_free(tli_wgsl *wgsl);

// Fails with "FILE:LINE:COLUMN: message", and the line of source under it.
bool tli_wgsl_fail(const tli_wgsl *wgsl, uint32_t at, const char *format, ...) TL__PRINTF(3, 4);

// Adds what the device said, on one line and without its drawing of the source.
void tli_wgsl_summarize(const char *report, tli_text *text);

// Fails with what the device said; at `at`, if that names no place.
bool tli_wgsl_fail_compile(const tli_wgsl *wgsl, uint32_t at, const char *report);

// Adds how many bytes a buffer variable takes, and where its fields are.
void tli_wgsl_describe(const tli_wgsl *wgsl, const tli_wgsl_variable *variable, tli_text *text);
