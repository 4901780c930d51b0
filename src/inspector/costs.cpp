// Where the time and the memory go.
#include "inspector/inspector.h"

#include <talus/gpu.h>

#include <algorithm>
#include <cfloat>
#include <numeric>

namespace {

constexpr int LENGTH = tli_timings::LENGTH;
constexpr ImGuiTableFlags TABLE = ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit;

float mean_of(const tli_inspector &inspector, const tli_timings &history) {
    return std::accumulate(history.samples, history.samples + LENGTH, 0.0f) /
           float(std::clamp(inspector.sample_count - 1, 1, LENGTH));
}

void plot(const tli_inspector &inspector, const tli_timings &history, const char *title, ImVec2 size) {
    ImGui::PlotLines("##times", history.samples, LENGTH, inspector.sample_count % LENGTH, title, 0, FLT_MAX,
                     size);
}

const char *group_of(const tl_system_info &system) {
    return system.is_observer ? "observers" : tl_stage_name(system.stage);
}

void show_stage(const tli_inspector &inspector, size_t first, size_t end) {
    float total = 0;
    for (size_t i = first; i < end; i++) total += mean_of(inspector, inspector.histories[i]);
    const char *name = group_of(inspector.systems[first]);
    tl_stage stage = inspector.systems[first].stage;
    bool repeats = stage > TL_READY && stage != TL_SHUTDOWN;
    if (!ImGui::TreeNodeEx(
            name, ImGuiTreeNodeFlags_CollapsingHeader | (repeats ? ImGuiTreeNodeFlags_DefaultOpen : 0),
            "%-26s %7.3f ms", name, double(total)))
        return;
    for (size_t i = first; i < end; i++) {
        ImGui::Text("    %-26.26s %7.3f", inspector.systems[i].system->name,
                    double(mean_of(inspector, inspector.histories[i])));
        ImGui::SameLine();
        ImGui::PushID(int(i));
        plot(inspector, inspector.histories[i], nullptr,
             {ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()});
        ImGui::PopID();
    }
}

double kibibytes(uint64_t bytes) { return double(bytes) / 1024; }

void show_table(const tl_archetype_info &table) {
    std::string types;
    for (size_t i = 0; i < table.type_count; i++) types.append(table.types[i]->name).append(" ");
    ImGui::TableNextColumn();
    ImGui::Text("%zu", table.count);
    ImGui::TableNextColumn();
    ImGui::Text("%zu", table.capacity);
    ImGui::TableNextColumn();
    ImGui::Text("%.1f", kibibytes(table.bytes));
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(types.c_str());
}

} // namespace

// Systems are only ever added, so a list of the same length is the same list.
void tli_sample_systems(tli_inspector &inspector) {
    size_t count = tl_app_list_systems(inspector.app, nullptr, 0);
    if (count != inspector.systems.size() || tl_app_tick_count(inspector.app) <= 1) {
        inspector.systems.resize(count);
        inspector.histories.assign(count, {});
        inspector.sample_count = 0;
    }
    tl_app_list_systems(inspector.app, inspector.systems.data(), count);
    for (size_t i = 0; i < count; i++) {
        tli_timings &history = inspector.histories[i];
        double seconds = inspector.systems[i].seconds;
        history.samples[inspector.sample_count % LENGTH] =
            inspector.sample_count ? float(1000 * (seconds - history.seconds)) : 0;
        history.seconds = seconds;
    }
    inspector.sample_count++;
}

void tli_show_systems(tli_inspector &inspector) {
    tli_timings all;
    for (const tli_timings &history : inspector.histories)
        for (int i = 0; i < LENGTH; i++) all.samples[i] += history.samples[i];
    char title[64];
    (void)snprintf(title, sizeof title, "%.2f ms a tick, at most %.2f", double(mean_of(inspector, all)),
                   double(*std::max_element(all.samples, all.samples + LENGTH)));
    plot(inspector, all, title, {ImGui::GetContentRegionAvail().x, 60});
    tli_begin_details(0);
    for (size_t first = 0, end = 0; first < inspector.systems.size(); first = end) {
        while (end < inspector.systems.size() &&
               group_of(inspector.systems[end]) == group_of(inspector.systems[first]))
            end++;
        show_stage(inspector, first, end);
    }
    tli_end_details();
}

void tli_show_memory(tli_inspector &inspector) {
    const tl_world *world = tl_app_world(inspector.app);
    auto tables = tli_list_all<tl_archetype_info>(
        [&](auto... room) { return tl_world_list_archetypes(world, room...); });
    size_t bytes = 0;
    for (const tl_archetype_info &table : tables) bytes += table.bytes;
    ImGui::Text("%zu entities in %zu tables, of %.1f KiB", tl_world_count(world), tables.size(),
                kibibytes(bytes));
    ImGui::Text("%.1f KiB sent to the GPU so far",
                kibibytes(tl_gpu_count(tl_get_resource(inspector.app, tl_gpu), TL_GPU_UPLOADED_BYTES)));
    if (!ImGui::BeginTable("tables", 4, TABLE | ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY)) return;
    for (const char *heading : {"entities", "room", "KiB", "components"}) ImGui::TableSetupColumn(heading);
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    clipper.Begin(int(tables.size()));
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) show_table(tables[size_t(i)]);
    ImGui::EndTable();
}
