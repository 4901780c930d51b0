// The backdrop: a gradient, stars at several depths, and a planet.
#include "view.h"

enum { STARS = 140, HALO_RINGS = 8 };

static const float SKY_X = 4 * FIELD_X;

typedef struct {
    float speed;
} Star;
TL_PRIVATE_TYPE(Star);
TL_QUERY(Stars, read(Star, star), read(Shown, shown));

static void add_gradient(tl_scene *scene) {
    const tl_color top = tl_rgb(0x070618), bottom = tl_rgb(0x2B1650);
    const tl_scene_vertex corners[] = {{{-SKY_X, -FIELD_Y, 0}, .color = bottom},
                                       {{SKY_X, -FIELD_Y, 0}, .color = bottom},
                                       {{-SKY_X, FIELD_Y, 0}, .color = top},
                                       {{SKY_X, FIELD_Y, 0}, .color = top}};
    const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    place(scene, tl_scene_add(scene, tl_triangles, TL_SLICE(corners), .indices = TL_SLICE(indices)), 0, 0,
          SKY_LAYER);
}

static void add_planet(tl_scene *scene) {
    const float radius = 14, y = -radius - FIELD_Y + 1.1f;
    for (int i = HALO_RINGS; i > 0; i--) {
        const tl_stroke halo = {tl_rgba(0x58A6FF, 0.06f), .width = 0.02f * (float)(i * i)};
        place(scene, tl_scene_add(scene, tl_circle, radius, .stroke = halo), 0, y, SKY_LAYER);
    }
    const tl_stroke rim = {tl_rgb(0x8FD3FF), .width = 0.025f};
    place(scene, tl_scene_add(scene, tl_circle, radius, tl_rgb(0x101A3C), rim), 0, y, SKY_LAYER);
}

TL_DEFINE_SYSTEM(make_sky, write(tl_scene, scene), commands(cmd)) {
    add_gradient(scene);
    uint32_t seed = 1;
    for (int i = 0; i < STARS; i++) {
        float depth = random_between(&seed, 1, 5);
        float x = random_between(&seed, -1.4f * FIELD_X, 1.4f * FIELD_X),
              y = random_between(&seed, -FIELD_Y, FIELD_Y);
        tl_drawable star = tl_scene_add(scene, tl_circle, 0.008f + 0.025f / depth,
                                        .fill = tl_rgba(0xDDE6FF, 0.3f + 0.7f / depth));
        tl_spawn(cmd, TL_VALUE(Star, 1.2f / depth),
                 TL_VALUE(Shown, scene, place(scene, star, x, y, SKY_LAYER)));
    }
    add_planet(scene);

    // In a tall window, these hide what is above and below the field.
    const tl_rect border = {2 * SKY_X, 100, .fill = tl_rgb(0x000000)};
    place(scene, tl_scene_add_of(scene, tl_rect, &border), 0, FIELD_Y + border.height / 2, BORDER_LAYER);
    place(scene, tl_scene_add_of(scene, tl_rect, &border), 0, -FIELD_Y - border.height / 2, BORDER_LAYER);
}

TL_DEFINE_SYSTEM(scroll_stars, read(tl_time, time), write(tl_scene, scene), each(Stars, s)) {
    tl_vec3 at = tl_get_position(scene, s.shown->drawable);
    at.y -= s.star->speed * time->delta;
    if (at.y < -FIELD_Y) at.y += 2 * FIELD_Y;
    tl_set_position(scene, s.shown->drawable, at);
}
