// Animations of gradients and of the light.
#include "scene/effects/props.h"
#include "scene/timeline/call.h"

static double gradient_to(const char *name, tl_scene *scene, tl_drawable drawable, int use,
                          const tl_gradient *gradient, tl_when when) {
    tli_call call = tli_call_begin_on(name, scene, drawable, when);
    size_t step = call.is_valid ? tli_add_gradient_step(name, scene, drawable, use, gradient) : 0;
    call.is_valid = step != 0;
    tli_call_add(&call, (tli_property){drawable, TLI_GRADIENT, (size_t)use},
                 tli_call_lasting(&call, TLI_STEP, (tli_value){{(double)step}}));
    return tli_call_finish(&call);
}

double tl_gradient_to(tl_scene *scene, tl_drawable drawable, const tl_gradient *gradient, tl_when when) {
    return gradient_to(__func__, scene, drawable, TLI_FOR_FILL, gradient, when);
}

double tl_stroke_gradient_to(tl_scene *scene, tl_drawable drawable, const tl_gradient *gradient,
                             tl_when when) {
    return gradient_to(__func__, scene, drawable, TLI_FOR_STROKE, gradient, when);
}

double tl_light_to(tl_scene *scene, const tl_light *light, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    if (!call.is_valid) return tli_call_finish(&call);
    // The scene checks the light and fills in its defaults.
    tli_light present = scene->light;
    call.is_valid = tl_set_light(scene, light);
    for (tli_property_type type = TLI_LIGHT_DIRECTION; type <= TLI_LIGHT_AMBIENT; type++) {
        tli_property property = tli_prop((tl_drawable){0}, type);
        tli_call_add(&call, property, tli_call_lasting(&call, TLI_TO, tli_property_read(scene, property)));
    }
    tli_scene_set_light(scene, present);
    return tli_call_finish(&call);
}
