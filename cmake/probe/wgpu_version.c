// Prints the version of the wgpu-native that it is linked with, whatever headers that came with.
#include <stdint.h>
#include <stdio.h>

uint32_t wgpuGetVersion(void);

int main(void) {
    uint32_t version = wgpuGetVersion();
    printf("version %u.%u.%u\n", version >> 24, version >> 16 & 0xFF, version >> 8 & 0xFF);
    return 0;
}
