/// Settings: what an app was asked to do, by its descriptor and its command line.
#pragma once

#include <talus/type.h>

TL_BEGIN_DECLS

/// A flag of the program's own. It has one of the four pointers, to a variable that holds the default.
/// tl_app_new writes the variable if the flag is given, and keeps no pointer.
typedef struct tl_flag {
    /// Such as "--level".
    const char *name;
    /// What `--help` says of it.
    const char *help;
    /// Set to true. Such a flag takes no value.
    bool *on;
    int *integer;
    double *number;
    /// Pointed into `argv`.
    const char **text;
} tl_flag;

/// Options for tl_app_new. A field that names a flag is overridden by it.
typedef struct tl_app_desc {
    /// From `main`. Leave them out and the app takes no flags.
    int argc;
    char *const *argv;
    /// What `--help` shows after the program's name, such as "[IMAGE]".
    const char *usage;
    /// `--headless`: no window, and time advances by exactly 1/fps a tick.
    bool headless;
    /// `--frames N`: stop after N ticks.
    uint64_t frames;
    /// `--size WxH`: in pixels. The default is 1280x720.
    uint32_t width, height;
    /// `--fps N`: the default is 60.
    uint32_t fps;
    /// `--screenshot FILE.png`: save the last frame.
    const char *screenshot;
    /// `--record FILE`: run headless, to `.mp4`, `.webm`, `.mov`, `.gif` or a `%05d.png` pattern.
    const char *record;
    /// `--from S`, `--to S`: the part of the run to render, in seconds. `to` is excluded.
    double from, to;
    /// `--encoder NAME`: ffmpeg's encoder for a recording.
    const char *encoder;
    /// `--quality N`: of a recording, from 1 to 100.
    uint32_t quality;
    /// `--threads N`: how many run parallel systems, the main one included. The default is one a core.
    uint32_t threads;
    /// `--stats`: at exit, print the time of each system, draw calls and uploaded bytes.
    bool stats;
    /// The app deals with failed assets and GPU errors itself, so they do not end a headless run.
    bool handle_errors;
    /// `--gpu WHICH`, or else `TALUS_GPU` in the environment: a GPU's number or part of its name, or `list`
    /// to print them and exit. A browser chooses by itself.
    const char *gpu;
    /// The program's own flags, ending with a zeroed one. Each wins over a flag of Talus's with the same
    /// name.
    const tl_flag *flags;
    /// `--section NAME`: play or record just this section of a scene's timeline.
    const char *section_name;
    /// `--subtitles`: a recording gets its captions as a track and an SRT file, and they are not drawn.
    bool subtitles;
    /// `--transparent`: a scene has no background, and a `.webm` gets an alpha channel, as a `.mov` always
    /// does.
    bool transparent;
    /// `--inspect`: start with the inspector shown.
    bool inspect;
    /// `--record-input FILE`: keep the run's input and time steps.
    const char *record_input;
    /// `--replay FILE`: take the input and the time steps from such a file.
    const char *replay;
    /// `--trace FILE`: write each system's time on each thread, for Perfetto.
    const char *trace;
} tl_app_desc;

/// A resource of every app: tl_app_desc with the flags and defaults applied. Strings are NULL where
/// unset, and live as long as the app. A plugin may change a field before the app starts.
typedef struct tl_settings {
    bool headless;
    /// The run stops once this many ticks have run; zero is no limit. It covers `--frames` and `--to`,
    /// and a system may change it.
    uint64_t frames;
    /// The first tick at or after `from`. Earlier ticks run, but need not be drawn.
    uint64_t first_frame;
    uint32_t width, height, fps;
    /// Whether the size and the rate were chosen, rather than left to the defaults.
    bool size_given, fps_given;
    const char *screenshot, *record, *encoder;
    /// Zero where unset.
    double from, to;
    /// Zero where unset.
    uint32_t quality;
    uint32_t threads;
    bool stats, handle_errors;
    /// Set by the plugin that saves frames. Without one, `screenshot` and `record` are set-up errors.
    bool can_capture;
    const char *gpu;
    /// The plugin that finds the section sets this to NULL in the first tick. Otherwise it is a usage error.
    const char *section_name;
    bool subtitles, transparent, inspect;
    /// Set by the plugins that serve `inspect`, and `record_input` and `replay`. Without them those are
    /// set-up errors.
    bool can_inspect, can_replay;
    const char *record_input, *replay, *trace;
    /// Whether `from` was chosen, even as zero. A recording is then a part, made to be joined to others.
    bool from_given;
} tl_settings;
TL_TYPE(tl_settings);

/// A resource of every app: the words of the command line that are not flags, and all after `--`.
typedef struct tl_args {
    int count;
    /// Ends with NULL, and lives as long as the app.
    const char *const *values;
} tl_args;
TL_TYPE(tl_args);

TL_END_DECLS
