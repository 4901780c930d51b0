// What the ImGui plugin keeps for an app. ImGui changed how it takes input in 1.87, and textures in 1.92.
#pragma once

#include <talus/buffer.h>
#include <talus/frame.h>
#include <talus/imgui.h>
#include <talus/input.h>
#include <talus/material.h>
#include <talus/window.h>

#include <imgui.h>

#include <deque>
#include <set>
#include <string>
#include <vector>

// A texture that ImGui may draw. Its ImTextureID is its index plus one, since a pointer may be too short for
// a handle.
struct tli_imgui_texture {
    tl_texture texture{};
    tl_material_instance instance{};
};

struct tli_waiting_event {
    tl_input_event event;
    std::string text;
};

struct tli_imgui {
    tl_app *app = nullptr;
    ImGuiContext *context = nullptr;
    std::string layout_file;
    bool is_always_on = false; // else it sleeps while the inspector is hidden
    int busy_frames = 0;       // left before it may
    uint64_t frames = 0;       // begun
    bool is_open = false;      // a frame is, so widgets can be made
    int open_windows = 0;      // by tl_imgui_begin

    bool is_held[TL_MOUSE_FORWARD + 1] = {};
    std::deque<tli_waiting_event> waiting;      // before 1.87
    bool is_pressed[TL_MOUSE_FORWARD + 1] = {}; // in this tick, taken or not
    std::string clipboard;
    ImGuiID typing = 0;          // the number that is being typed
    uint64_t typed = 0;          // its bytes so far
    std::set<std::string> texts; // that edits have given to `const char *` fields

    tl_material material{};
    std::vector<tli_imgui_texture> pictures;
    tl_texture atlas{};    // before 1.92
    float atlas_scale = 0; // zero if the fonts are the program's
    bool has_new_assets = false;

    tl_buffer vertex_buffer{}, index_buffer{};
    std::vector<ImDrawVert> vertices;
    std::vector<ImDrawIdx> indices;
    uint64_t drawn_version = 0; // the frame's, after the last pass
};

// tl_imgui_plugin for the inspector alone.
void tli_imgui_plugin(tl_app *app, const void *options);

// That of ImGui's current context, or NULL.
tli_imgui *tli_current_overlay();
// The same, but NULL with an error unless widgets can be made now.
tli_imgui *tli_open_overlay(const char *call);

// ---- input.cpp ----

void tli_imgui_set_up_input();
// For the first frame after a sleep.
void tli_imgui_find_pointer(tli_imgui &overlay, const tl_input *input);
void tli_imgui_feed(tli_imgui &overlay, const tl_input *input, float scale);

// ---- textures.cpp ----

void tli_imgui_set_up_textures();
// Before a frame, and after it.
void tli_imgui_prepare_fonts(tli_imgui &overlay, float scale);
void tli_imgui_update_textures(tli_imgui &overlay, const ImDrawData &data);

// ---- render.cpp ----

void tli_imgui_add_material(tli_imgui &overlay);
void tli_imgui_render(tli_imgui &overlay, const ImDrawData &data, tl_frame *frame, tl_gpu *gpu);
