// Draws ImGui's lists over the frame.
#include "imgui/overlay.h"

#include "imgui.wgsl.h"

#include <talus/pass.h>

#include <algorithm>

namespace {

bool upload(tl_gpu *gpu, tl_buffer &buffer, uint32_t usage, tl_bytes data) {
    if (tl_buffer_size(gpu, buffer) < data.size) {
        if (buffer.id) tl_buffer_free(gpu, buffer);
        buffer = tl_buffer_new(
            gpu, TL_DESC(tl_buffer_desc, .name = "ImGui", .usage = usage, .size = 2 * data.size));
    }
    return buffer.id && tl_buffer_write(gpu, buffer, 0, data);
}

bool upload_lists(tli_imgui &overlay, const ImDrawData &data, tl_gpu *gpu) {
    overlay.vertices.clear();
    overlay.indices.clear();
    for (int i = 0; i < data.CmdListsCount; i++) {
        const ImDrawList &list = *data.CmdLists[i];
        overlay.vertices.insert(overlay.vertices.end(), list.VtxBuffer.begin(), list.VtxBuffer.end());
        overlay.indices.insert(overlay.indices.end(), list.IdxBuffer.begin(), list.IdxBuffer.end());
    }
    if (overlay.indices.size() % 2) overlay.indices.push_back(0); // writes go by four bytes
    return upload(gpu, overlay.vertex_buffer, TL_BUFFER_VERTEX,
                  TL_BYTES_OF(overlay.vertices.data(), overlay.vertices.size())) &&
           upload(gpu, overlay.index_buffer, TL_BUFFER_INDEX,
                  TL_BYTES_OF(overlay.indices.data(), overlay.indices.size()));
}

// False if nothing is left.
bool clip(tl_pass *pass, const tl_frame *frame, ImVec4 points, ImVec2 scale) {
    auto pixel = [](float at, uint32_t size) { return uint32_t(std::clamp(at, 0.0f, float(size))); };
    uint32_t width = tl_frame_width(frame), height = tl_frame_height(frame);
    uint32_t left = pixel(points.x * scale.x, width), right = pixel(points.z * scale.x, width);
    uint32_t top = pixel(points.y * scale.y, height), bottom = pixel(points.w * scale.y, height);
    return left < right && top < bottom && tl_pass_set_scissor(pass, left, top, right - left, bottom - top);
}

void draw_lists(const tli_imgui &overlay, const ImDrawData &data, tl_pass *pass, const tl_frame *frame) {
    const tl_vec4 to_clip = {2 / data.DisplaySize.x, -2 / data.DisplaySize.y, -1, 1};
    uint32_t first_vertex = 0, first_index = 0;
    for (int i = 0; i < data.CmdListsCount; i++) {
        const ImDrawList &list = *data.CmdLists[i];
        for (const ImDrawCmd &command : list.CmdBuffer) {
            if (command.UserCallback && command.UserCallback != ImDrawCallback_ResetRenderState)
                command.UserCallback(&list, &command);
            size_t picture = command.UserCallback ? SIZE_MAX : size_t((uintptr_t)command.GetTexID() - 1);
            if (picture >= overlay.pictures.size() ||
                !clip(pass, frame, command.ClipRect, data.FramebufferScale) ||
                !tl_pass_use(pass, overlay.pictures[picture].instance))
                continue;
            tl_pass_set_draw_data(pass, TL_BYTES(to_clip));
            tl_pass_set_vertex_buffer(pass, 0, overlay.vertex_buffer, 0);
            tl_pass_draw_range(
                pass, TL_DESC(tl_draw_range, .indices = overlay.index_buffer,
                              .short_indices = sizeof(ImDrawIdx) == 2,
                              .first = first_index + command.IdxOffset, .count = command.ElemCount,
                              .base_vertex = int32_t(first_vertex + command.VtxOffset), .instances = 1));
        }
        first_vertex += uint32_t(list.VtxBuffer.Size);
        first_index += uint32_t(list.IdxBuffer.Size);
    }
}

} // namespace

void tli_imgui_add_material(tli_imgui &overlay) {
    const tl_material_desc desc = {
        .wgsl = (const char *)imgui_wgsl,
        .vertex_layouts = {{.stride = sizeof(ImDrawVert),
                            .attributes = {{TL_VERTEX_FLOAT32X2, offsetof(ImDrawVert, pos)},
                                           {TL_VERTEX_FLOAT32X2, offsetof(ImDrawVert, uv)},
                                           {TL_VERTEX_UNORM8X4, offsetof(ImDrawVert, col)}}}},
        .draw_data = "to_clip",
        .targets = {{.blend = TL_BLEND_ALPHA}},
        .trusted = true,
    };
    overlay.material = tl_material_add(tl_get_resource(overlay.app, tl_assets), nullptr, &desc);
}

// The frame keeps its pixels, so if nothing else has drawn since the last pass, the old widgets are still
// there.
void tli_imgui_render(tli_imgui &overlay, const ImDrawData &data, tl_frame *frame, tl_gpu *gpu) {
    bool holds_old_widgets = overlay.drawn_version && overlay.drawn_version == tl_frame_version(frame);
    bool has_widgets = data.TotalIdxCount > 0 && upload_lists(overlay, data, gpu);
    if (!has_widgets && !holds_old_widgets) return;
    if (overlay.has_new_assets) tl_assets_upload(tl_get_resource(overlay.app, tl_assets));
    overlay.has_new_assets = false;
    tl_pass *pass = tl_pass_begin(
        frame,
        TL_DESC(tl_pass_desc, .name = "ImGui",
                .colors = {{.start = holds_old_widgets ? TL_COLOR_CLEAR : TL_COLOR_LOAD, .raw = true}}));
    if (has_widgets) draw_lists(overlay, data, pass, frame);
    tl_pass_end(pass);
    overlay.drawn_version = has_widgets ? tl_frame_version(frame) : 0;
}
