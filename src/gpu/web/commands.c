// webgpu.h in a browser: the queue, encoders and passes.
#include "gpu/web/bridge.h"
#include "gpu/web/names.h"

// Calls made once a draw go straight to bridge.js and build no argument list. A size of -1 is "the rest".
void tli_js_set_pipeline(const void *pass, const void *pipeline);
void tli_js_set_bind_group(const void *pass, uint32_t index, WGPUBindGroup group, const uint32_t *offsets,
                           size_t count);
void tli_js_set_vertex_buffer(const void *pass, uint32_t slot, WGPUBuffer buffer, double offset, double size);
void tli_js_set_index_buffer(const void *pass, WGPUBuffer buffer, const char *format, double offset,
                             double size);
void tli_js_draw(const void *pass, uint32_t vertices, uint32_t instances, uint32_t first,
                 uint32_t first_instance);
void tli_js_draw_indexed(const void *pass, uint32_t indices, uint32_t instances, uint32_t first, int32_t base,
                         uint32_t first_instance);

static double size_or_rest(uint64_t size) { return size == WGPU_WHOLE_SIZE ? -1 : (double)size; }

static void push_place(WGPUBuffer buffer, uint64_t offset) {
    tli_js_handle(NULL, buffer);
    tli_js_number(NULL, (double)offset);
}

static void push_texture_copy(const WGPUTexelCopyTextureInfo *info) {
    tli_js_object(NULL);
    tli_js_handle("texture", info->texture);
    tli_js_number("mipLevel", info->mipLevel);
    tli_js_extent("origin", &(WGPUExtent3D){info->origin.x, info->origin.y, info->origin.z});
    tli_js_word("aspect", tli_js_aspect(info->aspect));
    tli_js_end();
}

static void push_buffer_copy(WGPUBuffer buffer, const WGPUTexelCopyBufferLayout *layout) {
    tli_js_object(NULL);
    tli_js_handle("buffer", buffer);
    tli_js_u64("offset", layout->offset);
    tli_js_u32("bytesPerRow", layout->bytesPerRow);
    tli_js_u32("rowsPerImage", layout->rowsPerImage);
    tli_js_end();
}

void wgpuQueueWriteBuffer(WGPUQueue queue, WGPUBuffer buffer, uint64_t bufferOffset, const void *data,
                          size_t size) {
    push_place(buffer, bufferOffset);
    tli_js_bytes(data, size);
    tli_js_call(queue, "writeBuffer");
}

void wgpuQueueWriteTexture(WGPUQueue queue, const WGPUTexelCopyTextureInfo *destination, const void *data,
                           size_t dataSize, const WGPUTexelCopyBufferLayout *dataLayout,
                           const WGPUExtent3D *writeSize) {
    push_texture_copy(destination);
    tli_js_bytes(data, dataSize);
    push_buffer_copy(NULL, dataLayout);
    tli_js_extent(NULL, writeSize);
    tli_js_call(queue, "writeTexture");
}

void wgpuQueueSubmit(WGPUQueue queue, size_t commandCount, const WGPUCommandBuffer *commands) {
    tli_js_array(NULL);
    for (size_t i = 0; i < commandCount; i++) tli_js_handle(NULL, commands[i]);
    tli_js_end();
    tli_js_call(queue, "submit");
}

static void push_label(const WGPUStringView *label) {
    if (!label) return;
    tli_js_descriptor(*label);
    tli_js_end();
}

WGPUCommandEncoder wgpuDeviceCreateCommandEncoder(WGPUDevice device,
                                                  const WGPUCommandEncoderDescriptor *descriptor) {
    push_label(descriptor ? &descriptor->label : NULL);
    return tli_js_create(device, "createCommandEncoder");
}

WGPUCommandBuffer wgpuCommandEncoderFinish(WGPUCommandEncoder commandEncoder,
                                           const WGPUCommandBufferDescriptor *descriptor) {
    push_label(descriptor ? &descriptor->label : NULL);
    return tli_js_create(commandEncoder, "finish");
}

void wgpuCommandEncoderClearBuffer(WGPUCommandEncoder commandEncoder, WGPUBuffer buffer, uint64_t offset,
                                   uint64_t size) {
    push_place(buffer, offset);
    tli_js_u64(NULL, size);
    tli_js_call(commandEncoder, "clearBuffer");
}

void wgpuCommandEncoderCopyBufferToBuffer(WGPUCommandEncoder commandEncoder, WGPUBuffer source,
                                          uint64_t sourceOffset, WGPUBuffer destination,
                                          uint64_t destinationOffset, uint64_t size) {
    push_place(source, sourceOffset);
    push_place(destination, destinationOffset);
    tli_js_u64(NULL, size);
    tli_js_call(commandEncoder, "copyBufferToBuffer");
}

void wgpuCommandEncoderCopyTextureToBuffer(WGPUCommandEncoder commandEncoder,
                                           const WGPUTexelCopyTextureInfo *source,
                                           const WGPUTexelCopyBufferInfo *destination,
                                           const WGPUExtent3D *copySize) {
    push_texture_copy(source);
    push_buffer_copy(destination->buffer, &destination->layout);
    tli_js_extent(NULL, copySize);
    tli_js_call(commandEncoder, "copyTextureToBuffer");
}

WGPUComputePassEncoder wgpuCommandEncoderBeginComputePass(WGPUCommandEncoder commandEncoder,
                                                          const WGPUComputePassDescriptor *descriptor) {
    push_label(descriptor ? &descriptor->label : NULL);
    return tli_js_create(commandEncoder, "beginComputePass");
}

void wgpuComputePassEncoderSetPipeline(WGPUComputePassEncoder computePassEncoder,
                                       WGPUComputePipeline pipeline) {
    tli_js_set_pipeline(computePassEncoder, pipeline);
}

void wgpuComputePassEncoderSetBindGroup(WGPUComputePassEncoder computePassEncoder, uint32_t groupIndex,
                                        WGPUBindGroup group, size_t dynamicOffsetCount,
                                        const uint32_t *dynamicOffsets) {
    tli_js_set_bind_group(computePassEncoder, groupIndex, group, dynamicOffsets, dynamicOffsetCount);
}

void wgpuComputePassEncoderDispatchWorkgroups(WGPUComputePassEncoder computePassEncoder,
                                              uint32_t workgroupCountX, uint32_t workgroupCountY,
                                              uint32_t workgroupCountZ) {
    tli_js_number(NULL, workgroupCountX);
    tli_js_number(NULL, workgroupCountY);
    tli_js_number(NULL, workgroupCountZ);
    tli_js_call(computePassEncoder, "dispatchWorkgroups");
}

void wgpuComputePassEncoderDispatchWorkgroupsIndirect(WGPUComputePassEncoder computePassEncoder,
                                                      WGPUBuffer indirectBuffer, uint64_t indirectOffset) {
    push_place(indirectBuffer, indirectOffset);
    tli_js_call(computePassEncoder, "dispatchWorkgroupsIndirect");
}

void wgpuComputePassEncoderEnd(WGPUComputePassEncoder computePassEncoder) {
    tli_js_call(computePassEncoder, "end");
}

static void push_color_attachment(const WGPURenderPassColorAttachment *color) {
    if (!color->view) {
        tli_js_handle(NULL, NULL);
        return;
    }
    tli_js_object(NULL);
    tli_js_handle("view", color->view);
    tli_js_u32("depthSlice", color->depthSlice);
    tli_js_handle("resolveTarget", color->resolveTarget);
    tli_js_word("loadOp", tli_js_load(color->loadOp));
    tli_js_word("storeOp", tli_js_store(color->storeOp));
    tli_js_color("clearValue", &color->clearValue);
    tli_js_end();
}

static void push_depth_attachment(const WGPURenderPassDepthStencilAttachment *depth) {
    tli_js_object("depthStencilAttachment");
    tli_js_handle("view", depth->view);
    tli_js_word("depthLoadOp", tli_js_load(depth->depthLoadOp));
    tli_js_word("depthStoreOp", tli_js_store(depth->depthStoreOp));
    if (depth->depthLoadOp == WGPULoadOp_Clear) tli_js_number("depthClearValue", depth->depthClearValue);
    tli_js_bool("depthReadOnly", depth->depthReadOnly);
    tli_js_word("stencilLoadOp", tli_js_load(depth->stencilLoadOp));
    tli_js_word("stencilStoreOp", tli_js_store(depth->stencilStoreOp));
    tli_js_number("stencilClearValue", depth->stencilClearValue);
    tli_js_bool("stencilReadOnly", depth->stencilReadOnly);
    tli_js_end();
}

WGPURenderPassEncoder wgpuCommandEncoderBeginRenderPass(WGPUCommandEncoder commandEncoder,
                                                        const WGPURenderPassDescriptor *descriptor) {
    tli_js_descriptor(descriptor->label);
    tli_js_array("colorAttachments");
    for (size_t i = 0; i < descriptor->colorAttachmentCount; i++)
        push_color_attachment(&descriptor->colorAttachments[i]);
    tli_js_end();
    if (descriptor->depthStencilAttachment) push_depth_attachment(descriptor->depthStencilAttachment);
    tli_js_end();
    return tli_js_create(commandEncoder, "beginRenderPass");
}

void wgpuRenderPassEncoderSetPipeline(WGPURenderPassEncoder renderPassEncoder, WGPURenderPipeline pipeline) {
    tli_js_set_pipeline(renderPassEncoder, pipeline);
}

void wgpuRenderPassEncoderSetBindGroup(WGPURenderPassEncoder renderPassEncoder, uint32_t groupIndex,
                                       WGPUBindGroup group, size_t dynamicOffsetCount,
                                       const uint32_t *dynamicOffsets) {
    tli_js_set_bind_group(renderPassEncoder, groupIndex, group, dynamicOffsets, dynamicOffsetCount);
}

void wgpuRenderPassEncoderSetVertexBuffer(WGPURenderPassEncoder renderPassEncoder, uint32_t slot,
                                          WGPUBuffer buffer, uint64_t offset, uint64_t size) {
    tli_js_set_vertex_buffer(renderPassEncoder, slot, buffer, (double)offset, size_or_rest(size));
}

void wgpuRenderPassEncoderSetIndexBuffer(WGPURenderPassEncoder renderPassEncoder, WGPUBuffer buffer,
                                         WGPUIndexFormat format, uint64_t offset, uint64_t size) {
    tli_js_set_index_buffer(renderPassEncoder, buffer, tli_js_index_format(format), (double)offset,
                            size_or_rest(size));
}

void wgpuRenderPassEncoderDraw(WGPURenderPassEncoder renderPassEncoder, uint32_t vertexCount,
                               uint32_t instanceCount, uint32_t firstVertex, uint32_t firstInstance) {
    tli_js_draw(renderPassEncoder, vertexCount, instanceCount, firstVertex, firstInstance);
}

void wgpuRenderPassEncoderDrawIndexed(WGPURenderPassEncoder renderPassEncoder, uint32_t indexCount,
                                      uint32_t instanceCount, uint32_t firstIndex, int32_t baseVertex,
                                      uint32_t firstInstance) {
    tli_js_draw_indexed(renderPassEncoder, indexCount, instanceCount, firstIndex, baseVertex, firstInstance);
}

void wgpuRenderPassEncoderDrawIndirect(WGPURenderPassEncoder renderPassEncoder, WGPUBuffer indirectBuffer,
                                       uint64_t indirectOffset) {
    push_place(indirectBuffer, indirectOffset);
    tli_js_call(renderPassEncoder, "drawIndirect");
}

void wgpuRenderPassEncoderDrawIndexedIndirect(WGPURenderPassEncoder renderPassEncoder,
                                              WGPUBuffer indirectBuffer, uint64_t indirectOffset) {
    push_place(indirectBuffer, indirectOffset);
    tli_js_call(renderPassEncoder, "drawIndexedIndirect");
}

void wgpuRenderPassEncoderSetViewport(WGPURenderPassEncoder renderPassEncoder, float x, float y, float width,
                                      float height, float minDepth, float maxDepth) {
    const float values[] = {x, y, width, height, minDepth, maxDepth};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) tli_js_number(NULL, values[i]);
    tli_js_call(renderPassEncoder, "setViewport");
}

void wgpuRenderPassEncoderSetScissorRect(WGPURenderPassEncoder renderPassEncoder, uint32_t x, uint32_t y,
                                         uint32_t width, uint32_t height) {
    const uint32_t values[] = {x, y, width, height};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) tli_js_number(NULL, values[i]);
    tli_js_call(renderPassEncoder, "setScissorRect");
}

void wgpuRenderPassEncoderSetBlendConstant(WGPURenderPassEncoder renderPassEncoder, const WGPUColor *color) {
    tli_js_color(NULL, color);
    tli_js_call(renderPassEncoder, "setBlendConstant");
}

void wgpuRenderPassEncoderSetStencilReference(WGPURenderPassEncoder renderPassEncoder, uint32_t reference) {
    tli_js_number(NULL, reference);
    tli_js_call(renderPassEncoder, "setStencilReference");
}

void wgpuRenderPassEncoderEnd(WGPURenderPassEncoder renderPassEncoder) {
    tli_js_call(renderPassEncoder, "end");
}
