// Whole frames of the scene layer at 1920x1080. A still scene would skip its frames altogether, so in a still
// one here the camera pans, and every pixel is drawn again.
// usage: scene [effects | PART OF A CHANGING SCENE'S NAME [DIVISOR OF ITS COUNT]]
#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    raw_gpu *raw = raw_gpu_new(NULL);
    printf("%s\n", raw_gpu_name(raw));
    if (argc < 2) bench_moving_scenes(raw);
    bool is_software = raw_gpu_is_software(raw);
    raw_gpu_free(raw);
    size_t divisor = argc > 2 ? strtoul(argv[2], NULL, 10) : is_software ? 10 : 1;
    bench_changing_scenes(is_software, divisor ? divisor : 1, argc > 1 ? argv[1] : "");
    if (argc < 2 || strcmp(argv[1], "effects") == 0) bench_effects();
    return 0;
}
