#include "imgui/overlay.h"

#include <talus/error.h>
#include <talus/graphics.h>
#include <talus/time.h>

#include <algorithm>
#include <talus/plugins.h>

TL_OPAQUE_TYPE(tli_imgui);

tli_imgui *tli_current_overlay() {
    return ImGui::GetCurrentContext() ? static_cast<tli_imgui *>(ImGui::GetIO().BackendPlatformUserData)
                                      : nullptr;
}

tli_imgui *tli_open_overlay(const char *call) {
    tli_imgui *overlay = tli_current_overlay();
    if (overlay && overlay->is_open) return overlay;
    tl_fail(TL_ERROR_STATE,
            "%s needs tl_imgui_plugin, and a system in a stage from TL_PRE_UPDATE to TL_RENDER", call);
    return nullptr;
}

// Even an empty frame costs microseconds. It goes on until the last widgets are gone, and the keys that it
// took are up.
static bool needs_frame(tli_imgui &overlay, const tl_input *input, const tl_settings *settings) {
    bool is_wanted = overlay.is_always_on || settings->inspect;
    if (!is_wanted && !overlay.busy_frames) return false;
    if (!overlay.busy_frames && overlay.frames > 1) tli_imgui_find_pointer(overlay, input);
    bool has_input =
        !overlay.waiting.empty() || std::count(std::begin(overlay.is_held), std::end(overlay.is_held), true);
    overlay.busy_frames = is_wanted || has_input ? 2 : overlay.busy_frames - 1;
    return true;
}

// ImGui works in points. A held tick runs this stage again.
TL_SYSTEM(tl_imgui_new_frame, write(tli_imgui, overlay), write(tl_input, input), read(tl_window, window),
          read(tl_frame, frame), read(tl_time, time), read(tl_settings, settings)) {
    ImGui::SetCurrentContext(overlay->context);
    if (overlay->frames > time->tick) return;
    overlay->frames = time->tick + 1;
    std::fill(std::begin(overlay->is_pressed), std::end(overlay->is_pressed), false);
    if (!needs_frame(*overlay, input, settings)) return;
    ImGuiIO &io = ImGui::GetIO();
    float scale = tl_window_scale(window);
    io.DisplaySize = {float(tl_frame_width(frame)) / scale, float(tl_frame_height(frame)) / scale};
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = std::max(time->real_delta, 1e-6f);
    tli_imgui_prepare_fonts(*overlay, scale);
    tli_imgui_feed(*overlay, input, scale);
    // A pointer that is grabbed steers the app, wherever it was left.
    if (tl_window_cursor_mode(window) == TL_CURSOR_GRABBED) io.ConfigFlags |= ImGuiConfigFlags_NoMouse;
    else io.ConfigFlags &= ~ImGuiConfigFlags_NoMouse;
    bool was_typing = io.WantTextInput;
    ImGui::NewFrame();
    overlay->is_open = true;
    uint32_t devices = 0;
    if (io.WantCaptureMouse) devices |= TL_INPUT_DEVICE_MOUSE;
    if (io.WantCaptureKeyboard || was_typing) devices |= TL_INPUT_DEVICE_KEYBOARD;
    tl_input_take(input, devices);
}

TL_SYSTEM(tl_imgui_draw, write(tli_imgui, overlay), write(tl_frame, frame), write(tl_gpu, gpu),
          read(tl_app, app)) {
    if (!overlay->is_open) return;
    ImGui::SetCurrentContext(overlay->context);
    if (overlay->open_windows) tl_fail(TL_ERROR_STATE, "a tl_imgui_begin has no tl_imgui_end");
    while (overlay->open_windows) tl_imgui_end();
    ImGui::Render();
    overlay->is_open = false;
    tli_imgui_update_textures(*overlay, *ImGui::GetDrawData());
    if (tl_app_needs_picture(app) && tl_frame_active(frame))
        tli_imgui_render(*overlay, *ImGui::GetDrawData(), frame, gpu);
}

// The assets and the buffers end with the app.
static void drop_overlay(void *resource) {
    auto *overlay = static_cast<tli_imgui *>(resource);
    ImGui::SetCurrentContext(overlay->context);
    ImGui::GetIO().BackendPlatformUserData = nullptr;
    ImGui::DestroyContext(overlay->context);
    delete overlay;
}

void tli_imgui_plugin(tl_app *app, const void *) {
    if (!ImGui::DebugCheckVersionAndDataLayout(IMGUI_VERSION, sizeof(ImGuiIO), sizeof(ImGuiStyle),
                                               sizeof(ImVec2), sizeof(ImVec4), sizeof(ImDrawVert),
                                               sizeof(ImDrawIdx))) {
        tl_fail(TL_ERROR_CONFLICT, "Talus was built with Dear ImGui %s, and this is %s", IMGUI_VERSION,
                ImGui::GetVersion());
        return;
    }
    tl_add_plugin(app, tl_graphics_plugin, nullptr);
    auto *overlay = new tli_imgui;
    overlay->app = app;
    overlay->context = ImGui::CreateContext();
    ImGui::SetCurrentContext(overlay->context);
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendPlatformName = io.BackendRendererName = "Talus";
    io.BackendPlatformUserData = overlay;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    tli_imgui_set_up_input();
    tli_imgui_set_up_textures();
    // It outlives the values whose texts it holds.
    if (!tl_adopt_resource(app, tli_imgui, overlay, .drop = drop_overlay, .drop_last = true)) return;
    tl_add_system(app, TL_ASSET_SYNC, tl_imgui_new_frame, .after = {"tl_gpu_begin"},
                  .before = {"tl_assets_sync"});
    tl_add_system(app, TL_RENDER, tl_imgui_draw, .order = TL_ORDER_LAST);
}

void tl_imgui_plugin(tl_app *app, const tl_imgui_desc *desc) {
    tl_add_plugin(app, tli_imgui_plugin, nullptr);
    tli_imgui *overlay = tl_get_resource(app, tli_imgui);
    if (!overlay) return;
    overlay->is_always_on = true;
    if (!desc || !desc->layout_file) return;
    overlay->layout_file = desc->layout_file;
    ImGui::SetCurrentContext(overlay->context);
    ImGui::GetIO().IniFilename = overlay->layout_file.c_str();
}
TL_PLUGIN(tl_imgui_plugin);
