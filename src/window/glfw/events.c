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

static void queue(GLFWwindow *window, tli_event event) {
    (void)tli_array_push(&owner(window)->events, event);
}

static void queue_key(GLFWwindow *window, uint32_t key, int action) {
    if (action == GLFW_REPEAT) return;
    queue(window,
          (tli_event){.kind = action == GLFW_PRESS ? TLI_EVENT_PRESS : TLI_EVENT_RELEASE, .code = key});
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    queue_key(window, translate_key(key), action);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    if (button <= GLFW_MOUSE_BUTTON_5) queue_key(window, (uint32_t)(TL_MOUSE_LEFT + button), action);
}

static void on_character(GLFWwindow *window, unsigned code_point) {
    queue(window, (tli_event){.kind = TLI_EVENT_CHARACTER, .code = code_point});
}

float tli_desktop_pixels_per_point(const tli_desktop *desktop) {
    bool known = desktop->point_width > 0 && desktop->status.width > 0;
    return known ? (float)desktop->status.width / (float)desktop->point_width : 1;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    tli_desktop *desktop = owner(window);
    if (desktop->status.cursor_mode == TL_CURSOR_GRABBED) {
        queue(window, (tli_event){TLI_EVENT_MOTION, .x = (float)(x - desktop->grab_x),
                                  .y = (float)(y - desktop->grab_y)});
        desktop->grab_x = x;
        desktop->grab_y = y;
    } else {
        float scale = tli_desktop_pixels_per_point(desktop);
        queue(window, (tli_event){TLI_EVENT_CURSOR, .x = (float)x * scale, .y = (float)y * scale});
    }
}

// A drag goes on reporting positions outside the window, so leaving during one is no jump.
static void on_cursor_crossing(GLFWwindow *window, int entered) {
    if (entered) return;
    for (int button = 0; button <= GLFW_MOUSE_BUTTON_LAST; button++)
        if (glfwGetMouseButton(window, button) == GLFW_PRESS) return;
    queue(window, (tli_event){.kind = TLI_EVENT_LEAVE});
}

// GLFW's x is positive to the left.
static void on_scroll(GLFWwindow *window, double x, double y) {
    queue(window, (tli_event){TLI_EVENT_SCROLL, .x = (float)-x, .y = (float)y});
}

static void on_focus(GLFWwindow *window, int focused) {
    owner(window)->status.focused = focused;
    if (!focused) queue(window, (tli_event){.kind = TLI_EVENT_BLUR});
}

static void on_close(GLFWwindow *window) { owner(window)->status.close_requested = true; }

static void on_minimise(GLFWwindow *window, int minimised) { owner(window)->minimised = minimised; }

static void on_resize(GLFWwindow *window, int width, int height) {
    tli_desktop *desktop = owner(window);
    desktop->status.width = (uint32_t)width;
    desktop->status.height = (uint32_t)height;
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
