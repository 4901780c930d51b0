/// The window, a resource that the graphics plugin adds: a desktop window, or a canvas in a browser.
/// Headless runs have it too, with the size of the frame and nothing on screen, so systems need no
/// second path. Sizes are in the frame's own pixels. A change is a request: it is passed on at the
/// start of the next tick, and the getters tell what the desktop or the page granted.
#pragma once

#include <talus/base.h>
#include <talus/type.h>

TL_BEGIN_DECLS

/// The window's state. Use it as `read(tl_window, window)` or `write(tl_window, window)`.
typedef struct tl_window tl_window;
TL_OPAQUE_TYPE(tl_window);

/// What the mouse pointer does over the window.
typedef enum {
    TL_CURSOR_VISIBLE = 0, ///< The usual arrow.
    TL_CURSOR_HIDDEN = 1,  ///< Invisible, and free to leave.
    TL_CURSOR_GRABBED = 2, ///< Invisible and held in place; read `tl_input_motion`.
} tl_cursor_mode;

/// The width in pixels; 0 while the window is minimised or has no area.
TL_API uint32_t tl_window_width(const tl_window *window);

/// The height in pixels; 0 while the window is minimised or has no area.
TL_API uint32_t tl_window_height(const tl_window *window);

/// Whether the size differs from that of the tick before. True on the first tick.
TL_API bool tl_window_resized(const tl_window *window);

/// Pixels to a logical point: 1 on a plain display and headless, 2 on a typical HiDPI one.
TL_API float tl_window_scale(const tl_window *window);

/// Whether the keyboard goes to this window.
TL_API bool tl_window_focused(const tl_window *window);

/// Whether the user asked to close the window since the tick before. The app ends after this tick,
/// with code 0, unless the graphics plugin was given `.keep_open`.
TL_API bool tl_window_close_requested(const tl_window *window);

/// The title, in UTF-8. It lives until the title is next set.
TL_API const char *tl_window_title(const tl_window *window);

/// Whether the window fills its monitor, be it at the app's request or the user's.
TL_API bool tl_window_fullscreen(const tl_window *window);

/// Whether frames wait for the display's refresh.
TL_API bool tl_window_vsync(const tl_window *window);

/// What the pointer does. In a browser, Escape ends a grab.
TL_API tl_cursor_mode tl_window_cursor_mode(const tl_window *window);

/// Sets the title, which is copied. Fails if it is NULL or not UTF-8.
TL_API bool tl_window_set_title(tl_window *window, const char *title);

/// Asks for a size in pixels. Fails unless each side is from 1 to 16384.
TL_API bool tl_window_set_size(tl_window *window, uint32_t width, uint32_t height);

/// Asks to fill the monitor, or to go back. A browser may put it off until the next click or key.
TL_API bool tl_window_set_fullscreen(tl_window *window, bool fullscreen);

/// Sets whether frames wait for the display's refresh. In a browser they always do.
TL_API bool tl_window_set_vsync(tl_window *window, bool vsync);

/// Asks to show, hide or grab the pointer. A browser may put a grab off until the next click or key.
/// Fails on an unknown mode.
TL_API bool tl_window_set_cursor_mode(tl_window *window, tl_cursor_mode mode);

/// Asks to put a copy of `text` on the clipboard. A browser may put it off until the next click or key.
/// A headless app has a clipboard of its own. Fails if `text` is NULL or not UTF-8.
TL_API bool tl_window_copy(tl_window *window, const char *text);

/// What `tl_window_copy` was last given, or "". It lives until the next copy.
TL_API const char *tl_window_copied(const tl_window *window);

/// Asks for the clipboard's text, as a Paste button would; the shortcut needs no call. A later tick finds
/// it in `tl_input_pasted`, unless there is none or the user of a browser refuses.
TL_API bool tl_window_paste(tl_window *window);

TL_END_DECLS
