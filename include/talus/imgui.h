/// Dear ImGui over the frame. This is the library talus::imgui, or `pkg-config talus-imgui`.
///
///     tl_add_plugin(app, tl_imgui_plugin, NULL);
///     ...
///     if (tl_imgui_begin("Tuning", NULL)) tl_imgui_slider("gravity", &rules->gravity, 0, 20);
///     tl_imgui_end();
///
/// Any system from `TL_PRE_UPDATE` to `TL_RENDER` that is not parallel can make widgets: in C++ through
/// `<imgui.h>`, and in C through the calls below, or through a full binding such as cimgui. ImGui's context
/// exists once the plugin is added, for fonts and styles. Input that ImGui wants does not reach the app.
#pragma once

#include <talus/app.h>
#include <talus/color.h>
#include <talus/texture.h>

TL_BEGIN_DECLS

/// The ImGui plugin's options.
typedef struct {
    const char *layout_file; ///< Where ImGui keeps its windows' places between runs. Left out, nowhere.
} tl_imgui_desc;

/// Adds the graphics plugin, and the systems "tl_imgui_new_frame" in `TL_ASSET_SYNC` and "tl_imgui_draw",
/// last in `TL_RENDER`. It draws over what the tick drew, and over black if that was nothing.
TL_API void tl_imgui_plugin(tl_app *app, const tl_imgui_desc *desc);

/// A texture's `ImTextureID`, once cast: `ImGui::Image((ImTextureID)tl_imgui_texture_id(texture), size)`.
/// Nothing is drawn for one that is not ready or cannot be filtered, such as a depth buffer.
TL_API uintptr_t tl_imgui_texture_id(tl_texture texture);

// ---- Widgets for C. Those that edit a value give true on a tick in which they changed it. ----

/// Starts a window, and gives false if it is collapsed. Either way, end it. With `open`, it has a close
/// button.
TL_API bool tl_imgui_begin(const char *title, bool *open);
TL_API void tl_imgui_end(void);

/// Puts the next widget beside the last.
TL_API void tl_imgui_same_line(void);
TL_API void tl_imgui_text(const char *format, ...) TL__PRINTF(1, 2);
/// Sizes are in points. A zero height keeps the texture's shape.
TL_API void tl_imgui_image(tl_texture texture, float width, float height);
/// Whether it was clicked.
TL_API bool tl_imgui_button(const char *label);
TL_API bool tl_imgui_checkbox(const char *label, bool *value);
TL_API bool tl_imgui_slider(const char *label, float *value, float from, float to);
/// `size` counts the closing zero.
TL_API bool tl_imgui_text_box(const char *label, char *text, size_t size);

/// `tl_imgui_edit(T, pointer)` makes a widget for each of T's TL_FIELDS. A new `const char *` lives as long
/// as the app.
#define tl_imgui_edit(T, pointer) tl_imgui_edit_raw(TL_TYPE_OF(T)->fields, TL__EXACTLY(T *, pointer))
TL_API bool tl_imgui_edit_raw(const tl_field *fields, void *value);

TL_END_DECLS
