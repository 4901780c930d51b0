#include "gpu/state.h"

#include <stdio.h>
#include <string.h>

// In the order of tl_buffer_usage's bits.
static const char *const USAGE_NAMES[] = {"VERTEX", "INDEX", "UNIFORM", "STORAGE", "INDIRECT"};

static WGPUBufferUsage raw_usage(uint32_t usage) {
    WGPUBufferUsage raw = WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
    if (usage & TL_BUFFER_VERTEX) raw |= WGPUBufferUsage_Vertex;
    if (usage & TL_BUFFER_INDEX) raw |= WGPUBufferUsage_Index;
    if (usage & TL_BUFFER_UNIFORM) raw |= WGPUBufferUsage_Uniform;
    if (usage & TL_BUFFER_STORAGE) raw |= WGPUBufferUsage_Storage;
    if (usage & TL_BUFFER_INDIRECT) raw |= WGPUBufferUsage_Indirect;
    return raw;
}

tli_buffer *tli_buffer_find(const tl_gpu *gpu, tl_buffer buffer) {
    tli_buffer *found = gpu ? tli_slots_get(&gpu->buffers, buffer.id) : NULL;
    TLI_ASSERT(!found || (found->raw && found->size));
    return found;
}

tli_buffer *tli_buffer_need(tl_gpu *gpu, tl_buffer buffer, uint32_t usage, const char *call) {
    tli_buffer *found = tli_buffer_find(gpu, buffer);
    if (found && !(usage & ~found->usage)) return found;
    if (!tli_gpu_usable(gpu, call)) return NULL;
    if (!found) {
        tli_gpu_fail(gpu, TL_ERROR_STALE, "%s: the buffer %s", call,
                     buffer.id ? "has been freed" : "handle is zero; make one with tl_buffer_new");
        return NULL;
    }
    size_t bit = 0;
    while (!((usage & ~found->usage) >> bit & 1)) bit++;
    tli_gpu_fail(gpu, TL_ERROR_ARGUMENT,
                 "%s: buffer \"%s\" was not made for this; add TL_BUFFER_%s to its usage", call, found->name,
                 USAGE_NAMES[bit]);
    return NULL;
}

static bool check_range(tl_gpu *gpu, const tli_buffer *buffer, size_t offset, size_t size, const char *call) {
    if (offset > buffer->size || size > buffer->size - offset)
        return tli_gpu_fail(gpu, TL_ERROR_ARGUMENT,
                            "%s: %zu bytes at offset %zu do not fit in the %zu of buffer \"%s\"", call, size,
                            offset, buffer->size, buffer->name);
    if (size && (offset % 4 || (size % 4 && offset + size != buffer->size)))
        return tli_gpu_fail(gpu, TL_ERROR_ARGUMENT,
                            "%s: %zu bytes at offset %zu of buffer \"%s\"; both must be multiples of 4", call,
                            size, offset, buffer->name);
    return true;
}

static bool check_desc(tl_gpu *gpu, const tl_buffer_desc *desc, const char *name, size_t size) {
    const char *problem = NULL;
    if (!size) problem = "it would be empty; give it a size or data";
    else if (desc->data.size > size) problem = "its data is larger than its size";
    else if (desc->data.size && !desc->data.data) problem = "its data has a size and a NULL pointer";
    else if (desc->usage >> TLI_COUNT(USAGE_NAMES))
        problem = "its usage has bits that are no tl_buffer_usage";
    if (problem) return tli_gpu_fail(gpu, TL_ERROR_ARGUMENT, "buffer \"%s\": %s", name, problem);

    uint64_t most = gpu->limits.maxBufferSize & (SIZE_MAX - 3);
    if (size > most)
        return tli_gpu_fail(gpu, TL_ERROR_LIMIT,
                            "buffer \"%s\": %zu bytes are more than this GPU's limit of %llu", name, size,
                            (unsigned long long)most);
    return true;
}

// The queue takes whole words only, so a ragged end is padded with zeros.
static void upload(tl_gpu *gpu, const tli_buffer *buffer, size_t offset, tl_bytes data) {
    TLI_ASSERT(offset % 4 == 0 && offset <= buffer->size && data.size <= buffer->size - offset);
    size_t whole = data.size & ~(size_t)3;
    if (whole) wgpuQueueWriteBuffer(gpu->queue, buffer->raw, offset, data.data, whole);
    if (whole == data.size) return;
    unsigned char last[4] = {0};
    memcpy(last, (const unsigned char *)data.data + whole, data.size - whole);
    wgpuQueueWriteBuffer(gpu->queue, buffer->raw, offset + whole, last, sizeof last);
}

static WGPUBuffer make_raw(tl_gpu *gpu, const char *name, uint32_t usage, size_t size) {
    tli_check_begin(gpu);
    WGPUBufferDescriptor desc = {
        .label = TLI_WGPU_TEXT(name), .usage = raw_usage(usage), .size = tli_whole_words(size)};
    WGPUBuffer raw = wgpuDeviceCreateBuffer(gpu->device, &desc);
    tli_check *check = tli_check_end(gpu);
    bool refused = tli_check_poll(check) == TLI_CHECK_FAILED;
    tli_check_free(check);
    if (!refused) return raw;
    wgpuBufferRelease(raw);
    tli_gpu_fail(gpu, TL_ERROR_MEMORY, "buffer \"%s\": there is no memory for its %zu bytes", name, size);
    return NULL;
}

tl_buffer tl_buffer_new(tl_gpu *gpu, const tl_buffer_desc *desc) {
    tl_buffer handle = {0};
    if (!tli_gpu_usable(gpu, "tl_buffer_new")) return handle;
    const tl_buffer_desc given = desc ? *desc : (tl_buffer_desc){0};
    tli_buffer made = {.size = given.size ? given.size : given.data.size, .usage = given.usage};
    tli_name_copy(made.name, sizeof made.name, given.name ? given.name : "unnamed");
    if (!check_desc(gpu, &given, made.name, made.size)) return handle;

    made.raw = make_raw(gpu, made.name, made.usage, made.size);
    if (!made.raw) return handle;
    tli_buffer *buffer = tli_slots_add(&gpu->buffers, &handle.id);
    if (!buffer) {
        wgpuBufferRelease(made.raw);
        tli_gpu_failed(gpu);
        return (tl_buffer){0};
    }
    *buffer = made;
    upload(gpu, buffer, 0, given.data);
    gpu->counts[TL_GPU_UPLOADED_BYTES] += given.data.size;
    return handle;
}

bool tl_buffer_free(tl_gpu *gpu, tl_buffer buffer) {
    tli_buffer *found = tli_buffer_find(gpu, buffer);
    if (!found) return false;
    // Released and never destroyed: work in flight may still hold it.
    wgpuBufferRelease(found->raw);
    tli_gpu_rebind(gpu);
    return tli_slots_remove(&gpu->buffers, buffer.id);
}

void tli_buffers_free(tl_gpu *gpu) {
    for (uint32_t i = 0; i < gpu->buffers.count; i++)
        tl_buffer_free(gpu, (tl_buffer){tli_slots_id_at(&gpu->buffers, i)});
    tli_slots_free(&gpu->buffers);
}

size_t tl_buffer_size(const tl_gpu *gpu, tl_buffer buffer) {
    const tli_buffer *found = tli_buffer_find(gpu, buffer);
    return found ? found->size : 0;
}

bool tl_buffer_write(tl_gpu *gpu, tl_buffer buffer, size_t offset, tl_bytes data) {
    tli_buffer *found = tli_buffer_need(gpu, buffer, 0, __func__);
    if (!found || !check_range(gpu, found, offset, data.size, __func__)) return false;
    if (!data.size) return true;
    if (!data.data)
        return tli_gpu_fail(gpu, TL_ERROR_ARGUMENT, "%s: the data for buffer \"%s\" is NULL", __func__,
                            found->name);
    if (!tli_gpu_before_write(gpu, &found->use, "buffer", found->name, data.size)) return false;
    upload(gpu, found, offset, data);
    return true;
}

bool tl_buffer_clear(tl_gpu *gpu, tl_buffer buffer) {
    tli_buffer *found = tli_buffer_need(gpu, buffer, 0, __func__);
    WGPUCommandEncoder encoder = found ? tli_gpu_encoder(gpu, __func__) : NULL;
    if (!encoder) return false;
    wgpuCommandEncoderClearBuffer(encoder, found->raw, 0, tli_whole_words(found->size));
    return true;
}

bool tl_buffer_copy(tl_gpu *gpu, tl_buffer to, size_t to_offset, tl_buffer from, size_t from_offset,
                    size_t size) {
    tli_buffer *target = tli_buffer_need(gpu, to, 0, __func__);
    tli_buffer *source = target ? tli_buffer_need(gpu, from, 0, __func__) : NULL;
    if (!source || !check_range(gpu, source, from_offset, size, __func__) ||
        !check_range(gpu, target, to_offset, size, __func__))
        return false;
    if (source == target)
        return tli_gpu_fail(gpu, TL_ERROR_ARGUMENT,
                            "%s: buffer \"%s\" cannot be copied to itself; go through another", __func__,
                            source->name);
    WGPUCommandEncoder encoder = tli_gpu_encoder(gpu, __func__);
    if (!encoder) return false;
    if (size)
        wgpuCommandEncoderCopyBufferToBuffer(encoder, source->raw, from_offset, target->raw, to_offset,
                                             tli_whole_words(size));
    return true;
}

static tl_promise read_range(tl_gpu *gpu, tl_buffer buffer, size_t offset, size_t size, const char *call) {
    tli_buffer *found = tli_buffer_need(gpu, buffer, 0, call);
    if (!found || !check_range(gpu, found, offset, size, call)) return tli_gpu_refusal();
    return tli_gpu_read_buffer(gpu, found->raw, size ? offset : 0, size, call);
}

tl_promise tl_buffer_read(tl_gpu *gpu, tl_buffer buffer) {
    return read_range(gpu, buffer, 0, tl_buffer_size(gpu, buffer), __func__);
}

tl_promise tl_buffer_read_range(tl_gpu *gpu, tl_buffer buffer, size_t offset, size_t size) {
    return read_range(gpu, buffer, offset, size, __func__);
}
