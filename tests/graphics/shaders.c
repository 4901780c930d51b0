#include "graphics/shaders.h"

static void copy_bindings(tl_binding *to, const tl_binding *from) {
    while (from && from->name) *to++ = *from++;
}

tl_material_instance instance_of(gpu_app *t, tl_material material, const tl_binding *bindings) {
    tl_material_instance_desc desc = {.material = material};
    copy_bindings(desc.bindings, bindings);
    tl_material_instance instance = tl_material_instance_add(t->assets, NULL, &desc);
    gpu_app_tick(t);
    return instance;
}

tl_material_instance look_of(gpu_app *t, const tl_material_desc *desc, const tl_binding *bindings) {
    return instance_of(t, tl_material_add(t->assets, NULL, desc), bindings);
}

tl_compute_instance job_of(gpu_app *t, const tl_compute_desc *desc, const tl_binding *bindings) {
    tl_compute_instance_desc job = {.compute = tl_compute_add(t->assets, NULL, desc)};
    copy_bindings(job.bindings, bindings);
    tl_compute_instance instance = tl_compute_instance_add(t->assets, NULL, &job);
    gpu_app_tick(t);
    return instance;
}

tl_pass *begin_raw(gpu_app *t) { return tl_pass_begin(t->frame, &(tl_pass_desc){.colors[0].raw = true}); }

uint32_t end_and_read(gpu_app *t, tl_pass *pass) {
    assert_true(tl_pass_end(pass));
    return test_pixel(gpu_app_pixels(t), 0, 0);
}

uint32_t paint(gpu_app *t, tl_material_instance look) {
    tl_pass *pass = begin_raw(t);
    tl_pass_use(pass, look);
    tl_pass_draw(pass, 3, 1);
    return end_and_read(t, pass);
}

tl_buffer numbers_new(gpu_app *t, size_t count) {
    return tl_buffer_new(
        t->gpu, &(tl_buffer_desc){.usage = TL_BUFFER_STORAGE | TL_BUFFER_INDIRECT, .size = 4 * count});
}

uint32_t number_at(gpu_app *t, tl_buffer buffer, size_t index) {
    return ((const uint32_t *)gpu_app_await(t, tl_buffer_read(t->gpu, buffer)).data)[index];
}

tl_texture texel_of(gpu_app *t, uint32_t rgba) {
    const uint8_t texel[] = {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8),
                             (uint8_t)rgba};
    return tl_texture_add(
        t->assets, NULL,
        &(tl_texture_desc){.data = TL_BYTES(texel), .width = 1, .height = 1, .linear = true});
}
