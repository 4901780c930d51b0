/// Samplers: how a shader reads between and beyond a texture's texels.
#pragma once

#include <talus/base.h>

TL_BEGIN_DECLS

/// A sampler is a plain value: equal descriptors give equal handles, which work in every app and are never
/// freed. Zero is no sampler.
typedef struct {
    uint64_t id;
} tl_sampler;

#define TL_SAMPLER_LINEAR_CLAMP (TL__MAKE(tl_sampler){0x00001})
#define TL_SAMPLER_LINEAR_REPEAT (TL__MAKE(tl_sampler){0x00151})
#define TL_SAMPLER_NEAREST_CLAMP (TL__MAKE(tl_sampler){0x0000F})
#define TL_SAMPLER_NEAREST_REPEAT (TL__MAKE(tl_sampler){0x0015F})
/// For a `sampler_comparison`: linear, clamped, and passing where the reference is less or equal.
#define TL_SAMPLER_SHADOW (TL__MAKE(tl_sampler){0x01001})

typedef enum { TL_FILTER_LINEAR, TL_FILTER_NEAREST } tl_filter;

/// What lies outside 0 to 1.
typedef enum { TL_WRAP_CLAMP, TL_WRAP_REPEAT, TL_WRAP_MIRROR } tl_wrap;

/// A test of a new value against a stored one.
typedef enum {
    TL_COMPARE_DEFAULT, ///< Whatever suits the place where it is used.
    TL_COMPARE_NEVER,
    TL_COMPARE_LESS,
    TL_COMPARE_EQUAL,
    TL_COMPARE_LESS_EQUAL,
    TL_COMPARE_GREATER,
    TL_COMPARE_NOT_EQUAL,
    TL_COMPARE_GREATER_EQUAL,
    TL_COMPARE_ALWAYS,
} tl_compare;

typedef struct {
    tl_filter magnify, minify, between_mips;
    tl_wrap wrap_u, wrap_v, wrap_w;
    tl_compare compare;  ///< Anything but the default makes a `sampler_comparison`.
    uint32_t anisotropy; ///< Up to 16. Above 1, all three filters must be linear.
    uint32_t first_mip;  ///< The most detailed level that it reads.
    uint32_t mips;       ///< How many levels it reads from there; zero is all.
} tl_sampler_desc;

/// The sampler with these options, or zero if they are not valid.
TL_API tl_sampler tl_sampler_of(const tl_sampler_desc *desc);

TL_END_DECLS
