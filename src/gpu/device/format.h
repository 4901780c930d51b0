// What is known of each texel and vertex format.
#pragma once

#include <talus/format.h>
#include <talus/sampler.h>

typedef enum {
    TLI_FORMAT_RENDER = 1 << 0, // can be drawn to
    TLI_FORMAT_BLEND = 1 << 1,
    TLI_FORMAT_MULTISAMPLE = 1 << 2,
    TLI_FORMAT_RESOLVE = 1 << 3,
    TLI_FORMAT_STORAGE = 1 << 4,
    TLI_FORMAT_SRGB = 1 << 5, // the format just before it is its plain twin
    TLI_FORMAT_DEPTH = 1 << 6,
    TLI_FORMAT_STENCIL = 1 << 7,
    TLI_FORMAT_UINT = 1 << 8,
    TLI_FORMAT_SINT = 1 << 9,
    TLI_FORMAT_FLOAT32 = 1 << 10, // filters only with TL_FEATURE_FLOAT32_FILTERABLE
    TLI_FORMAT_BC = 1 << 11,      // `size` is that of a 4x4 block
} tli_format_trait;

typedef struct {
    char name[18];   // "RGBA8_SRGB"
    uint8_t raw;     // WGPUTextureFormat
    uint8_t size;    // bytes a texel; zero if they cannot be copied
    uint16_t traits; // tli_format_trait
} tli_format;

// NULL for TL_FORMAT_DEFAULT, or a value that is no format.
const tli_format *tli_format_of(tl_format format);

// Texels along a side of the unit that `size` measures.
static inline uint32_t tli_format_block(const tli_format *format) {
    return format->traits & TLI_FORMAT_BC ? 4 : 1;
}

// Whether texels can be given to it. Of the depth formats, only DEPTH16 takes any.
static inline bool tli_format_is_writable(tl_format format) {
    return format == TL_FORMAT_DEPTH16 || !(tli_format_of(format)->traits & TLI_FORMAT_DEPTH);
}

typedef struct {
    uint8_t raw; // WGPUVertexFormat
    uint8_t size, components;
    char scalar; // what a shader reads: 'f', 'u' or 'i'
} tli_vertex_format;

// NULL for TL_VERTEX_NONE, or a value that is no format.
const tli_vertex_format *tli_vertex_format_of(tl_vertex_format format);

// The WGPUCompareFunction; undefined for TL_COMPARE_DEFAULT, or a value that is no test.
uint32_t tli_compare_raw(tl_compare compare);
