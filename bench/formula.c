// The time to lay out a formula and emit it, beside a plain text with as many letters, and as it gets longer.
#include <talus/talus.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

#include "scene/scene.h"

enum { SYMBOLS = 40, ROUNDS = 15, SYMBOLS_A_ROUND = 40000 };

static const char FORMULA[] =
    "x=\\frac{-b\\pm\\sqrt{b^2-4ac}}{2a}+\\sum_{k=1}^n\\left(\\frac{\\alpha_k}{k!}\\right)^2"
    "\\int_0^\\infty e^{-t^2}\\,dt+1";
static const char TEXT[] = "Sphinx of black quartz, judge my vow and be brief";

static void require(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "bench/formula: %s\n", what);
    exit(1);
}

static tl_drawable add_copies(tl_scene *scene, size_t copies) {
    size_t size = sizeof FORMULA - 1;
    char *tex = calloc(copies * size + 1, 1);
    require(tex, "there is no memory");
    for (size_t i = 0; i < copies * size; i++) tex[i] = FORMULA[i % size];
    tl_drawable formula = tl_scene_add(scene, tl_math, .tex = tex);
    free(tex);
    return formula;
}

// Microseconds for a projection, which is all that a kind does when it is edited.
static double time_projection(tl_scene *scene, tl_drawable drawable, size_t symbols, tli_sketch *sketch) {
    size_t repeats = SYMBOLS_A_ROUND / symbols;
    double start = bench_now();
    for (size_t i = 0; i < repeats; i++) require(tli_scene_sketch(scene, drawable, sketch), "it is refused");
    double elapsed = bench_now() - start;
    require(sketch->count >= symbols && sketch->count <= symbols + symbols / SYMBOLS, "it has other symbols");
    return elapsed * 1e6 / (double)repeats;
}

int main(void) {
    tl_app *app = tl_app_new(&(tl_app_desc){.headless = true, .width = 64, .height = 64});
    tl_add_plugin(app, tl_scene_plugin, NULL);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    require(scene, "there is no scene");
    const tl_drawable drawables[] = {tl_scene_add(scene, tl_text, .text = TEXT), add_copies(scene, 1),
                                     add_copies(scene, 10), add_copies(scene, 100)};
    const size_t symbols[] = {SYMBOLS, SYMBOLS, 10 * SYMBOLS, 100 * SYMBOLS};
    double times[TLI_COUNT(drawables)][ROUNDS], each[TLI_COUNT(drawables)];
    tli_sketch sketches[TLI_COUNT(drawables)] = {0};
    for (size_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < TLI_COUNT(drawables); i++)
            times[i][round] = time_projection(scene, drawables[i], symbols[i], &sketches[i]);
    for (size_t i = 0; i < TLI_COUNT(drawables); i++) {
        each[i] = bench_median(times[i], ROUNDS) / (double)symbols[i];
        tli_sketch_release(&sketches[i]);
    }
    bench_row("a formula of 40 symbols / a plain text of 40 letters", each[1] * SYMBOLS, each[0] * SYMBOLS,
              "us", BENCH_WITHIN, 5);
    bench_row("a symbol of 400 / one of 40", each[2], each[1], "us", BENCH_WITHIN, 1.5);
    bench_row("a symbol of 4,000 / one of 40", each[3], each[1], "us", BENCH_WITHIN, 1.5);
    tl_app_free(app);
    return 0;
}
