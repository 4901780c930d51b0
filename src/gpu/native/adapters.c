#include "gpu/adapters.h"

#include "base/text.h"
#include "gpu/device/device.h"
#include "gpu/platform.h"

#include <talus/log.h>
#include <talus/memory.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <wgpu.h>

typedef struct {
    WGPUAdapter *items;
    size_t count;
} adapter_list;

typedef struct {
    char name[TLI_GPU_NAME_SIZE];
    char line[TLI_GPU_NAME_SIZE + 32]; // "NVIDIA GeForce RTX 3060 (discrete, Vulkan)"
    bool software;
} description;

// Empty, with an error, without memory.
static adapter_list list_adapters(WGPUInstance instance) {
    size_t count = wgpuInstanceEnumerateAdapters(instance, NULL, NULL);
    WGPUAdapter *items = count ? tl_alloc_zeroed(count, sizeof(WGPUAdapter)) : NULL;
    if (!items) return (adapter_list){0};
    return (adapter_list){items, wgpuInstanceEnumerateAdapters(instance, NULL, items)};
}

static void free_list(adapter_list list) {
    for (size_t i = 0; i < list.count; i++) wgpuAdapterRelease(list.items[i]);
    tl_free(list.items);
}

static bool fail_for_none(void) {
    return tl_fail(TL_ERROR_UNSUPPORTED, "%s", tli_platform_no_adapter((WGPUStringView){0}));
}

static const char *kind_name(WGPUAdapterType type) {
    switch (type) {
    case WGPUAdapterType_DiscreteGPU: return "discrete";
    case WGPUAdapterType_IntegratedGPU: return "integrated";
    case WGPUAdapterType_CPU: return "software";
    default: return "other";
    }
}

static const char *backend_name(WGPUBackendType type) {
    switch (type) {
    case WGPUBackendType_Vulkan: return "Vulkan";
    case WGPUBackendType_Metal: return "Metal";
    case WGPUBackendType_D3D12: return "Direct3D 12";
    default: return "other";
    }
}

static description describe(WGPUAdapter adapter) {
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(adapter, &info);
    description made = {.software = info.adapterType == WGPUAdapterType_CPU};
    tli_wgpu_text_copy(made.name, sizeof made.name, info.device);
    (void)snprintf(made.line, sizeof made.line, "%s (%s, %s)", made.name, kind_name(info.adapterType),
                   backend_name(info.backendType));
    wgpuAdapterInfoFreeMembers(info);
    return made;
}

bool tli_adapters_print(void) {
    WGPUInstance instance = tli_platform_instance();
    if (!instance) return false;
    adapter_list list = list_adapters(instance);
    for (size_t i = 0; i < list.count; i++) printf("%zu: %s\n", i + 1, describe(list.items[i]).line);
    free_list(list);
    wgpuInstanceRelease(instance);
    return list.count > 0 || fail_for_none();
}

static bool contains_in_any_case(const char *text, const char *part) {
    for (; *text; text++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i])) i++;
        if (!part[i]) return true;
    }
    return false;
}

// One or two digits are a place in the list. More are a model, as in "3060".
static bool matches(const char *which, size_t number, WGPUAdapter adapter) {
    size_t digits = strspn(which, "0123456789");
    if (digits <= 2 && !which[digits]) return strtoul(which, NULL, 10) == number;
    return contains_in_any_case(describe(adapter).line, which);
}

static bool fail_unknown(const char *which, adapter_list list) {
    tli_text all = {0};
    for (size_t i = 0; i < list.count; i++)
        tli_text_add(&all, "%s%zu: %s", i ? "; " : "", i + 1, describe(list.items[i]).line);
    return tl_fail(
        TL_ERROR_USAGE,
        "no GPU is \"%.64s\"; give --gpu or TALUS_GPU the number or part of the name of one of these: %s",
        which, all.chars);
}

bool tli_adapter_choose(WGPUInstance instance, const char *which, WGPUAdapter *chosen) {
    adapter_list list = list_adapters(instance);
    *chosen = NULL;
    for (size_t i = 0; i < list.count && !*chosen; i++)
        if (matches(which, i + 1, list.items[i])) *chosen = list.items[i];

    if (*chosen) wgpuAdapterAddRef(*chosen);
    else if (list.count) fail_unknown(which, list);
    else fail_for_none();
    free_list(list);
    return *chosen != NULL;
}

void tli_adapters_mention(WGPUInstance instance, const char *taken) {
    adapter_list list = list_adapters(instance);
    bool has_other = false;
    for (size_t i = 0; i < list.count && !has_other; i++) {
        description other = describe(list.items[i]);
        has_other = !other.software && strcmp(other.name, taken) != 0;
    }
    free_list(list);
    if (has_other)
        tl_log(TL_LOG_INFO,
               "the GPU is %s; if it cannot show the window, choose another with --gpu or TALUS_GPU "
               "(\"list\" shows them)",
               taken);
}
