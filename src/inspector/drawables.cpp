// The scene's drawables, chosen from a list or by a click in the picture.
#include "inspector/inspector.h"

#include <talus/camera.h>
#include <talus/effects.h>
#include <talus/error.h>
#include <talus/imgui.h>
#include <talus/pick.h>
#include <talus/window.h>

#include <cmath>
#include <cstring>

namespace {

constexpr int STEPS_A_TICK = 20000;

struct Props {
    tl_vec3 position;
    float angle;
    tl_vec3 scale;
    float opacity;
    int32_t layer;
    bool visible;
};
const tl_field *const PROPS = TL_FIELD_TABLE(Props, position, angle, scale, opacity, layer, visible);

const char *kind_name(const tl_scene *scene, tl_drawable drawable) {
    const tl_kind *kind = tl_get_kind(scene, drawable);
    return kind ? kind->name : tl_scene_has(scene, drawable) ? "group" : "(removed)";
}

std::string label_of(const tl_scene *scene, tl_drawable drawable) {
    return std::string(kind_name(scene, drawable)) + " #" + std::to_string(uint32_t(drawable.id));
}

void walk_on(tli_row_list &listing, const tl_scene *scene) {
    for (int left = STEPS_A_TICK; left > 0; left--) {
        tl_drawable next = tl_scene_next(scene, {listing.root});
        if (!next.id) return tli_rows_finish(listing);
        listing.root = next.id;
        if (tli_rows_match(listing, kind_name(scene, next))) tli_rows_add(listing, {next.id, 0});
    }
}

void edit_props(tl_scene *scene, tl_drawable drawable) {
    tl_quat rotation = tl_get_rotation(scene, drawable);
    const Props before = {tl_get_position(scene, drawable), 2 * std::atan2(rotation.z, rotation.w),
                          tl_get_scale(scene, drawable),    tl_get_opacity(scene, drawable),
                          tl_get_layer(scene, drawable),    tl_get_visible(scene, drawable)};
    Props props = before;
    if (!tl_imgui_edit_raw(PROPS, &props)) return;
    tl_set_position(scene, drawable, props.position);
    if (props.angle != before.angle) tl_set_angle(scene, drawable, props.angle);
    tl_set_scale(scene, drawable, props.scale);
    tl_set_opacity(scene, drawable, props.opacity);
    tl_set_layer(scene, drawable, props.layer);
    tl_set_visible(scene, drawable, props.visible);
}

// Measuring runs the kind, so a state that it refuses never reaches the scene.
void edit_state(tl_scene *scene, tl_drawable drawable, const tl_kind *kind) {
    std::vector<max_align_t> state(kind->size / sizeof(max_align_t) + 1);
    memcpy(state.data(), tl_scene_get_raw(scene, drawable, kind), kind->size);
    if (!tl_imgui_edit_raw(kind->fields, state.data())) return;
    tl_measure_raw(scene, kind, state.data());
    if (tl_last_error().code == TL_OK) tl_scene_edit_raw(scene, drawable, kind, 0, state.data(), kind->size);
}

// What is pinned lies in the frame's own space, where the camera cannot place its box.
void outline(tl_scene *scene, tl_drawable drawable, float scale) {
    if (tl_is_pinned(scene, drawable)) return;
    tl_bounds box = tl_get_bounds(scene, drawable);
    auto corner = [&](int bits) {
        tl_vec2 pixel =
            tl_scene_to_pixel(scene, {bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                                      bits & 4 ? box.max.z : box.min.z});
        return ImVec2(pixel.x / scale, pixel.y / scale);
    };
    for (int bits = 0; bits < 8; bits++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(bits & axis))
                ImGui::GetBackgroundDrawList()->AddLine(corner(bits), corner(bits | axis),
                                                        IM_COL32(250, 217, 75, 255));
}

} // namespace

void tli_show_drawables(tli_inspector &inspector) {
    tl_scene *scene = tl_get_resource(inspector.app, tl_scene);
    if (!scene) return ImGui::TextDisabled("This app has no scene.");
    const tl_input *input = tl_get_resource(inspector.app, tl_input);
    tl_drawable &chosen = inspector.drawable;
    if (tl_input_pressed(input, TL_MOUSE_LEFT))
        chosen = tl_pick(scene, tl_input_cursor(input), TL_DESC(tl_pick_desc, .slop = 3, .whole = true));

    ImGui::Text("%llu drawables; click one in the picture",
                static_cast<unsigned long long>(tl_scene_count(scene, TL_SCENE_DRAWABLES)));
    tli_rows_edit_search(inspector.drawables, "search for a kind");
    walk_on(inspector.drawables, scene);
    tli_show_rows(inspector.drawables, [&](tli_row_list::Row row) {
        if (ImGui::Selectable(label_of(scene, {row.id}).c_str(), row.id == chosen.id)) chosen = {row.id};
    });
    if (!tl_scene_has(scene, chosen)) return;

    tli_begin_details(chosen.id);
    ImGui::TextUnformatted(label_of(scene, chosen).c_str());
    tl_drawable parent = tl_get_parent(scene, chosen);
    if (parent.id) ImGui::SameLine();
    if (parent.id && ImGui::SmallButton(("in " + label_of(scene, parent)).c_str())) chosen = parent;
    edit_props(scene, chosen);
    ImGui::Separator();
    if (const tl_kind *kind = tl_get_kind(scene, chosen)) edit_state(scene, chosen, kind);
    tli_end_details();
    outline(scene, chosen, tl_window_scale(tl_get_resource(inspector.app, tl_window)));
}
