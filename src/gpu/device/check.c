#include "gpu/device/device.h"

#include <talus/memory.h>

#include <string.h>

struct tli_check {
    tli_check_state state;
    bool abandoned; // freed while pending, so the callback frees it
    char *message;
};

static void receive_verdict(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message,
                            void *user, void *unused) {
    (void)unused;
    tli_check *check = user;
    if (!check) return;
    bool passed = status == WGPUPopErrorScopeStatus_Success && type == WGPUErrorType_NoError;
    check->state = passed ? TLI_CHECK_PASSED : TLI_CHECK_FAILED;
    if (check->abandoned) {
        tli_check_free(check);
    } else if (!passed) {
        size_t length = tli_wgpu_text_length(message);
        check->message = tl_alloc_zeroed(length + 1, 1);
        if (check->message && length) memcpy(check->message, message.data, length);
    }
}

void tli_check_begin(tl_gpu *gpu) {
    wgpuDevicePushErrorScope(tli_gpu_device(gpu), WGPUErrorFilter_Validation);
}

tli_check *tli_check_end(tl_gpu *gpu) {
    tli_check *check = tl_alloc_zeroed(1, sizeof *check);
    wgpuDevicePopErrorScope(tli_gpu_device(gpu),
                            (WGPUPopErrorScopeCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                            .callback = receive_verdict,
                                                            .userdata1 = check});
    return check;
}

tli_check_state tli_check_poll(const tli_check *check) { return check ? check->state : TLI_CHECK_FAILED; }

const char *tli_check_message(const tli_check *check) {
    if (check && check->message) return check->message;
    return tli_check_poll(check) == TLI_CHECK_FAILED ? "out of memory" : "";
}

void tli_check_free(tli_check *check) {
    if (!check) return;
    if (check->state == TLI_CHECK_PENDING) {
        check->abandoned = true;
        return;
    }
    tl_free(check->message);
    tl_free(check);
}
