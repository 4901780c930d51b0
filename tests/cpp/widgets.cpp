// ImGui's own API in a system.
#include "check.h"

#include <talus/talus.h>

#include <imgui.h>

TL_SYSTEM(paint, read(tl_assets, assets)) {
    ImGui::ShowDemoWindow();
    auto id = (ImTextureID)tl_imgui_texture_id(tl_asset_find(assets, tl_texture, "green"));
    ImGui::GetForegroundDrawList()->AddImage(id, {0, 0}, {4, 4});
}

int main() {
    tl_app *app = tl_app_new(TL_DESC(tl_app_desc, .headless = true, .width = 640, .height = 64));
    tl_add_plugin(app, tl_imgui_plugin, nullptr);
    const uint8_t green[] = {0, 200, 0, 255};
    tl_texture_add(tl_get_resource(app, tl_assets), "green",
                   TL_DESC(tl_texture_desc, .data = TL_BYTES(green), .width = 1, .height = 1));
    tl_add_system(app, TL_UPDATE, paint);
    while (tl_app_tick_count(app) < 2) CHECK(tl_app_tick(app));
    tl_promise read = tl_frame_read(tl_get_resource(app, tl_frame));
    while (tl_app_tick_count(app) < 3) CHECK(tl_app_tick(app));
    tl_bytes pixels;
    CHECK(tl_promise_poll(&read, &pixels) == TL_PROMISE_READY &&
          abs(static_cast<const uint8_t *>(pixels.data)[1] - 200) <= 1);
    return tl_app_free(app);
}
