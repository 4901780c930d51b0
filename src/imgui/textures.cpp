// The textures that ImGui draws with: its fonts', and the program's.
#include "imgui/overlay.h"

#include <talus/error.h>

#include <algorithm>
#include <iterator>

namespace {

bool can_be_drawn(const tl_texture_info *info) {
    static const tl_format FILTERED[] = {TL_FORMAT_R8,          TL_FORMAT_R8_SNORM, TL_FORMAT_RG8,
                                         TL_FORMAT_RG8_SNORM,   TL_FORMAT_RGBA8,    TL_FORMAT_RGBA8_SRGB,
                                         TL_FORMAT_RGBA8_SNORM, TL_FORMAT_BGRA8,    TL_FORMAT_BGRA8_SRGB,
                                         TL_FORMAT_R16F,        TL_FORMAT_RG16F,    TL_FORMAT_RGBA16F,
                                         TL_FORMAT_RGB10A2,     TL_FORMAT_RG11B10F, TL_FORMAT_RGB9E5F};
    return info && info->samples == 1 &&
           (info->format >= TL_FORMAT_BC1 ||
            std::count(std::begin(FILTERED), std::end(FILTERED), info->format));
}

// The place of one that was removed is used again.
tli_imgui_texture &place_for(tli_imgui &overlay, tl_assets *assets, tl_texture texture) {
    for (tli_imgui_texture &picture : overlay.pictures)
        if (picture.texture.asset.id == texture.asset.id) return picture;
    for (tli_imgui_texture &picture : overlay.pictures) {
        if (tl_asset_state_of(assets, picture.texture.asset) != TL_ASSET_NONE) continue;
        tl_asset_remove(assets, picture.instance.asset);
        return picture = {texture};
    }
    return overlay.pictures.emplace_back(tli_imgui_texture{texture});
}

uintptr_t id_of(tli_imgui &overlay, tl_texture texture) {
    tl_assets *assets = tl_get_resource(overlay.app, tl_assets);
    tli_imgui_texture &picture = place_for(overlay, assets, texture);
    if (!picture.instance.asset.id) {
        if (!overlay.material.asset.id) tli_imgui_add_material(overlay);
        picture.instance = tl_material_instance_add(
            assets, nullptr,
            TL_DESC(tl_material_instance_desc, .material = overlay.material,
                    .bindings = {{.name = "picture", .texture = texture},
                                 {.name = "smoothly", .sampler = TL_SAMPLER_LINEAR_CLAMP}}));
        tl_asset_set_expendable(assets, picture.instance.asset);
        overlay.has_new_assets = true;
    }
    return uintptr_t(&picture - overlay.pictures.data()) + 1;
}

// Adds the texture, or replaces its texels.
void fill(tli_imgui &overlay, tl_texture &texture, const void *texels, int width, int height) {
    tl_assets *assets = tl_get_resource(overlay.app, tl_assets);
    const tl_texture_desc desc = {.data = {texels, size_t(width) * size_t(height) * 4},
                                  .width = uint32_t(width),
                                  .height = uint32_t(height)};
    if (texture.asset.id) tl_asset_edit(assets, tl_texture, texture, &desc);
    else texture = tl_texture_add(assets, nullptr, &desc);
    overlay.has_new_assets = true;
}

} // namespace

uintptr_t tl_imgui_texture_id(tl_texture texture) {
    tli_imgui *overlay = tli_open_overlay(__func__);
    if (!overlay) return 0;
    // New versions take zero for a mistake, so what cannot be drawn gets an id that names nothing.
    return can_be_drawn(tl_asset_value(tl_get_resource(overlay->app, tl_assets), tl_texture, texture))
               ? id_of(*overlay, texture)
               : UINT32_MAX;
}

#if IMGUI_VERSION_NUM < 19200

void tli_imgui_set_up_textures() {}

// The default font is made at the display's scale, so that it is sharp. The program's own are left as they
// are.
void tli_imgui_prepare_fonts(tli_imgui &overlay, float scale) {
    ImGuiIO &io = ImGui::GetIO();
    if (io.Fonts->Fonts.empty() ||
        (io.Fonts->Fonts.Size == 1 && overlay.atlas_scale != 0 && overlay.atlas_scale != scale)) {
        ImFontConfig font;
        font.SizePixels = 13 * scale;
        font.OversampleH = font.OversampleV = 1;
        font.PixelSnapH = true;
        io.Fonts->Clear();
        io.Fonts->AddFontDefault(&font);
        io.FontGlobalScale = 1 / scale;
        overlay.atlas_scale = scale;
    }
    if (io.Fonts->IsBuilt() && overlay.atlas.asset.id) return;
    unsigned char *texels;
    int width, height;
    io.Fonts->GetTexDataAsRGBA32(&texels, &width, &height);
    fill(overlay, overlay.atlas, texels, width, height);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): older releases of ImGui hold the number in a pointer
    io.Fonts->SetTexID((ImTextureID)id_of(overlay, overlay.atlas));
}

void tli_imgui_update_textures(tli_imgui &, const ImDrawData &) {}

#else

void tli_imgui_set_up_textures() { ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures; }

void tli_imgui_prepare_fonts(tli_imgui &, float) {}

void tli_imgui_update_textures(tli_imgui &overlay, const ImDrawData &data) {
    if (!data.Textures) return;
    for (ImTextureData *wanted : *data.Textures) {
        tl_texture texture = wanted->TexID ? overlay.pictures[wanted->TexID - 1].texture : tl_texture{};
        if (wanted->Status == ImTextureStatus_WantCreate || wanted->Status == ImTextureStatus_WantUpdates) {
            fill(overlay, texture, wanted->GetPixels(), wanted->Width, wanted->Height);
            wanted->SetTexID(id_of(overlay, texture));
            wanted->SetStatus(ImTextureStatus_OK);
        } else if (wanted->Status == ImTextureStatus_WantDestroy && wanted->UnusedFrames > 0) {
            tl_asset_remove(tl_get_resource(overlay.app, tl_assets), texture.asset);
            wanted->SetTexID(ImTextureID_Invalid);
            wanted->SetStatus(ImTextureStatus_Destroyed);
        }
    }
}

#endif
