// Keeps work in call order, and sees that none that the device found invalid is submitted.
#include "gpu/platform.h"
#include "gpu/state.h"

// wgpu makes up to three of the driver's command buffers for each dispatch or pass. Metal has 4,096 of them,
// and an encoder that wants one more waits for ever (gfx-rs/wgpu#3084).
enum { MAX_ENCODER_USES = 256 };

void tli_gpu_enter_pass(tl_gpu *gpu, const char *name) {
    TLI_ASSERT(name && !gpu->open_pass && gpu->encoder);
    gpu->open_pass = name;
    gpu->pass_number++;
}

void tli_gpu_leave_pass(tl_gpu *gpu) {
    TLI_ASSERT(gpu->open_pass && gpu->encoder);
    gpu->open_pass = NULL;
}

void tli_gpu_rebind(tl_gpu *gpu) { gpu->must_rebind = true; }

void tli_gpu_mark(const tl_gpu *gpu, tli_use *use) {
    if (gpu->open_pass) use->pass = gpu->pass_number;
}

bool tli_gpu_before_write(tl_gpu *gpu, const tli_use *use, const char *what, const char *name, size_t size) {
    TLI_ASSERT(use->pass <= gpu->pass_number);
    if (gpu->open_pass && use->pass == gpu->pass_number)
        return tli_gpu_fail(
            gpu, TL_ERROR_STATE,
            "pass \"%s\": %s \"%s\" was written after this pass used it; write it before the draw or after "
            "tl_pass_end, or use tl_pass_set_draw_data",
            gpu->open_pass, what, name);
    tli_gpu_flush(gpu);
    gpu->counts[TL_GPU_UPLOADED_BYTES] += size;
    return true;
}

bool tli_gpu_between_passes(tl_gpu *gpu, const char *call) {
    if (!gpu->open_pass) return true;
    return tli_gpu_fail(gpu, TL_ERROR_STATE,
                        "pass \"%s\": %s cannot run while this pass is open; call tl_pass_end first",
                        gpu->open_pass, call);
}

WGPUCommandEncoder tli_gpu_encoder(tl_gpu *gpu, const char *call) {
    if (!tli_gpu_usable(gpu, call) || !tli_gpu_between_passes(gpu, call)) return NULL;
    if (gpu->encoder_uses == MAX_ENCODER_USES) tli_gpu_flush(gpu);
    if (!gpu->encoder) gpu->encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    gpu->encoder_uses++;
    TLI_ASSERT(gpu->encoder_uses <= MAX_ENCODER_USES);
    return gpu->encoder;
}

static void receive_verdict(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message,
                            void *gpu, void *unused) {
    (void)unused;
    if (status == WGPUPopErrorScopeStatus_Success && type != WGPUErrorType_NoError)
        tli_gpu_note(gpu, "the GPU refused the commands", message);
}

bool tli_gpu_flush(tl_gpu *gpu) {
    TLI_ASSERT(!gpu->encoder == !gpu->encoder_uses);
    if (!gpu->encoder || gpu->open_pass) return true;
    tli_gpu_report(gpu);

    // Submitting invalid commands aborts wgpu-native, whose verdict is in by the time the pop returns. A
    // browser's comes later, and there the submission is harmless.
    wgpuDevicePushErrorScope(gpu->device, WGPUErrorFilter_Validation);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(gpu->encoder, NULL);
    wgpuDevicePopErrorScope(gpu->device,
                            (WGPUPopErrorScopeCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                            .callback = receive_verdict,
                                                            .userdata1 = gpu});
    bool valid = tli_gpu_report(gpu);
    if (valid) {
        uint64_t ticket = tli_platform_submit(gpu->device, gpu->queue, commands);
        TLI_ASSERT(ticket >= gpu->ticket);
        gpu->ticket = ticket;
        gpu->submitted_bytes = gpu->counts[TL_GPU_UPLOADED_BYTES];
    }
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(gpu->encoder);
    gpu->encoder = NULL;
    gpu->encoder_uses = 0;
    return valid;
}

// Queue writes wait for a submission, and hold their staging memory until one comes.
static void flush_all(tl_gpu *gpu) {
    TLI_ASSERT(!gpu->open_pass);
    if (gpu->counts[TL_GPU_UPLOADED_BYTES] != gpu->submitted_bytes)
        tli_gpu_encoder(gpu, "the end of the tick");
    tli_gpu_flush(gpu);
}

void tli_gpu_begin_tick(tl_gpu *gpu) {
    flush_all(gpu);
    if (gpu->lost) return;
    uint64_t *ring = gpu->tick_tickets;
    ring[gpu->ticks++ % TLI_TICKS_IN_FLIGHT] = gpu->ticket;
    uint64_t due = ring[gpu->ticks % TLI_TICKS_IN_FLIGHT];
    if (due) tli_platform_wait(gpu->device, due);
}

void tli_gpu_collect(tl_gpu *gpu) {
    if (gpu->readbacks && !gpu->lost) {
        if (gpu->headless) tli_platform_wait(gpu->device, gpu->ticket);
        else tli_platform_poll(gpu->device);
        tli_readbacks_settle(gpu);
    }
    tli_gpu_report(gpu);
}

void tli_gpu_end_tick(tl_gpu *gpu) {
    flush_all(gpu);
    tli_surface_present(gpu);
    TLI_ASSERT(!gpu->encoder && !gpu->surface.acquired);
    tli_gpu_report(gpu);
}
