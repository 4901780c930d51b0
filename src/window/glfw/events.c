#include "window/glfw/desktop.h"

// Each row is a run of keys that both enums list in the same order.
static const struct {
    int first, last;
    tl_key key;
} KEY_RUNS[] = {
    {GLFW_KEY_A, GLFW_KEY_Z, TL_KEY_A},
    {GLFW_KEY_0, GLFW_KEY_9, TL_KEY_0},
    {GLFW_KEY_F1, GLFW_KEY_F12, TL_KEY_F1},
    {GLFW_KEY_KP_0, GLFW_KEY_KP_EQUAL, TL_KEY_PAD_0},
    {GLFW_KEY_SPACE, GLFW_KEY_SPACE, TL_KEY_SPACE},
    {GLFW_KEY_APOSTROPHE, GLFW_KEY_APOSTROPHE, TL_KEY_APOSTROPHE},
    {GLFW_KEY_COMMA, GLFW_KEY_SLASH, TL_KEY_COMMA},
    {GLFW_KEY_SEMICOLON, GLFW_KEY_SEMICOLON, TL_KEY_SEMICOLON},
    {GLFW_KEY_EQUAL, GLFW_KEY_EQUAL, TL_KEY_EQUAL},
    {GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET, TL_KEY_LEFT_BRACKET},
    {GLFW_KEY_GRAVE_ACCENT, GLFW_KEY_GRAVE_ACCENT, TL_KEY_GRAVE},
    {GLFW_KEY_WORLD_1, GLFW_KEY_WORLD_1, TL_KEY_ISO_BACKSLASH}, // on X11 and macOS
    {GLFW_KEY_WORLD_2, GLFW_KEY_WORLD_2, TL_KEY_ISO_BACKSLASH}, // on Wayland and Windows
    {GLFW_KEY_ESCAPE, GLFW_KEY_END, TL_KEY_ESCAPE},
    {GLFW_KEY_CAPS_LOCK, GLFW_KEY_PAUSE, TL_KEY_CAPS_LOCK},
    {GLFW_KEY_MENU, GLFW_KEY_MENU, TL_KEY_MENU},
    {GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SUPER, TL_KEY_LEFT_SHIFT},
};

static uint32_t translate_key(int key) {
    for (size_t i = 0; i < TLI_COUNT(KEY_RUNS); i++)
        if (key >= KEY_RUNS[i].first && key <= KEY_RUNS[i].last)
            return (uint32_t)KEY_RUNS[i].key + (uint32_t)(key - KEY_RUNS[i].first);
    return TL_KEY_NONE;
}

static tli_desktop *owner(GLFWwindow *window) { return glfwGetWindowUserPointer(window); }

static void queue(GLFWwindow *window, tli_desktop_event event) {
    (void)tli_array_push(&owner(window)->events, event);
}

static void queue_key(GLFWwindow *window, uint32_t key, int action) {
    static const tl_input_kind KINDS[] = {
        [GLFW_PRESS] = TL_INPUT_PRESS, [GLFW_RELEASE] = TL_INPUT_RELEASE, [GLFW_REPEAT] = TL_INPUT_REPEAT};
    queue(window, (tli_desktop_event){.kind = KINDS[action], .code = key});
}

// A shortcut goes by the letter on the key, or by its place in a layout with no Latin letters.
static bool is_v(int key, int scancode) {
    const char *name = glfwGetKeyName(key, scancode);
    bool is_ascii = name && (unsigned char)name[0] < 0x80;
    return is_ascii ? name[0] == 'v' : key == GLFW_KEY_V;
}

static bool is_paste_shortcut(int key, int scancode, int modifiers) {
#if defined(__APPLE__)
    const int command = GLFW_MOD_SUPER;
#else
    const int command = GLFW_MOD_CONTROL;
#endif
    if (key == GLFW_KEY_INSERT) return modifiers == GLFW_MOD_SHIFT;
    return (modifiers & ~GLFW_MOD_SHIFT) == command && is_v(key, scancode);
}

void tli_desktop_queue_paste(tli_desktop *desktop) {
    queue(desktop->window, (tli_desktop_event){.kind = TL_INPUT_PASTE});
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    queue_key(window, translate_key(key), action);
    if (action != GLFW_RELEASE && is_paste_shortcut(key, scancode, modifiers))
        tli_desktop_queue_paste(owner(window));
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button <= GLFW_MOUSE_BUTTON_5) queue_key(window, (uint32_t)(TL_MOUSE_LEFT + button), action);
}

static void on_character(GLFWwindow *window, unsigned code_point) {
    queue(window, (tli_desktop_event){.kind = TL_INPUT_TEXT, .code = code_point});
}

float tli_desktop_pixels_per_point(const tli_desktop *desktop) {
    bool known = desktop->point_width > 0 && desktop->status.width > 0;
    return known ? (float)desktop->status.width / (float)desktop->point_width : 1;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    tli_desktop *desktop = owner(window);
    if (desktop->status.cursor_mode == TL_CURSOR_GRABBED) {
        queue(window, (tli_desktop_event){TL_INPUT_MOTION, .x = (float)(x - desktop->grab_x),
                                          .y = (float)(y - desktop->grab_y)});
        desktop->grab_x = x;
        desktop->grab_y = y;
    } else {
        float scale = tli_desktop_pixels_per_point(desktop);
        queue(window, (tli_desktop_event){TL_INPUT_CURSOR, .x = (float)x * scale, .y = (float)y * scale});
    }
}

// A drag goes on reporting positions outside the window, so leaving during one is no jump.
static void on_cursor_crossing(GLFWwindow *window, int entered) {
    if (entered) return;
    for (int button = 0; button <= GLFW_MOUSE_BUTTON_LAST; button++)
        if (glfwGetMouseButton(window, button) == GLFW_PRESS) return;
    queue(window, (tli_desktop_event){.kind = TL_INPUT_LEAVE});
}

// GLFW's x is positive to the left.
static void on_scroll(GLFWwindow *window, double x, double y) {
    queue(window, (tli_desktop_event){TL_INPUT_SCROLL, .x = (float)-x, .y = (float)y});
}

static void on_focus(GLFWwindow *window, int focused) {
    owner(window)->status.focused = focused;
    if (!focused) queue(window, (tli_desktop_event){.kind = TL_INPUT_BLUR});
}

static void on_close(GLFWwindow *window) { owner(window)->status.close_requested = true; }

static void on_minimise(GLFWwindow *window, int minimised) { owner(window)->minimised = minimised; }

static void on_resize(GLFWwindow *window, int width, int height) {
    tli_desktop *desktop = owner(window);
    desktop->status.width = (uint32_t)width;
    desktop->status.height = (uint32_t)height;
    desktop->moved = true;
}

static void on_move(GLFWwindow *window, int x, int y) {
    (void)x, (void)y;
    owner(window)->moved = true;
}

static void on_resize_in_points(GLFWwindow *window, int width, int height) {
    (void)height;
    owner(window)->point_width = width;
}

static void on_scale(GLFWwindow *window, float x, float y) {
    (void)y;
    owner(window)->status.scale = x > 0 ? x : 1;
}

void tli_desktop_listen(tli_desktop *desktop) {
    GLFWwindow *window = desktop->window;
    glfwSetWindowUserPointer(window, desktop);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetCursorEnterCallback(window, on_cursor_crossing);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetWindowFocusCallback(window, on_focus);
    glfwSetWindowCloseCallback(window, on_close);
    glfwSetWindowIconifyCallback(window, on_minimise);
    glfwSetWindowPosCallback(window, on_move);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetWindowSizeCallback(window, on_resize_in_points);
    glfwSetWindowContentScaleCallback(window, on_scale);

    int width = 0, height = 0;
    float scale = 1;
    glfwGetFramebufferSize(window, &width, &height);
    glfwGetWindowSize(window, &desktop->point_width, NULL);
    glfwGetWindowContentScale(window, &scale, NULL);
    on_resize(window, width, height);
    on_scale(window, scale, scale);
    desktop->status.focused = glfwGetWindowAttrib(window, GLFW_FOCUSED);
}

static void take_paste(tl_input *input) {
    const char *text = glfwGetClipboardString(NULL);
    if (text) tli_input_apply(input, (tl_input_event){.kind = TL_INPUT_PASTE, .text = text});
}

void tli_desktop_take_events(tli_desktop *desktop, tl_input *input) {
    // By index, since reading the clipboard may run callbacks that queue more.
    for (size_t i = 0; i < desktop->events.count; i++) {
        tli_desktop_event event = desktop->events.items[i];
        switch (event.kind) {
        case TL_INPUT_TEXT: tli_input_type(input, event.code); break;
        case TL_INPUT_PASTE: take_paste(input); break;
        case TL_INPUT_BLUR: tli_input_release_keys(input); break;
        default:
            tli_input_apply(input,
                            (tl_input_event){event.kind, (tl_key)event.code, .x = event.x, .y = event.y});
        }
    }
    desktop->events.count = 0;
}
