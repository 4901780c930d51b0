// The tree of entities.
#include "inspector/inspector.h"

#include <talus/clone.h>

namespace {

using Row = tli_row_list::Row;

constexpr int STEPS_A_TICK = 20000, SEARCHES_A_TICK = 5000;

// ---- Walking ----

bool matches(const tli_row_list &listing, const tl_world *world, tl_entity entity) {
    if (listing.search[0] == '#')
        return listing.search.compare(1, std::string::npos, std::to_string(uint32_t(entity.id))) == 0;
    tl_value components[TL_MAX_COMPONENTS];
    size_t count = tl_world_list_components(world, entity, components, TL_MAX_COMPONENTS);
    for (size_t i = 0; i < count; i++)
        if (tli_rows_match(listing, components[i].type->name)) return true;
    const tl_name *name = tl_get(world, entity, tl_name);
    return name && tli_rows_match(listing, name->text);
}

// Zero at the end of its root's descendants, or if the tree has changed under the walk.
Row row_after(const tli_inspector &inspector, const tl_world *world, Row row) {
    tl_entity at = {row.id};
    tl_entity child = inspector.unfolded.contains(at.id) ? tl_world_first_child(world, at) : tl_entity{};
    if (child.id) return {child.id, row.depth + 1};
    for (; row.depth > 0 && at.id; row.depth--, at = tl_parent(world, at))
        if (tl_entity sibling = tl_world_next_sibling(world, at); sibling.id) return {sibling.id, row.depth};
    return {};
}

// A search gives a flat list, since a match may lie anywhere.
void walk_on(tli_inspector &inspector, const tl_world *world) {
    tli_row_list &listing = inspector.entities;
    bool is_tree = listing.search.empty();
    for (int left = is_tree ? STEPS_A_TICK : SEARCHES_A_TICK; left > 0; left--) {
        Row row = listing.below;
        if (!row.id) {
            tl_entity next = tl_world_next_entity(world, {listing.root});
            if (!next.id) return tli_rows_finish(listing);
            row.id = listing.root = next.id;
            if (is_tree ? tl_parent(world, next).id != 0 : !matches(listing, world, next)) continue;
        }
        tli_rows_add(listing, row);
        if (is_tree) listing.below = row_after(inspector, world, row);
    }
}

// ---- Rows ----

std::string summary_of(const tl_world *world, tl_entity entity) {
    tl_value components[TL_MAX_COMPONENTS];
    size_t count = tl_world_list_components(world, entity, components, TL_MAX_COMPONENTS);
    std::string summary;
    for (size_t i = 0; i < count; i++)
        if (!tli_is_built_in(components[i].type)) summary.append(components[i].type->name).append(" ");
    return summary;
}

void show_row(tli_inspector &inspector, const tl_world *world, Row row) {
    tl_entity entity = {row.id};
    bool has_children = inspector.entities.search.empty() && tl_world_first_child(world, entity).id;
    ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_NoTreePushOnOpen |
                               ImGuiTreeNodeFlags_SpanAvailWidth;
    if (!has_children) flags |= ImGuiTreeNodeFlags_Leaf;
    if (row.id == inspector.entity.id) flags |= ImGuiTreeNodeFlags_Selected;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + float(row.depth) * ImGui::GetFontSize());
    ImGui::SetNextItemOpen(inspector.unfolded.contains(row.id));
    ImGui::PushStyleColor(
        ImGuiCol_Text, ImGui::GetColorU32(tl_enabled(world, entity) ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    ImGui::TreeNodeEx("row", flags, "%s", tli_entity_label(world, entity).c_str());
    ImGui::PopStyleColor();
    if (ImGui::IsItemToggledOpen()) {
        if (!inspector.unfolded.erase(row.id)) inspector.unfolded.insert(row.id);
        tli_rows_restart(inspector.entities);
    } else if (ImGui::IsItemClicked()) inspector.entity = entity;
    ImGui::SameLine();
    ImGui::TextColored({0.7f, 0.7f, 0.7f, 1}, "%s", summary_of(world, entity).c_str());
}

void show_verbs(tli_inspector &inspector, tl_world *world) {
    tl_entity &chosen = inspector.entity;
    if (ImGui::Button("Spawn")) chosen = tl_spawn(world, TL_VALUE(tl_name, "new"));
    ImGui::BeginDisabled(!tl_alive(world, chosen));
    ImGui::SameLine();
    if (ImGui::Button("Child")) {
        inspector.unfolded.insert(chosen.id);
        chosen = tl_spawn(world, TL_VALUE(tl_name, "new"), TL_VALUE(tl_child_of, chosen));
    }
    ImGui::SameLine();
    if (tl_entity copy = ImGui::Button("Clone") ? tl_clone(world, chosen) : tl_entity{}; copy.id)
        chosen = copy;
    ImGui::SameLine();
    if (ImGui::Button("Despawn")) tl_despawn(world, chosen);
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::Text("%zu entities", tl_world_count(world));
}

} // namespace

void tli_show_entities(tli_inspector &inspector) {
    tl_world *world = tl_app_world(inspector.app);
    show_verbs(inspector, world);
    tli_rows_edit_search(inspector.entities, "search for a name, a component or a #number");
    walk_on(inspector, world);
    tli_show_rows(inspector.entities, [&](Row row) { show_row(inspector, world, row); });
    if (tl_alive(world, inspector.entity)) tli_show_components(inspector);
}
