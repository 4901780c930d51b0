// The strings that the browser uses for the enums of webgpu.h. Each function returns NULL for
// "undefined" and for a value that Talus never uses.
#pragma once

#include <webgpu.h>

const char *tli_js_address_mode(WGPUAddressMode value);
const char *tli_js_aspect(WGPUTextureAspect value);
const char *tli_js_blend_factor(WGPUBlendFactor value);
const char *tli_js_blend_operation(WGPUBlendOperation value);
const char *tli_js_buffer_binding(WGPUBufferBindingType value);
const char *tli_js_compare(WGPUCompareFunction value);
const char *tli_js_cull_mode(WGPUCullMode value);
const char *tli_js_dimension(WGPUTextureDimension value);
const char *tli_js_error_filter(WGPUErrorFilter value);
const char *tli_js_feature(WGPUFeatureName value);
const char *tli_js_filter(WGPUFilterMode value);
const char *tli_js_front_face(WGPUFrontFace value);
const char *tli_js_index_format(WGPUIndexFormat value);
const char *tli_js_load(WGPULoadOp value);
const char *tli_js_mipmap_filter(WGPUMipmapFilterMode value);
const char *tli_js_power(WGPUPowerPreference value);
const char *tli_js_sample_type(WGPUTextureSampleType value);
const char *tli_js_sampler_binding(WGPUSamplerBindingType value);
const char *tli_js_stencil_operation(WGPUStencilOperation value);
const char *tli_js_step_mode(WGPUVertexStepMode value);
const char *tli_js_storage_access(WGPUStorageTextureAccess value);
const char *tli_js_store(WGPUStoreOp value);
const char *tli_js_texture_format(WGPUTextureFormat value);
const char *tli_js_topology(WGPUPrimitiveTopology value);
const char *tli_js_vertex_format(WGPUVertexFormat value);
const char *tli_js_view_dimension(WGPUTextureViewDimension value);
