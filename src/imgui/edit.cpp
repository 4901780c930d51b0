// A widget for each field of a table.
#include "imgui/edit.h"

#include "imgui/overlay.h"

#include <talus/error.h>
#include <talus/hierarchy.h>
#include <talus/reflect.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace {

constexpr int ITEMS_A_PAGE = 100;

template <class T> T load(const void *at) {
    T value;
    memcpy(&value, at, sizeof value);
    return value;
}

// Gives true, for the edit that it ends.
template <class T> bool store(void *at, const T &value) {
    memcpy(at, &value, sizeof value);
    return true;
}

// ---- Numbers ----

// A drag acts at once. A typed number waits until its box is left, or the app would see each digit arrive.
bool drag(const char *label, ImGuiDataType type, size_t size, void *at, float speed, const char *format) {
    tli_imgui &overlay = *tli_current_overlay();
    ImGuiID id = ImGui::GetID(label);
    uint64_t number = 0;
    memcpy(&number, overlay.typing == id ? &overlay.typed : at, size);
    bool has_changed = ImGui::DragScalar(label, type, &number, speed, nullptr, nullptr, format,
                                         ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::IsItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
        (has_changed || overlay.typing == id)) {
        overlay.typing = id;
        overlay.typed = number;
        return false;
    }
    if (!has_changed && (overlay.typing != id || ImGui::IsItemActive())) return false;
    if (overlay.typing == id) overlay.typing = 0;
    memcpy(at, &number, size);
    return true;
}

bool edit_integer(const char *label, const tl_field &field, void *at) {
    int type = 2 * std::countr_zero(field.size) + (field.kind == TL_FIELD_UINT); // as ImGui orders S8 to U64
    return drag(label, ImGuiDataType_S8 + type, field.size, at, 0.2f, nullptr);
}

// Every system that Talus runs on has the low bytes first.
bool edit_enum(const char *label, const tl_field &field, void *at) {
    auto is_chosen = [&](const tl_enumerator *named) { return memcmp(&named->value, at, field.size) == 0; };
    const tl_enumerator *chosen = field.type->enumerators;
    while (chosen->name && !is_chosen(chosen)) chosen++;
    if (!chosen->name) return edit_integer(label, field, at);
    if (!ImGui::BeginCombo(label, chosen->name)) return false;
    bool has_changed = false;
    for (const tl_enumerator *named = field.type->enumerators; named->name; named++) {
        if (!ImGui::Selectable(named->name, named == chosen)) continue;
        memcpy(at, &named->value, field.size);
        has_changed = true;
    }
    ImGui::EndCombo();
    return has_changed;
}

// They share a line, and then comes the label.
template <class Real> bool edit_reals(const char *label, void *at, size_t count) {
    ImGuiDataType type = sizeof(Real) == sizeof(float) ? ImGuiDataType_Float : ImGuiDataType_Double;
    float gap = ImGui::GetStyle().ItemInnerSpacing.x,
          width = (ImGui::CalcItemWidth() + gap) / float(count) - gap;
    bool has_changed = false;
    ImGui::PushID(label);
    for (size_t i = 0; i < count; i++) {
        char *item = static_cast<char *>(at) + i * sizeof(Real), id[] = {'#', '#', char('0' + i), 0};
        auto real = load<Real>(item);
        ImGui::SetNextItemWidth(std::max(width, 1.0f));
        if (drag(id, type, sizeof real, &real, 0.02f, "%.6g"))
            has_changed |= std::isfinite(real)
                               ? store(item, real)
                               : tl_fail(TL_ERROR_ARGUMENT, "%s must be a finite number", label);
        ImGui::SameLine(0, gap);
    }
    ImGui::PopID();
    ImGui::TextUnformatted(label);
    return has_changed;
}

bool edit_real(const char *label, size_t size, void *at) {
    if (size == sizeof(float)) return edit_reals<float>(label, at, 1);
    if (size == sizeof(double)) return edit_reals<double>(label, at, 1);
    auto shorter = double(load<long double>(at));
    return edit_reals<double>(label, &shorter, 1) && store(at, static_cast<long double>(shorter));
}

bool edit_matrix(const char *label, void *at) {
    bool has_changed = false;
    for (int column = 0; column < 4; column++) {
        ImGui::PushID(column);
        has_changed |= edit_reals<float>(column ? "" : label, static_cast<tl_vec4 *>(at) + column, 4);
        ImGui::PopID();
    }
    return has_changed;
}

// ---- Texts ----

bool edit_chars(const char *label, size_t size, char *at) {
    std::string text(at, strnlen(at, size));
    if (!tli_edit_text(label, text)) return false;
    if (text.size() >= size) return tl_fail(TL_ERROR_LIMIT, "%s holds at most %zu bytes", label, size - 1);
    memset(at, 0, size);
    text.copy(at, size);
    return true;
}

bool edit_string(tli_imgui &overlay, const char *label, bool is_owned, void *at) {
    char *old = load<char *>(at);
    std::string text = old ? old : "";
    if (!tli_edit_text(label, text)) return false;
    if (!is_owned) return store(at, overlay.texts.insert(text).first->c_str());
    char *copy = strdup(text.c_str());
    if (!copy) return tl_fail(TL_ERROR_MEMORY, "there is no memory for %s", label);
    free(old);
    return store(at, copy);
}

// ---- Handles ----

// By its name, or else by a number after a #.
tl_entity find_entity(const tl_world *world, const std::string &text) {
    size_t digits = text.rfind('#') + 1;
    tl_entity named = tl_find(world, text.c_str());
    if (named.id || !digits || digits == text.size() ||
        text.find_first_not_of("0123456789", digits) != std::string::npos)
        return named;
    uint64_t slot = strtoull(text.c_str() + digits, nullptr, 10);
    tl_entity found = tl_world_next_entity(world, {slot ? uint64_t(1) << 32 | uint32_t(slot - 1) : 0});
    return uint32_t(found.id) == slot ? found : tl_entity{};
}

bool edit_entity(const tl_world *world, const char *label, void *at) {
    char typed[128];
    auto entity = load<tl_entity>(at);
    (void)snprintf(typed, sizeof typed, "%s", entity.id ? tli_entity_label(world, entity).c_str() : "");
    if (!ImGui::InputTextWithHint(label, "a name or #number", typed, sizeof typed,
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll))
        return false;
    entity = *typed ? find_entity(world, typed) : tl_entity{};
    return entity.id || !*typed ? store(at, entity)
                                : tl_fail(TL_ERROR_NOT_FOUND, "there is no entity \"%s\"", typed);
}

const char *asset_label(const tl_assets *assets, tl_asset asset) {
    const char *name = tl_asset_name(assets, asset);
    return !asset.id ? "(none)" : !name ? "(removed)" : *name ? name : "(unnamed)";
}

bool edit_asset(const tl_assets *assets, const char *label, const char *type, void *at) {
    auto chosen = load<tl_asset>(at);
    if (!ImGui::BeginCombo(label, asset_label(assets, chosen))) return false;
    bool has_changed = false;
    tl_asset asset = {};
    do {
        ImGui::PushID(int(asset.id) + (asset.id != 0));
        if (ImGui::Selectable(asset_label(assets, asset), asset.id == chosen.id))
            has_changed = store(at, asset);
        ImGui::PopID();
    } while ((asset = tl_asset_next(assets, type, asset)).id);
    ImGui::EndCombo();
    return has_changed;
}

// ---- Fields ----

bool edit_fields(tli_imgui &overlay, const tl_field *fields, void *value);

bool edit_struct(tli_imgui &overlay, const char *label, const tl_field *fields, void *at) {
    if (!ImGui::TreeNode(label)) return false;
    bool has_changed = edit_fields(overlay, fields, at);
    ImGui::TreePop();
    return has_changed;
}

bool edit_item(tli_imgui &overlay, const char *label, const tl_field &field, void *at) {
    switch (field.kind) {
    case TL_FIELD_BOOL: return ImGui::Checkbox(label, static_cast<bool *>(at));
    case TL_FIELD_INT:
    case TL_FIELD_UINT:
        return (field.type && field.type->enumerators ? edit_enum : edit_integer)(label, field, at);
    case TL_FIELD_FLOAT: return edit_real(label, field.size, at);
    case TL_FIELD_VEC2:
    case TL_FIELD_VEC3:
    case TL_FIELD_VEC4:
    case TL_FIELD_QUAT: return edit_reals<float>(label, at, field.size / sizeof(float));
    case TL_FIELD_MAT4: return edit_matrix(label, at);
    case TL_FIELD_COLOR:
        return ImGui::ColorEdit4(label, static_cast<float *>(at),
                                 ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar);
    case TL_FIELD_ENTITY: return edit_entity(tl_app_world(overlay.app), label, at);
    case TL_FIELD_CHARS: return edit_chars(label, field.size, static_cast<char *>(at));
    case TL_FIELD_STRING:
    case TL_FIELD_CONST_STRING: return edit_string(overlay, label, field.kind == TL_FIELD_STRING, at);
    case TL_FIELD_ASSET:
        return edit_asset(tl_get_resource(overlay.app, tl_assets), label, field.asset_type, at);
    case TL_FIELD_STRUCT: return field.type && edit_struct(overlay, label, field.type->fields, at);
    default: ImGui::TextDisabled("%s: %zu bytes", label, field.size); return false;
    }
}

// An item that is left out shows what that stands for, and stays zero until it is edited.
bool edit_with_default(tli_imgui &overlay, const char *label, const tl_field &field, char *at) {
    bool owns_memory = field.kind == TL_FIELD_STRING || (field.type && field.type->drop);
    bool depends = field.zero_is && field.kind == TL_FIELD_FLOAT &&
                   (field.size == sizeof(float) ? std::isnan(load<float>(field.zero_is))
                                                : std::isnan(load<double>(field.zero_is)));
    if (!field.zero_is || owns_memory || depends ||
        std::count(at, at + field.size, 0) != ptrdiff_t(field.size))
        return edit_item(overlay, label, field, at);
    std::vector<max_align_t> shown(field.size / sizeof(max_align_t) + 1);
    memcpy(shown.data(), field.zero_is, field.size);
    return edit_item(overlay, label, field, shown.data()) && memcpy(at, shown.data(), field.size);
}

bool edit_array(tli_imgui &overlay, const tl_field &field, char *at) {
    if (!ImGui::TreeNode(field.name, "%s [%zu]", field.name, field.count)) return false;
    int *kept_first = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("first"));
    if (field.count > ITEMS_A_PAGE)
        ImGui::SliderInt("first", kept_first, 0, int(field.count - ITEMS_A_PAGE), "%d",
                         ImGuiSliderFlags_AlwaysClamp);
    bool has_changed = false;
    for (size_t first = size_t(*kept_first), i = first; i < std::min(first + ITEMS_A_PAGE, field.count); i++)
        has_changed |= edit_with_default(overlay, std::to_string(i).c_str(), field, at + i * field.size);
    ImGui::TreePop();
    return has_changed;
}

bool edit_fields(tli_imgui &overlay, const tl_field *fields, void *value) {
    if (!fields) ImGui::TextDisabled("It has no TL_FIELDS.");
    bool has_changed = false;
    for (const tl_field *field = fields; field && field->name; field++) {
        char *at = static_cast<char *>(value) + field->offset;
        has_changed |= field->count ? edit_array(overlay, *field, at)
                                    : edit_with_default(overlay, field->name, *field, at);
    }
    return has_changed;
}

int grow_text(ImGuiInputTextCallbackData *data) {
    auto *text = static_cast<std::string *>(data->UserData);
    text->resize(size_t(data->BufTextLen));
    data->Buf = text->data();
    return 0;
}

} // namespace

bool tli_edit_text(const char *label, std::string &text, const char *hint) {
    bool has_changed = ImGui::InputTextWithHint(label, hint, text.data(), text.capacity() + 1,
                                                ImGuiInputTextFlags_CallbackResize, grow_text, &text);
    text.resize(strlen(text.c_str()));
    return has_changed;
}

std::string tli_entity_label(const tl_world *world, tl_entity entity) {
    const tl_name *name = tl_get(world, entity, tl_name);
    std::string label = name ? std::string(name->text) + " " : tl_alive(world, entity) ? "" : "(despawned) ";
    return label + "#" + std::to_string(uint32_t(entity.id));
}

bool tl_imgui_edit_raw(const tl_field *fields, void *value) {
    tli_imgui *overlay = tli_open_overlay("tl_imgui_edit");
    if (!overlay || (!value && !tl_fail(TL_ERROR_ARGUMENT, "tl_imgui_edit: the value is NULL"))) return false;
    ImGui::PushID(fields);
    bool has_changed = edit_fields(*overlay, fields, value);
    ImGui::PopID();
    return has_changed;
}
