/// The inspector: a window on a running app's entities, resources, systems, memory, assets and drawables. It
/// edits what has TL_FIELDS. It is part of talus::imgui, which then defines TALUS_HAS_INSPECTOR for the
/// programs that link it.
///
///     tl_add_plugin(app, tl_inspector_plugin, NULL); // then press F1, or start with --inspect
#pragma once

#include <talus/app.h>
#include <talus/input.h>

TL_BEGIN_DECLS

/// The inspector plugin's options.
typedef struct {
    tl_key key; ///< Shows and hides it. Left out, it is F1.
} tl_inspector_desc;

/// Adds the graphics plugin, and the system "tl_inspector", last in `TL_POST_UPDATE`. It is shown while
/// `inspect` of `tl_settings` is set, which a system may change. ImGui sleeps while it is hidden, so for
/// widgets of your own add its plugin too.
TL_API void tl_inspector_plugin(tl_app *app, const tl_inspector_desc *desc);

TL_END_DECLS
