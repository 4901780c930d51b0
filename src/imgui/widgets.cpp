// The everyday widgets, for C. Each refuses what ImGui would abort on.
#include "imgui/overlay.h"

#include <talus/error.h>

#include <cmath>
#include <cstdarg>
#include <cstring>

static bool can_make(const char *call, const char *label, const void *value) {
    return tli_open_overlay(call) &&
           ((label && *label && value) ||
            tl_fail(TL_ERROR_ARGUMENT, "%s: its label is empty, or a pointer is NULL", call));
}

// A bad title still makes a window, so that its tl_imgui_end is right.
bool tl_imgui_begin(const char *title, bool *open) {
    tli_imgui *overlay = tli_open_overlay(__func__);
    if (!overlay) return false;
    overlay->open_windows++;
    return ImGui::Begin(can_make(__func__, title, title) ? title : "Untitled", open);
}

void tl_imgui_end(void) {
    tli_imgui *overlay = tli_open_overlay(__func__);
    if (!overlay ||
        (!overlay->open_windows && !tl_fail(TL_ERROR_STATE, "a tl_imgui_end has no tl_imgui_begin")))
        return;
    overlay->open_windows--;
    ImGui::End();
}

void tl_imgui_same_line(void) {
    if (tli_open_overlay(__func__)) ImGui::SameLine();
}

void tl_imgui_text(const char *format, ...) {
    if (!can_make(__func__, "text", format)) return;
    va_list values;
    va_start(values, format);
    ImGui::TextV(format, values);
    va_end(values);
}

void tl_imgui_image(tl_texture texture, float width, float height) {
    tli_imgui *overlay = tli_open_overlay(__func__);
    if (!overlay) return;
    const tl_texture_info *info =
        tl_asset_value(tl_get_resource(overlay->app, tl_assets), tl_texture, texture);
    if (height == 0 && info) height = width * float(info->height) / float(info->width);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): older releases of ImGui hold the number in a pointer
    ImGui::Image((ImTextureID)tl_imgui_texture_id(texture), {width, height});
}

bool tl_imgui_button(const char *label) { return can_make(__func__, label, label) && ImGui::Button(label); }

bool tl_imgui_checkbox(const char *label, bool *value) {
    return can_make(__func__, label, value) && ImGui::Checkbox(label, value);
}

bool tl_imgui_slider(const char *label, float *value, float from, float to) {
    if (!(std::fabs(from) <= 1e30f && std::fabs(to) <= 1e30f))
        return tl_fail(TL_ERROR_ARGUMENT, "tl_imgui_slider: its ends must lie within 1e30");
    return can_make(__func__, label, value) &&
           ImGui::SliderFloat(label, value, from, to, "%.3f", ImGuiSliderFlags_AlwaysClamp);
}

bool tl_imgui_text_box(const char *label, char *text, size_t size) {
    if (!can_make(__func__, label, text)) return false;
    if (!memchr(text, 0, size))
        return tl_fail(TL_ERROR_ARGUMENT, "tl_imgui_text_box: the text has no closing zero within its size");
    return ImGui::InputText(label, text, size);
}
