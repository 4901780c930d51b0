// A scene, a kind, an asset type and a timeline, from C++.
#include "check.h"

#include <talus/talus.h>

#include <cmath>
#include <string>

struct Ring {
    float radius;
};
TL_DRAWABLE_WITH(Ring, ring, out, TL_FIELDS(Ring, zero_is(radius, 1))) {
    tl_emit(out, TL_XY(0, 0), tl_circle, .radius = ring->radius, .stroke = {.color = TL_BLUE});
}

static bool double_it(tl_upload *, const int *source, long *value) { return (*value = 2L * *source) != 0; }
TL_ASSET(Doubled, int, long, .upload = double_it);

static tl_drawable disc, label, ring;

static void build(tl_scene *scene, void *) {
    const float values[] = {1, 2, 3};
    disc = tl_scene_add(scene, tl_circle, .radius = 1, .fill = TL_RED);
    label = tl_scene_add(scene, tl_text, .text = "before");
    const Ring state = {2};
    ring = tl_scene_add_of(scene, Ring, &state);
    tl_scene_edit(scene, label, tl_text, text, std::string("after").c_str());
    tl_scene_edit(scene, label, tl_text, anchor, {-1, 0});
    tl_scene_edit(scene, disc, tl_circle, stroke.width, 0.1f);
    tl_place(scene, label, .beside = disc, .side = TL_SIDE_BELOW);
    tl_arrange(scene, tl_group(scene, tl_scene_add(scene, tl_bar_chart, .values = TL_SLICE(values)), ring),
               .columns = 1);
    tl_slider_link(scene, tl_scene_add(scene, tl_slider, .value = 3, .from = 1, .to = 3), ring, Ring, radius);
    double t = tl_move_to(scene, disc, TL_XY(2, 0), TL_AT(0, .duration = 0.5));
    t = tl_tween(scene, disc, tl_circle, radius, 2, TL_AT(t));
    tl_tween(scene, disc, tl_circle, fill, TL_WHITE, TL_AT(t));
    CHECK(tl_measure(scene, tl_circle, .radius = 3, .fill = TL_RED).ink.max.x > 2.9f);
}

int main() {
    tl_app *app =
        tl_app_new(TL_DESC(tl_app_desc, .headless = true, .frames = 4, .width = 32, .height = 18, .fps = 1));
    tl_add_plugin(app, tl_lesson_plugin, TL_DESC(tl_lesson_desc, .build = build));
    tl_add_plugin(app, tl_tie_plugin, nullptr);
    tl_scene *scene = tl_get_resource(app, tl_scene);
    tl_assets *assets = tl_get_resource(app, tl_assets);
    const int source = 21;
    Doubled doubled = tl_asset_add(assets, Doubled, "answer", &source);
    tl_drawable tied = tl_scene_add(scene, tl_rect, .width = 1, .height = 1);
    tl_spawn(app, TL_VALUE(tl_transform, .position = {3, 0, 0}), TL_TIE(scene, tied));
    while (tl_app_tick(app)) continue;

    const tl_circle *circle = tl_scene_get(scene, disc, tl_circle);
    CHECK(circle->radius == 2 && circle->stroke.width == 0.1f && std::fabs(circle->fill.g - 1) < 1e-3f);
    CHECK(tl_get_position(scene, disc).x == 2 && tl_get_position(scene, tied).x == 3);
    CHECK(std::string(tl_scene_get(scene, label, tl_text)->text) == "after" &&
          tl_scene_get(scene, ring, Ring)->radius == 3);
    CHECK(*tl_asset_value(assets, Doubled, doubled) == 42 &&
          tl_asset_find(assets, Doubled, "answer").asset.id == doubled.asset.id);
    return tl_app_free(app);
}
