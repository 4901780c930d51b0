// Each window system's own handles, from which WebGPU makes a surface.
#include "window/glfw/desktop.h"

#if defined(_WIN32)

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

tli_surface_source tli_desktop_surface(GLFWwindow *window) {
    return (tli_surface_source){TLI_SURFACE_WIN32, .display = GetModuleHandleW(NULL),
                                .handle = glfwGetWin32Window(window)};
}

#elif defined(__APPLE__)

#include "window/glfw/cocoa.h"

tli_surface_source tli_desktop_surface(GLFWwindow *window) {
    id view = SEND(id, )(glfwGetCocoaWindow(window), sel_registerName("contentView"));
    id layer = SEND(id, )((id)objc_getClass("CAMetalLayer"), sel_registerName("layer"));
    if (!view || !layer) return (tli_surface_source){.kind = TLI_SURFACE_NONE};
    float scale = 1;
    glfwGetWindowContentScale(window, &scale, NULL);
    SEND(void, , double)(layer, sel_registerName("setContentsScale:"), scale);
    SEND(void, , id)(view, sel_registerName("setLayer:"), layer);
    SEND(void, , BOOL)(view, sel_registerName("setWantsLayer:"), YES);
    return (tli_surface_source){TLI_SURFACE_METAL, .handle = layer};
}

#else

// GLFW 3.3 is built for X11 or for Wayland, under one library name, and 3.4 for either or both. Weak
// references let one program run with any of them, and need neither system's headers.
__attribute__((weak)) void *glfwGetX11Display(void);
__attribute__((weak)) unsigned long glfwGetX11Window(GLFWwindow *window);
__attribute__((weak)) void *glfwGetWaylandDisplay(void);
__attribute__((weak)) void *glfwGetWaylandWindow(GLFWwindow *window);

tli_surface_source tli_desktop_surface(GLFWwindow *window) {
    if (glfwGetWaylandDisplay && glfwGetWaylandDisplay())
        return (tli_surface_source){TLI_SURFACE_WAYLAND, .display = glfwGetWaylandDisplay(),
                                    .handle = glfwGetWaylandWindow(window)};
    if (glfwGetX11Display && glfwGetX11Display())
        return (tli_surface_source){TLI_SURFACE_X11, .display = glfwGetX11Display(),
                                    .id = glfwGetX11Window(window)};
    return (tli_surface_source){.kind = TLI_SURFACE_NONE};
}

#endif
