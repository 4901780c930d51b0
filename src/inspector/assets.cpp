// The assets, each with its state.
#include "inspector/inspector.h"

#include <talus/imgui.h>

#include <algorithm>
#include <cstring>

namespace {

constexpr int STEPS_A_TICK = 5000;

const char *const STATES[] = {"removed", "pending", "ready", "failed"};
const ImU32 STATE_COLORS[] = {IM_COL32(128, 128, 128, 255), IM_COL32(250, 217, 75, 255),
                              IM_COL32(124, 201, 107, 255), IM_COL32(242, 97, 92, 255)};

std::string label_of(const tl_assets *assets, tl_asset asset) {
    const char *type = tl_asset_type_name(assets, asset);
    return type ? std::string(type) + " " + tl_asset_name(assets, asset) : "";
}

void walk_on(tli_row_list &listing, const tl_assets *assets) {
    for (int left = STEPS_A_TICK; left > 0; left--) {
        tl_asset next = tl_asset_next(assets, nullptr, {listing.root});
        if (!next.id) return tli_rows_finish(listing);
        listing.root = next.id;
        if (listing.search.empty() && !*tl_asset_name(assets, next) &&
            tl_asset_state_of(assets, next) == TL_ASSET_READY)
            continue;
        if (tli_rows_match(listing, label_of(assets, next).c_str()) ||
            tli_rows_match(listing, STATES[tl_asset_state_of(assets, next)]))
            tli_rows_add(listing, {next.id, 0});
    }
}

void show_texture(const tl_assets *assets, tl_texture texture) {
    const tl_texture_info *info = tl_asset_value(assets, tl_texture, texture);
    if (!info) return;
    ImGui::Text("%ux%u, %u layers, %u levels", info->width, info->height, info->layers, info->mips);
    ImVec2 room = ImGui::GetContentRegionAvail();
    tl_imgui_image(texture,
                   std::min(room.x, std::max(room.y, 64.0f) * float(info->width) / float(info->height)), 0);
}

} // namespace

void tli_show_assets(tli_inspector &inspector) {
    tl_assets *assets = tl_get_resource(inspector.app, tl_assets);
    ImGui::Text("%zu ready, %zu pending, %zu failed", tl_assets_count(assets, TL_ASSET_READY),
                tl_assets_count(assets, TL_ASSET_PENDING), tl_assets_count(assets, TL_ASSET_FAILED));
    tli_rows_edit_search(inspector.assets, "search for a name, a type or a state");
    walk_on(inspector.assets, assets);
    tli_show_rows(inspector.assets, [&](tli_row_list::Row row) {
        if (ImGui::Selectable("##row", row.id == inspector.asset.id)) inspector.asset = {row.id};
        tl_asset_state state = tl_asset_state_of(assets, {row.id});
        ImGui::SameLine();
        ImGui::TextColored(ImColor(STATE_COLORS[state]), "%-7s", STATES[state]);
        ImGui::SameLine();
        ImGui::TextUnformatted(label_of(assets, {row.id}).c_str());
    });
    const char *type = tl_asset_type_name(assets, inspector.asset);
    if (!type) return;
    tli_begin_details(inspector.asset.id);
    if (const char *reason = tl_asset_reason(assets, inspector.asset)) ImGui::TextWrapped("%s", reason);
    if (ImGui::Button("Reload")) tl_asset_reload(assets, inspector.asset);
    if (strcmp(type, "tl_texture") == 0) show_texture(assets, {inspector.asset});
    tli_end_details();
}
