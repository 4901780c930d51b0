// The inspector's state, and its tabs. It holds handles alone, so whatever it shows may go at any time.
#pragma once

#include "imgui/edit.h"

#include <talus/inspector.h>
#include <talus/reflect.h>
#include <talus/scene.h>

#include <imgui.h>

#include <unordered_set>
#include <vector>

// The rows of a long list. Walking a million things would cost a frame, so each tick walks on for a while,
// and writes over the rows of the walk before.
struct tli_row_list {
    struct Row {
        uint64_t id;
        int depth;
    };
    std::vector<Row> rows;
    size_t written = 0; // by this walk
    uint64_t root = 0;  // the last that it came to
    Row below{};        // the next descendant of that, if any
    std::string search;
};

void tli_rows_add(tli_row_list &listing, tli_row_list::Row row);
void tli_rows_restart(tli_row_list &listing);
// At the end of a walk.
void tli_rows_finish(tli_row_list &listing);
// Makes the search box, and starts again when that changes.
void tli_rows_edit_search(tli_row_list &listing, const char *hint);
bool tli_rows_match(const tli_row_list &listing, const char *text);

// Milliseconds in each of the latest ticks.
struct tli_timings {
    static constexpr int LENGTH = 120;
    float samples[LENGTH] = {};
    double seconds = 0; // the system's total, when it was last read
};

struct tli_inspector {
    tl_app *app = nullptr;
    tl_key key = TL_KEY_F1;
    bool is_shown = false, is_stepping = false;
    ImVec2 display; // when it was last shown
    std::string error, file = "save.json";

    tli_row_list entities;
    std::unordered_set<uint64_t> unfolded;
    tl_entity entity{};

    tli_row_list drawables;
    tl_drawable drawable{};

    tli_row_list assets;
    tl_asset asset{};

    std::vector<tl_system_info> systems;
    std::vector<tli_timings> histories; // one for each of those
    int sample_count = 0;
};

// All that one of Talus's list functions has, where `list` calls that with an array and its capacity.
template <class T, class List> std::vector<T> tli_list_all(List list) {
    std::vector<T> all(list(nullptr, size_t(0)));
    list(all.data(), all.size());
    return all;
}

// Makes the upper part of a tab: a scrolling list, with `show_row` for each row in view.
template <class ShowRow> void tli_show_rows(const tli_row_list &listing, ShowRow show_row) {
    ImGui::BeginChild("rows", {0, ImGui::GetContentRegionAvail().y * 0.38f}, true);
    ImGuiListClipper clipper;
    clipper.Begin(int(listing.rows.size()));
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            tli_row_list::Row row = listing.rows[size_t(i)];
            ImGui::PushID(int(row.id));
            show_row(row);
            ImGui::PopID();
        }
    ImGui::EndChild();
}

// The lower part. Its id keeps an edit from going on in another selection.
void tli_begin_details(uint64_t selection);
void tli_end_details();

// Whether it is one of Talus's own.
bool tli_is_built_in(const tl_type *type);

// Called on each tick while the inspector is shown.
void tli_sample_systems(tli_inspector &inspector);

void tli_show_entities(tli_inspector &inspector);
void tli_show_components(tli_inspector &inspector);
void tli_show_resources(tli_inspector &inspector);
void tli_show_systems(tli_inspector &inspector);
void tli_show_memory(tli_inspector &inspector);
void tli_show_assets(tli_inspector &inspector);
void tli_show_drawables(tli_inspector &inspector);
