#include "inspector/inspector.h"

#include <cstring>

void tli_row_list::add(Row row) {
    if (written == rows.size()) rows.push_back(row);
    else rows[written] = row;
    written++;
}

void tli_row_list::restart() {
    written = root = 0;
    below = {};
}

void tli_row_list::finish() {
    rows.resize(written);
    restart();
}

void tli_row_list::edit_search(const char *hint) {
    ImGui::SetNextItemWidth(-1);
    if (!tli_edit_text("##search", search, hint)) return;
    restart();
    rows.clear();
}

bool tli_row_list::matches(const char *text) const {
    auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    for (;; text++) {
        size_t same = 0;
        while (same < search.size() && lower(text[same]) == lower(search[same])) same++;
        if (same == search.size() || !*text) return same == search.size();
    }
}

void tli_begin_details(uint64_t selection) {
    ImGui::BeginChild("details");
    ImGui::PushID(int(selection));
    ImGui::PushItemWidth(-8 * ImGui::GetFontSize());
}

void tli_end_details() {
    ImGui::PopItemWidth();
    ImGui::PopID();
    ImGui::EndChild();
}

bool tli_is_built_in(const tl_type *type) {
    return strncmp(type->name, "tl_", 3) == 0 || strncmp(type->name, "tli_", 4) == 0;
}
