#include "inspector/inspector.h"

#include <cstring>

void tli_rows_add(tli_row_list &listing, tli_row_list::Row row) {
    if (listing.written == listing.rows.size()) listing.rows.push_back(row);
    else listing.rows[listing.written] = row;
    listing.written++;
}

void tli_rows_restart(tli_row_list &listing) {
    listing.written = listing.root = 0;
    listing.below = {};
}

void tli_rows_finish(tli_row_list &listing) {
    listing.rows.resize(listing.written);
    tli_rows_restart(listing);
}

void tli_rows_edit_search(tli_row_list &listing, const char *hint) {
    ImGui::SetNextItemWidth(-1);
    if (!tli_edit_text("##search", listing.search, hint)) return;
    tli_rows_restart(listing);
    listing.rows.clear();
}

bool tli_rows_match(const tli_row_list &listing, const char *text) {
    const std::string &search = listing.search;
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
