// Hands Talus's input events and clipboard to ImGui.
#include "imgui/overlay.h"

#include <cfloat>

namespace {

struct Key {
    tl_key ours;
    int theirs;
};

// clang-format off
const Key KEYS[] = {
    {TL_KEY_TAB, ImGuiKey_Tab},             {TL_KEY_LEFT, ImGuiKey_LeftArrow},  {TL_KEY_RIGHT, ImGuiKey_RightArrow},
    {TL_KEY_UP, ImGuiKey_UpArrow},          {TL_KEY_DOWN, ImGuiKey_DownArrow},  {TL_KEY_PAGE_UP, ImGuiKey_PageUp},
    {TL_KEY_PAGE_DOWN, ImGuiKey_PageDown},  {TL_KEY_HOME, ImGuiKey_Home},       {TL_KEY_END, ImGuiKey_End},
    {TL_KEY_INSERT, ImGuiKey_Insert},       {TL_KEY_DELETE, ImGuiKey_Delete},   {TL_KEY_BACKSPACE, ImGuiKey_Backspace},
    {TL_KEY_SPACE, ImGuiKey_Space},         {TL_KEY_ENTER, ImGuiKey_Enter},     {TL_KEY_ESCAPE, ImGuiKey_Escape},
#if IMGUI_VERSION_NUM < 18700
    {TL_KEY_PAD_ENTER, ImGuiKey_KeyPadEnter},
    {TL_KEY_A, ImGuiKey_A}, {TL_KEY_C, ImGuiKey_C}, {TL_KEY_V, ImGuiKey_V},
    {TL_KEY_X, ImGuiKey_X}, {TL_KEY_Y, ImGuiKey_Y}, {TL_KEY_Z, ImGuiKey_Z},
#else
    {TL_KEY_PAD_ENTER, ImGuiKey_KeypadEnter},   {TL_KEY_PAD_DECIMAL, ImGuiKey_KeypadDecimal},
    {TL_KEY_PAD_DIVIDE, ImGuiKey_KeypadDivide}, {TL_KEY_PAD_MULTIPLY, ImGuiKey_KeypadMultiply},
    {TL_KEY_PAD_ADD, ImGuiKey_KeypadAdd},       {TL_KEY_PAD_SUBTRACT, ImGuiKey_KeypadSubtract},
    {TL_KEY_APOSTROPHE, ImGuiKey_Apostrophe},   {TL_KEY_COMMA, ImGuiKey_Comma},
    {TL_KEY_MINUS, ImGuiKey_Minus},             {TL_KEY_PERIOD, ImGuiKey_Period},
    {TL_KEY_SLASH, ImGuiKey_Slash},             {TL_KEY_SEMICOLON, ImGuiKey_Semicolon},
    {TL_KEY_EQUAL, ImGuiKey_Equal},             {TL_KEY_BACKSLASH, ImGuiKey_Backslash},
    {TL_KEY_LEFT_BRACKET, ImGuiKey_LeftBracket}, {TL_KEY_RIGHT_BRACKET, ImGuiKey_RightBracket},
    {TL_KEY_GRAVE, ImGuiKey_GraveAccent},       {TL_KEY_MENU, ImGuiKey_Menu},
    {TL_KEY_LEFT_SHIFT, ImGuiKey_LeftShift},    {TL_KEY_RIGHT_SHIFT, ImGuiKey_RightShift},
    {TL_KEY_LEFT_CONTROL, ImGuiKey_LeftCtrl},   {TL_KEY_RIGHT_CONTROL, ImGuiKey_RightCtrl},
    {TL_KEY_LEFT_ALT, ImGuiKey_LeftAlt},        {TL_KEY_RIGHT_ALT, ImGuiKey_RightAlt},
    {TL_KEY_LEFT_SUPER, ImGuiKey_LeftSuper},    {TL_KEY_RIGHT_SUPER, ImGuiKey_RightSuper},
#endif
};
// clang-format on

bool is_stroke(const tl_input_event &event) {
    return event.kind == TL_INPUT_PRESS || event.kind == TL_INPUT_RELEASE;
}

// `left` is the left one of a pair of modifiers.
bool is_either_held(const tli_imgui &overlay, tl_key left) {
    return overlay.is_held[left] || overlay.is_held[left + TL_KEY_RIGHT_SHIFT - TL_KEY_LEFT_SHIFT];
}

#if IMGUI_VERSION_NUM < 18700

void set_pointer(ImGuiIO &io, float x, float y) { io.MousePos = {x, y}; }

void add_wheel(ImGuiIO &io, float x, float y) {
    io.MouseWheelH += x;
    io.MouseWheel += y;
}

void set_key(ImGuiIO &io, const tli_imgui &overlay, tl_key key) {
    (key >= TL_MOUSE_LEFT ? io.MouseDown[key - TL_MOUSE_LEFT] : io.KeysDown[key]) = overlay.is_held[key];
    io.KeyShift = is_either_held(overlay, TL_KEY_LEFT_SHIFT);
    io.KeyCtrl = is_either_held(overlay, TL_KEY_LEFT_CONTROL);
    io.KeyAlt = is_either_held(overlay, TL_KEY_LEFT_ALT);
    io.KeySuper = is_either_held(overlay, TL_KEY_LEFT_SUPER);
}

// This ImGui sees only what is down at a frame, so what follows a click or a key that it knows waits for the
// next.
bool ends_frame(const tl_input_event &event, bool has_typed) {
    if (!is_stroke(event)) return false;
    if (event.key >= TL_MOUSE_LEFT) return true;
    for (const Key &key : KEYS)
        if (key.ours == event.key) return event.kind == TL_INPUT_PRESS || !has_typed;
    return false;
}

#else

void set_pointer(ImGuiIO &io, float x, float y) { io.AddMousePosEvent(x, y); }

void add_wheel(ImGuiIO &io, float x, float y) { io.AddMouseWheelEvent(x, y); }

int their_key(tl_key ours) {
    if (ours <= TL_KEY_Z) return ImGuiKey_A + (ours - TL_KEY_A);
    if (ours <= TL_KEY_9) return ImGuiKey_0 + (ours - TL_KEY_0);
    if (ours <= TL_KEY_F12) return ImGuiKey_F1 + (ours - TL_KEY_F1);
    if (ours <= TL_KEY_PAD_9) return ImGuiKey_Keypad0 + (ours - TL_KEY_PAD_0);
    for (const Key &key : KEYS)
        if (key.ours == ours) return key.theirs;
    return ImGuiKey_None;
}

void set_key(ImGuiIO &io, const tli_imgui &overlay, tl_key key) {
#if IMGUI_VERSION_NUM < 18900
    const ImGuiKey modifiers[] = {ImGuiKey_ModShift, ImGuiKey_ModCtrl, ImGuiKey_ModAlt, ImGuiKey_ModSuper};
#else
    const ImGuiKey modifiers[] = {ImGuiMod_Shift, ImGuiMod_Ctrl, ImGuiMod_Alt, ImGuiMod_Super};
#endif
    for (int i = 0; i < 4; i++)
        io.AddKeyEvent(modifiers[i], is_either_held(overlay, tl_key(TL_KEY_LEFT_SHIFT + i)));
    if (key >= TL_MOUSE_LEFT) io.AddMouseButtonEvent(key - TL_MOUSE_LEFT, overlay.is_held[key]);
    else io.AddKeyEvent(ImGuiKey(their_key(key)), overlay.is_held[key]);
}

// This ImGui has a queue of its own.
bool ends_frame(const tl_input_event &, bool) { return false; }

#endif

void apply(tli_imgui &overlay, const tli_waiting_event &waiting, float scale) {
    ImGuiIO &io = ImGui::GetIO();
    const tl_input_event &event = waiting.event;
    if (is_stroke(event)) {
        overlay.is_held[event.key] = event.kind == TL_INPUT_PRESS;
        set_key(io, overlay, event.key);
    }
    if (event.kind == TL_INPUT_CURSOR) set_pointer(io, event.x / scale, event.y / scale);
    if (event.kind == TL_INPUT_LEAVE) set_pointer(io, -FLT_MAX, -FLT_MAX);
    if (event.kind == TL_INPUT_SCROLL) add_wheel(io, -event.x, event.y);
    if (event.kind == TL_INPUT_TEXT) io.AddInputCharactersUTF8(waiting.text.c_str());
}

// A browser gives the clipboard only with the shortcut, so ImGui gets what was last pasted or copied.
template <class Context> const char *paste(Context *) { return tli_current_overlay()->clipboard.c_str(); }

template <class Context> void copy(Context *, const char *text) {
    tli_imgui *overlay = tli_current_overlay();
    overlay->clipboard = text;
    tl_window_copy(tl_get_resource(overlay->app, tl_window), text);
}

} // namespace

void tli_imgui_set_up_input() {
#if IMGUI_VERSION_NUM < 18700
    for (const Key &key : KEYS) ImGui::GetIO().KeyMap[key.theirs] = key.ours;
#endif
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = paste;
    ImGui::GetIO().SetClipboardTextFn = copy;
#else
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = paste;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = copy;
#endif
}

void tli_imgui_find_pointer(tli_imgui &overlay, const tl_input *input) {
    tl_vec2 at = tl_input_cursor(input);
    overlay.waiting.push_back({{.kind = TL_INPUT_CURSOR, .x = at.x, .y = at.y}, ""});
}

void tli_imgui_feed(tli_imgui &overlay, const tl_input *input, float scale) {
    for (size_t i = 0; i < tl_input_event_count(input); i++) {
        tl_input_event event = tl_input_event_at(input, i);
        if (event.kind == TL_INPUT_PRESS) overlay.is_pressed[event.key] = true;
        if (event.kind == TL_INPUT_PASTE) overlay.clipboard = event.text;
        else overlay.waiting.push_back({event, event.text ? event.text : ""});
    }
    for (bool is_over = false, has_typed = false; !is_over && !overlay.waiting.empty();
         overlay.waiting.pop_front()) {
        const tli_waiting_event &next = overlay.waiting.front();
        is_over = ends_frame(next.event, has_typed);
        if (is_over && has_typed) break; // or the key would act before the text
        has_typed |= next.event.kind == TL_INPUT_TEXT;
        apply(overlay, next, scale);
    }
}
