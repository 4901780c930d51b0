// The chosen entity's components, and the resources.
#include "inspector/inspector.h"

#include <talus/commands.h>
#include <talus/hierarchy.h>
#include <talus/imgui.h>
#include <talus/transform.h>

#include <algorithm>
#include <cstring>

namespace {

bool is_named(const tl_type *type, const tl_type *other) { return strcmp(type->name, other->name) == 0; }

// What is transient is worked out from other values, so it is shown and not edited.
void edit(const tl_type *type, void *value) {
    ImGui::BeginDisabled(type->transient);
    tl_imgui_edit_raw(type->fields, value);
    ImGui::EndDisabled();
}

// The world keeps an index of these, so they change by insert, which also refuses a cycle.
template <class T> void edit_by_insert(tl_world *world, tl_entity entity, tl_type *type) {
    const auto *known = static_cast<const T *>(tl_world_get(world, entity, type));
    T copy = known ? *known : T{};
    if (tl_imgui_edit_raw(type->fields, &copy)) tl_insert(world, entity, tl_value{type, &copy});
}

void show_component(tl_world *world, tl_entity entity, tl_type *type) {
    bool is_kept = true;
    ImGuiTreeNodeFlags flags = !type->size                        ? ImGuiTreeNodeFlags_Leaf
                               : type->fields && !type->transient ? ImGuiTreeNodeFlags_DefaultOpen
                                                                  : ImGuiTreeNodeFlags_None;
    ImGui::PushID(type);
    if (ImGui::CollapsingHeader(type->name, &is_kept, flags) && type->size) {
        if (is_named(type, TL_TYPE_OF(tl_name))) edit_by_insert<tl_name>(world, entity, type);
        else if (is_named(type, TL_TYPE_OF(tl_child_of))) edit_by_insert<tl_child_of>(world, entity, type);
        else edit(type, tl_world_get(world, entity, type));
    }
    ImGui::PopID();
    if (!is_kept) tl_world_remove(world, entity, type);
}

// A component starts as zeros, which only a tag or a type with fields can be trusted to bear.
bool can_be_added(const tl_type *type) {
    if (tli_is_built_in(type))
        return is_named(type, TL_TYPE_OF(tl_name)) || is_named(type, TL_TYPE_OF(tl_transform)) ||
               is_named(type, TL_TYPE_OF(tl_disabled));
    return type->align && (!type->size || type->fields) && !type->transient;
}

void offer_components(tl_world *world, tl_entity entity) {
    if (!ImGui::BeginCombo("##add", "Add a component")) return;
    for (tl_type *type : tli_list_all<tl_type *>(tl_list_types))
        if (can_be_added(type) && !tl_world_get_resource(world, type) && !tl_world_has(world, entity, type) &&
            ImGui::Selectable(type->name))
            tl_insert(world, entity, tl_value{type, nullptr});
    ImGui::EndCombo();
}

} // namespace

void tli_show_components(tli_inspector &inspector) {
    tl_world *world = tl_app_world(inspector.app);
    tl_value components[TL_MAX_COMPONENTS];
    size_t count = tl_world_list_components(world, inspector.entity, components, TL_MAX_COMPONENTS);
    tli_begin_details(inspector.entity.id);
    std::stable_partition(components, components + count,
                          [](tl_value value) { return !tli_is_built_in(value.type); });
    for (size_t i = 0; i < count; i++) show_component(world, inspector.entity, components[i].type);
    if (!tl_has(world, inspector.entity, tl_child_of))
        edit_by_insert<tl_child_of>(world, inspector.entity, TL_TYPE_OF(tl_child_of));
    offer_components(world, inspector.entity);
    tli_end_details();
}

// A state is a resource too, and writing it asks for the change.
void tli_show_resources(tli_inspector &inspector) {
    tl_world *world = tl_app_world(inspector.app);
    std::string others;
    tli_begin_details(0);
    for (tl_type *type :
         tli_list_all<tl_type *>([&](auto... room) { return tl_world_list_resources(world, room...); })) {
        if (!type->fields && (tli_is_built_in(type) || !type->file)) continue;
        ImGui::PushID(type);
        if (!type->fields) others.append(" ").append(type->name);
        else if (ImGui::CollapsingHeader(type->name, ImGuiTreeNodeFlags_DefaultOpen))
            edit(type, tl_world_get_resource(world, type));
        ImGui::PopID();
    }
    ImGui::PushTextWrapPos();
    if (!others.empty()) ImGui::TextDisabled("With no TL_FIELDS:%s", others.c_str());
    ImGui::PopTextWrapPos();
    tli_end_details();
}
