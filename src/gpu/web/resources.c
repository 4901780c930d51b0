// webgpu.h in a browser: buffers, textures, samplers and bind groups.
#include "gpu/web/bridge.h"
#include "gpu/web/names.h"

WGPUBuffer wgpuDeviceCreateBuffer(WGPUDevice device, const WGPUBufferDescriptor *descriptor) {
    tli_js_descriptor(descriptor->label);
    tli_js_u64("size", descriptor->size);
    tli_js_u64("usage", descriptor->usage);
    tli_js_end();
    return tli_js_create(device, "createBuffer");
}

WGPUTexture wgpuDeviceCreateTexture(WGPUDevice device, const WGPUTextureDescriptor *descriptor) {
    tli_js_descriptor(descriptor->label);
    tli_js_u64("usage", descriptor->usage);
    tli_js_word("dimension", tli_js_dimension(descriptor->dimension));
    tli_js_extent("size", &descriptor->size);
    tli_js_word("format", tli_js_texture_format(descriptor->format));
    tli_js_number("mipLevelCount", descriptor->mipLevelCount);
    tli_js_number("sampleCount", descriptor->sampleCount);
    tli_js_array("viewFormats");
    for (size_t i = 0; i < descriptor->viewFormatCount; i++)
        tli_js_word(NULL, tli_js_texture_format(descriptor->viewFormats[i]));
    tli_js_end();
    tli_js_end();
    return tli_js_create(device, "createTexture");
}

WGPUTextureView wgpuTextureCreateView(WGPUTexture texture, const WGPUTextureViewDescriptor *descriptor) {
    if (descriptor) {
        tli_js_descriptor(descriptor->label);
        tli_js_word("format", tli_js_texture_format(descriptor->format));
        tli_js_word("dimension", tli_js_view_dimension(descriptor->dimension));
        tli_js_word("aspect", tli_js_aspect(descriptor->aspect));
        tli_js_u32("baseMipLevel", descriptor->baseMipLevel);
        tli_js_u32("mipLevelCount", descriptor->mipLevelCount);
        tli_js_u32("baseArrayLayer", descriptor->baseArrayLayer);
        tli_js_u32("arrayLayerCount", descriptor->arrayLayerCount);
        tli_js_u64("usage", descriptor->usage);
        tli_js_end();
    }
    return tli_js_create(texture, "createView");
}

WGPUSampler wgpuDeviceCreateSampler(WGPUDevice device, const WGPUSamplerDescriptor *descriptor) {
    if (descriptor) {
        tli_js_descriptor(descriptor->label);
        tli_js_word("addressModeU", tli_js_address_mode(descriptor->addressModeU));
        tli_js_word("addressModeV", tli_js_address_mode(descriptor->addressModeV));
        tli_js_word("addressModeW", tli_js_address_mode(descriptor->addressModeW));
        tli_js_word("magFilter", tli_js_filter(descriptor->magFilter));
        tli_js_word("minFilter", tli_js_filter(descriptor->minFilter));
        tli_js_word("mipmapFilter", tli_js_mipmap_filter(descriptor->mipmapFilter));
        tli_js_number("lodMinClamp", descriptor->lodMinClamp);
        tli_js_number("lodMaxClamp", descriptor->lodMaxClamp);
        tli_js_word("compare", tli_js_compare(descriptor->compare));
        tli_js_number("maxAnisotropy", descriptor->maxAnisotropy);
        tli_js_end();
    }
    return tli_js_create(device, "createSampler");
}

static void push_binding_type(const WGPUBindGroupLayoutEntry *entry) {
    if (entry->buffer.type != WGPUBufferBindingType_BindingNotUsed) {
        tli_js_object("buffer");
        tli_js_word("type", tli_js_buffer_binding(entry->buffer.type));
        tli_js_bool("hasDynamicOffset", entry->buffer.hasDynamicOffset);
        tli_js_u64("minBindingSize", entry->buffer.minBindingSize);
    } else if (entry->sampler.type != WGPUSamplerBindingType_BindingNotUsed) {
        tli_js_object("sampler");
        tli_js_word("type", tli_js_sampler_binding(entry->sampler.type));
    } else if (entry->texture.sampleType != WGPUTextureSampleType_BindingNotUsed) {
        tli_js_object("texture");
        tli_js_word("sampleType", tli_js_sample_type(entry->texture.sampleType));
        tli_js_word("viewDimension", tli_js_view_dimension(entry->texture.viewDimension));
        tli_js_bool("multisampled", entry->texture.multisampled);
    } else {
        tli_js_object("storageTexture");
        tli_js_word("access", tli_js_storage_access(entry->storageTexture.access));
        tli_js_word("format", tli_js_texture_format(entry->storageTexture.format));
        tli_js_word("viewDimension", tli_js_view_dimension(entry->storageTexture.viewDimension));
    }
    tli_js_end();
}

WGPUBindGroupLayout wgpuDeviceCreateBindGroupLayout(WGPUDevice device,
                                                    const WGPUBindGroupLayoutDescriptor *descriptor) {
    tli_js_descriptor(descriptor->label);
    tli_js_array("entries");
    for (size_t i = 0; i < descriptor->entryCount; i++) {
        tli_js_object(NULL);
        tli_js_number("binding", descriptor->entries[i].binding);
        tli_js_u64("visibility", descriptor->entries[i].visibility);
        push_binding_type(&descriptor->entries[i]);
        tli_js_end();
    }
    tli_js_end();
    tli_js_end();
    return tli_js_create(device, "createBindGroupLayout");
}

static void push_resource(const WGPUBindGroupEntry *entry) {
    if (!entry->buffer) {
        tli_js_handle("resource", entry->sampler ? (void *)entry->sampler : (void *)entry->textureView);
        return;
    }
    tli_js_object("resource");
    tli_js_handle("buffer", entry->buffer);
    tli_js_u64("offset", entry->offset);
    tli_js_u64("size", entry->size);
    tli_js_end();
}

WGPUBindGroup wgpuDeviceCreateBindGroup(WGPUDevice device, const WGPUBindGroupDescriptor *descriptor) {
    tli_js_descriptor(descriptor->label);
    tli_js_handle("layout", descriptor->layout);
    tli_js_array("entries");
    for (size_t i = 0; i < descriptor->entryCount; i++) {
        tli_js_object(NULL);
        tli_js_number("binding", descriptor->entries[i].binding);
        push_resource(&descriptor->entries[i]);
        tli_js_end();
    }
    tli_js_end();
    tli_js_end();
    return tli_js_create(device, "createBindGroup");
}
