/// What makes a timeline a lesson to watch: sections, sound, captions, and a bar to play it with.
///
///     tl_section(scene, "proof", t);
///     double spoken = tl_play_sound(scene, "proof.wav", TL_AT(t));
///     tl_caption(scene, "Add one to both sides.", tl_between(t, spoken));
#pragma once

#include <talus/sound.h>
#include <talus/timeline.h>

TL_BEGIN_DECLS

/// Starts a section, which lasts until the next. It is a chapter of a video and a mark on the bar, and
/// `--section` plays or records it alone. The name is copied, and must be new.
TL_API bool tl_section(tl_scene *scene, const char *name, double at);

/// Plays a sound file in step with the timeline, and returns when it ends. A `duration` cuts it short. The
/// file is loaded as `tl_scene_font` loads one.
TL_API double tl_play_sound(tl_scene *scene, const char *path, tl_when when);

/// The same with a volume, a pan, a start within the file, or looping, which needs a duration. That of `when`
/// wins over that of `desc`.
TL_API double tl_play_sound_with(tl_scene *scene, const char *path, const tl_voice_desc *desc, tl_when when);

/// Shows words at the foot of the frame or, under `--subtitles`, writes them as a track of the video and as
/// an SRT file. The text is copied.
TL_API double tl_caption(tl_scene *scene, const char *text, tl_when when);

/// Speaks a line with its caption, and returns when it ends. It plays a file in the folder `voice` that is
/// named after the words. If there is none, espeak-ng makes it, as a draft to replace with a recording of
/// your own.
TL_API double tl_say(tl_scene *scene, const char *words, tl_when when);

/// Gives a window or a page a bar with play, the time, scrubbing and the sections, or takes it away.
/// `TL_SCENE_MAIN` turns it on. It never shows in a run that is headless or saves a screenshot.
TL_API bool tl_timeline_set_bar(tl_scene *scene, bool shown);

TL_END_DECLS
