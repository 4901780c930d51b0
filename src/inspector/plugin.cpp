// The inspector's window, and its controls for time and saves.
#include "inspector/inspector.h"

#include "imgui/overlay.h"

#include <talus/error.h>
#include <talus/imgui.h>
#include <talus/save.h>
#include <talus/time.h>

#include <algorithm>
#include <talus/plugins.h>

TL_OPAQUE_TYPE(tli_inspector);

namespace {

constexpr float WIDTH = 440; // points

// A step runs the next tick, and then pauses again.
void show_time_controls(tli_inspector &inspector) {
    const tl_time *time = tl_get_resource(inspector.app, tl_time);
    bool is_paused = time->paused || inspector.is_stepping;
    if (inspector.is_stepping) tl_app_set_paused(inspector.app, true);
    if (ImGui::Button(is_paused ? "Play###pause" : "Pause###pause", {50, 0}))
        tl_app_set_paused(inspector.app, !is_paused);
    ImGui::SameLine();
    inspector.is_stepping = ImGui::Button("Step", {50, 0});
    if (inspector.is_stepping) tl_app_set_paused(inspector.app, false);
    ImGui::SameLine();
    auto scale = float(time->scale);
    ImGui::SetNextItemWidth(120);
    if (ImGui::SliderFloat("##speed", &scale, 0.01f, 4, "speed %.2f", ImGuiSliderFlags_Logarithmic))
        tl_app_set_time_scale(inspector.app, scale);
    ImGui::SameLine();
    ImGui::Text("%.2f s, %.0f fps", time->elapsed, double(time->fps));
}

void save(tl_world *world, const char *path) {
    tl_save_desc desc = {.skip_unsaveable = true};
    size_t count = 0;
    for (tl_type *type :
         tli_list_all<tl_type *>([&](auto... room) { return tl_world_list_resources(world, room...); })) {
        if (!type->fields || type->transient || tli_is_built_in(type)) continue;
        if (count == TL_MAX_SAVED_RESOURCES)
            return void(tl_fail(TL_ERROR_LIMIT, "a save holds at most %d resources", TL_MAX_SAVED_RESOURCES));
        desc.resources[count++] = type;
    }
    tl_world_save(world, path, &desc);
}

void show_file_controls(tli_inspector &inspector) {
    tl_world *world = tl_app_world(inspector.app);
    if (ImGui::Button("Save", {50, 0})) save(world, inspector.file.c_str());
    ImGui::SameLine();
    if (ImGui::Button("Load", {50, 0}))
        tl_world_load(world, inspector.file.c_str(), TL_DESC(tl_load_desc, .replace = true));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    tli_edit_text("##file", inspector.file);
}

void show_tabs(tli_inspector &inspector) {
    static const struct {
        const char *name;
        void (*show)(tli_inspector &);
    } TABS[] = {{"Entities", tli_show_entities}, {"Resources", tli_show_resources},
                {"Systems", tli_show_systems},   {"Memory", tli_show_memory},
                {"Assets", tli_show_assets},     {"Scene", tli_show_drawables}};
    if (!ImGui::BeginTabBar("tabs")) return;
    for (const auto &tab : TABS) {
        if (!ImGui::BeginTabItem(tab.name)) continue;
        tab.show(inspector);
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

// It lies over the foot of the window, so that nothing moves under the pointer.
void show_error(tli_inspector &inspector, ImVec2 corner, float width) {
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleColor(ImGuiCol_PopupBg, IM_COL32(96, 0, 0, 255));
    ImGui::Begin("Inspector's error", nullptr,
                 ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoSavedSettings);
    ImGui::TextWrapped("%s", inspector.error.c_str());
    ImGui::End();
    ImGui::PopStyleColor();
}

// At the right edge, at first and whenever the frame changes its size.
void dock(ImVec2 display) {
    ImGui::SetNextWindowPos({std::max(display.x - WIDTH, 0.0f), 0});
    ImGui::SetNextWindowSize({std::min(display.x, WIDTH), display.y});
}

// Whatever fails meanwhile was asked for here, and is shown until the next click.
void show_window(tli_inspector &inspector, bool *is_open) {
    ImVec2 display = ImGui::GetIO().DisplaySize;
    if (display.x != inspector.display.x || display.y != inspector.display.y) dock(display);
    inspector.display = display;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) inspector.error.clear();
    tl_clear_error();
    if (ImGui::Begin("Inspector", is_open)) {
        show_time_controls(inspector);
        show_file_controls(inspector);
        show_tabs(inspector);
    }
    ImVec2 place = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    ImGui::End();
    if (tl_last_error().code != TL_OK) inspector.error = tl_last_error().message;
    if (!inspector.error.empty()) show_error(inspector, {place.x, place.y + size.y}, size.x);
}

} // namespace

TL_SYSTEM(tl_inspector, write(tli_inspector, inspector), write(tl_app, app), write(tl_settings, settings),
          read(tl_input, input)) {
    // A function key types nothing, so it counts while a text is being edited too.
    tl_key key = inspector->key;
    if (tl_input_pressed(input, key) ||
        (key >= TL_KEY_F1 && key <= TL_KEY_F12 && tli_current_overlay()->is_pressed[key]))
        settings->inspect = !settings->inspect;
    if (inspector->is_stepping && !settings->inspect) inspector->is_stepping = !tl_app_set_paused(app, true);
    if (settings->inspect != inspector->is_shown) {
        tl_app_set_timed(app, inspector->is_shown = settings->inspect);
        inspector->systems.clear();
    }
    if (!inspector->is_shown || !tli_current_overlay()->is_open) return; // ImGui wakes on the next tick
    tli_sample_systems(*inspector);
    show_window(*inspector, &settings->inspect);
}

void tl_inspector_plugin(tl_app *app, const tl_inspector_desc *desc) {
    tl_add_plugin(app, tli_imgui_plugin, nullptr);
    auto *inspector = new tli_inspector;
    inspector->app = app;
    if (desc && desc->key) inspector->key = desc->key;
    if (!tl_adopt_resource(
            app, tli_inspector, inspector,
            .drop = [](void *resource) { delete static_cast<tli_inspector *>(resource); }))
        return;
    tl_get_resource(app, tl_settings)->can_inspect = true;
    tl_add_system(app, TL_POST_UPDATE, tl_inspector, .order = TL_ORDER_LAST);
}
TL_PLUGIN(tl_inspector_plugin);
