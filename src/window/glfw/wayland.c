#include "window/glfw/wayland.h"

#include <talus/error.h>

#if defined(_WIN32) || defined(__APPLE__)

tli_wayland *tli_wayland_open(tli_surface_source surface) {
    (void)surface;
    tl_fail(TL_ERROR_UNSUPPORTED, "this platform has no Wayland");
    return NULL;
}

void tli_wayland_close(tli_wayland *wayland) { (void)wayland; }

void tli_wayland_expect_refresh(tli_wayland *wayland) { (void)wayland; }

bool tli_wayland_await_refresh(tli_wayland *wayland) {
    (void)wayland;
    return true;
}

bool tli_wayland_poll_hidden(tli_wayland *wayland) {
    (void)wayland;
    return false;
}

#else

#include "base/array.h"
#include "base/clock.h"

#include <dlfcn.h>
#include <math.h>
#include <poll.h>
#include <string.h>

// In seconds. The first is longer than any display's refresh. The second outlasts a slow frame, and the one
// answer a second that some compositors give a hidden window.
#define LONGEST_WAIT 0.1
#define HIDDEN_AFTER 1.5

enum { WL_SURFACE_FRAME = 3 }; // the request's number in the protocol

// GLFW has loaded libwayland-client. Finding its functions at run time spares X11 users the dependency.
typedef struct {
    void *(*create_queue)(void *display);
    void (*destroy_queue)(void *queue);
    void *(*request)(void *proxy, uint32_t opcode, const void *interface, ...);
    void (*set_queue)(void *proxy, void *queue);
    int (*add_listener)(void *proxy, const void *listener, void *user);
    void (*destroy)(void *proxy);
    int (*prepare_read)(void *display, void *queue);
    void (*cancel_read)(void *display);
    int (*read_events)(void *display);
    int (*dispatch)(void *display, void *queue);
    int (*flush)(void *display);
    int (*get_fd)(void *display);
    const void *callback_interface;
} client_library;

struct tli_wayland {
    void *module;
    client_library wl;
    void *display, *surface;
    void *queue;         // of its own, so that waiting delivers no resize in the middle of a tick
    void *callback;      // the open question, or NULL
    double silent_since; // the first poll that found it open, or 0
};

static bool load(tli_wayland *wayland) {
    client_library *wl = &wayland->wl;
    const struct {
        void *field;
        const char *name;
    } symbols[] = {
        {&wl->create_queue, "wl_display_create_queue"},
        {&wl->destroy_queue, "wl_event_queue_destroy"},
        {&wl->request, "wl_proxy_marshal_constructor"},
        {&wl->set_queue, "wl_proxy_set_queue"},
        {&wl->add_listener, "wl_proxy_add_listener"},
        {&wl->destroy, "wl_proxy_destroy"},
        {&wl->prepare_read, "wl_display_prepare_read_queue"},
        {&wl->cancel_read, "wl_display_cancel_read"},
        {&wl->read_events, "wl_display_read_events"},
        {&wl->dispatch, "wl_display_dispatch_queue_pending"},
        {&wl->flush, "wl_display_flush"},
        {&wl->get_fd, "wl_display_get_fd"},
        {&wl->callback_interface, "wl_callback_interface"},
    };
    wayland->module = dlopen("libwayland-client.so.0", RTLD_LAZY);
    if (!wayland->module) return false;
    for (size_t i = 0; i < TLI_COUNT(symbols); i++) {
        void *address = dlsym(wayland->module, symbols[i].name);
        if (!address) return false;
        memcpy(symbols[i].field, &address, sizeof address);
    }
    return true;
}

tli_wayland *tli_wayland_open(tli_surface_source surface) {
    tli_wayland *wayland = tl_alloc(sizeof *wayland);
    if (!wayland) return NULL;
    *wayland = (tli_wayland){.display = surface.display, .surface = surface.handle};
    if (load(wayland)) wayland->queue = wayland->wl.create_queue(wayland->display);
    if (wayland->queue) return wayland;
    tl_fail(TL_ERROR_UNSUPPORTED, "cannot use libwayland-client.so.0; install it, or run with --headless");
    tli_wayland_close(wayland);
    return NULL;
}

void tli_wayland_close(tli_wayland *wayland) {
    if (!wayland) return;
    if (wayland->callback) wayland->wl.destroy(wayland->callback);
    if (wayland->queue) wayland->wl.destroy_queue(wayland->queue);
    if (wayland->module) dlclose(wayland->module);
    tl_free(wayland);
}

static void on_answer(void *user, void *callback, uint32_t time) {
    (void)time;
    tli_wayland *wayland = user;
    wayland->wl.destroy(callback);
    wayland->callback = NULL;
    wayland->silent_since = 0;
}

void tli_wayland_expect_refresh(tli_wayland *wayland) {
    static const struct { void (*done)(void *user, void *callback, uint32_t time); } LISTENER = {on_answer};
    if (!wayland || wayland->callback) return;
    const client_library *wl = &wayland->wl;
    wayland->callback = wl->request(wayland->surface, WL_SURFACE_FRAME, wl->callback_interface, NULL);
    if (!wayland->callback) return;
    wl->set_queue(wayland->callback, wayland->queue);
    wl->add_listener(wayland->callback, &LISTENER, wayland);
}

// Takes what the compositor sends within `seconds`. False if the connection is broken.
static bool receive(tli_wayland *wayland, double seconds) {
    const client_library *wl = &wayland->wl;
    if (wl->prepare_read(wayland->display, wayland->queue) == 0) {
        wl->flush(wayland->display);
        struct pollfd connection = {.fd = wl->get_fd(wayland->display), .events = POLLIN};
        if (poll(&connection, 1, (int)ceil(seconds * 1000)) <= 0) wl->cancel_read(wayland->display);
        else if (wl->read_events(wayland->display) < 0) return false;
    }
    return wl->dispatch(wayland->display, wayland->queue) >= 0;
}

bool tli_wayland_await_refresh(tli_wayland *wayland) {
    if (!wayland) return true;
    double deadline = tli_clock_now() + LONGEST_WAIT;
    while (wayland->callback) {
        double left = deadline - tli_clock_now();
        if (left <= 0 || !receive(wayland, left)) return false;
    }
    return true;
}

bool tli_wayland_poll_hidden(tli_wayland *wayland) {
    if (!wayland) return false;
    if (wayland->callback) receive(wayland, 0);
    if (!wayland->callback) return false;
    double now = tli_clock_now();
    if (wayland->silent_since == 0) wayland->silent_since = now;
    return now - wayland->silent_since > HIDDEN_AFTER;
}

#endif
