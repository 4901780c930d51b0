// MP4, WebM and GIF: the commands that make ffmpeg turn raw frames into each.
#include "graphics/capture/native/ffmpeg.h"
#include "graphics/capture/native/sink.h"
#include "graphics/capture/native/staging.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <talus/error.h>
#include <talus/memory.h>

enum { DEFAULT_QUALITY = 75, MAX_GIF_FPS = 50, POLL_MILLISECONDS = 20, LAST_WORDS_POLLS = 100 };

// The staged files.
enum { OUTPUT, GIF_FRAMES, GIF_PALETTE };

typedef enum { MP4, WEBM, GIF } container;

typedef struct {
    tli_sink sink;
    tli_sink_desc desc;
    container container;
    tli_staging staging;
    tli_ffmpeg ffmpeg;
    bool needs_dithering; // a GIF's second run of ffmpeg is still to come
} video_sink;

// ---- Commands ----

// Holds the longest command: three paths, and options that are ours but for the encoder's short name.
typedef struct {
    const char *words[80];
    size_t count, used;
    char text[3 * PATH_MAX + 2048];
} command;

TL__PRINTF(2, 3) static void add_word(command *line, const char *format, ...) {
    char *word = line->text + line->used;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(word, sizeof line->text - line->used, format, values);
    va_end(values);
    line->words[line->count++] = word;
    line->used += strlen(word) + 1;
}

// For fixed options only: what a user gave always goes through add_word, whole.
static void add_options(command *line, const char *options) {
    while (*options) {
        size_t length = strcspn(options, " ");
        add_word(line, "%.*s", (int)length, options);
        options += length + (options[length] == ' ');
    }
}

// With "file:" in front, no folder's name can pass for an option or a protocol.
static void add_file(command *line, const video_sink *video, uint64_t which) {
    tli_file_name path = tli_staging_file(&video->staging, which);
    add_word(line, "file:%s", path.text);
}

// Without -xerror, ffmpeg can succeed although it could not write the end of the file.
static void add_start(command *line) {
    add_options(line, "ffmpeg -nostdin -nostats -loglevel error -xerror");
}

static void add_raw_input(command *line, const video_sink *video) {
    tli_grab_layout layout = tli_grab_layout_of(video->sink.format, video->desc.width, video->desc.height);
    add_options(line, "-f rawvideo -pixel_format");
    add_word(line, video->container == GIF ? "rgb0" : "yuv420p");
    add_word(line, "-video_size");
    add_word(line, "%ux%u", layout.width, layout.height);
    add_word(line, "-framerate");
    add_word(line, "%u", video->desc.fps);
    add_options(line, "-i pipe:0");
}

typedef struct {
    const char *family;  // part of the encoder's name
    const char *options; // ends with the one that takes the quantiser
    int worst;           // the quantiser at quality 0; 100 gives about three tenths of it
} quality_scale;

static const quality_scale *find_scale(const char *encoder) {
    static const quality_scale scales[] = {
        {"libx26", "-preset medium -crf", 48},
        {"libvpx", "-row-mt 1 -cpu-used 4 -b:v 0 -crf", 63},
        {"libaom", "-row-mt 1 -cpu-used 6 -b:v 0 -crf", 63},
        {"libsvtav1", "-crf", 63},
        {"_nvenc", "-rc vbr -b:v 0 -cq", 48},
    };
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++)
        if (strstr(encoder, scales[i].family)) return &scales[i];
    return NULL;
}

static int quality_of(const video_sink *video) {
    return video->desc.quality ? video->desc.quality : DEFAULT_QUALITY;
}

static const char *encoder_of(const video_sink *video) {
    if (video->desc.encoder) return video->desc.encoder;
    return video->container == MP4 ? "libx264" : "libvpx-vp9";
}

static void add_encoding(command *line, const video_sink *video) {
    add_word(line, "-vf");
    add_word(
        line,
        "crop=%u:%u:0:0:exact=1,setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709",
        video->desc.width, video->desc.height);
    add_options(line, "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
                      "-chroma_sample_location center -c:v");
    add_word(line, "%s", encoder_of(video));
    const quality_scale *scale = find_scale(encoder_of(video));
    if (scale) {
        add_options(line, scale->options);
        add_word(line, "%d", scale->worst * (144 - quality_of(video)) / 144);
    }
    add_options(line, video->container == MP4 ? "-movflags +faststart -f mp4" : "-f webm");
    add_file(line, video, OUTPUT);
}

// A palette needs every frame first. One run of ffmpeg would hold them all in memory, so the first of two
// keeps them losslessly on disk. Browsers slow a GIF down if it is faster than 50 frames a second.
static void add_gif_survey(command *line, const video_sink *video) {
    uint32_t fps = video->desc.fps, keep_one_in = (fps + MAX_GIF_FPS - 1) / MAX_GIF_FPS;
    int quality = quality_of(video),
        colors = quality < DEFAULT_QUALITY ? 4 + quality * 252 / DEFAULT_QUALITY : 256;
    add_word(line, "-filter_complex");
    add_word(line,
             "fps=%u/%u:round=down:eof_action=pass,split[frames][all];[all]palettegen=max_colors=%d[palette]",
             fps, keep_one_in, colors);
    add_options(line, "-map [frames] -c:v qtrle -pix_fmt rgb24 -g 100000 -f mov");
    add_file(line, video, GIF_FRAMES);
    add_options(line, "-map [palette] -c:v rawvideo -f nut");
    add_file(line, video, GIF_PALETTE);
}

// An ordered dither holds still from frame to frame, so it neither crawls nor swells the file.
static bool start_dithering(video_sink *video) {
    command line = {0};
    add_start(&line);
    add_word(&line, "-i");
    add_file(&line, video, GIF_FRAMES);
    add_word(&line, "-i");
    add_file(&line, video, GIF_PALETTE);
    add_options(&line, "-filter_complex paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle -f gif");
    add_file(&line, video, OUTPUT);
    return tli_ffmpeg_start(&video->ffmpeg, line.words);
}

static bool start_encoding(video_sink *video) {
    command line = {0};
    add_start(&line);
    add_raw_input(&line, video);
    if (video->container == GIF) add_gif_survey(&line, video);
    else add_encoding(&line, video);
    return tli_ffmpeg_start(&video->ffmpeg, line.words);
}

// ---- The sink ----

static int write_video(tli_sink *sink, const tli_shot *shot) {
    const video_sink *video = (video_sink *)sink;
    size_t size = tli_grab_layout_of(sink->format, video->desc.width, video->desc.height).size;
    int cause = 0;
    for (uint64_t i = 0; i < shot->count && !cause; i++)
        cause = tli_ffmpeg_write(&video->ffmpeg, shot->pixels, size);
    return cause;
}

static bool check_video(tli_sink *sink, int cause) {
    video_sink *video = (video_sink *)sink;
    // A failed write means that ffmpeg is on its way out, and its own words say more than "broken pipe".
    for (int i = 0; cause && i < LAST_WORDS_POLLS; i++) tli_ffmpeg_ended(&video->ffmpeg, POLL_MILLISECONDS);
    if (tli_ffmpeg_ended(&video->ffmpeg, 0)) return tli_ffmpeg_fail(&video->ffmpeg, video->desc.path);
    return !cause || tl_fail(TL_ERROR_IO, "cannot record '%s': ffmpeg takes no more frames: %s",
                             video->desc.path, strerror(cause));
}

static tli_sink_state finish_video(tli_sink *sink, uint64_t first, uint64_t end) {
    (void)first, (void)end;
    video_sink *video = (video_sink *)sink;
    tli_ffmpeg_close_input(&video->ffmpeg);
    if (!tli_ffmpeg_ended(&video->ffmpeg, POLL_MILLISECONDS)) return TLI_SINK_BUSY;
    if (video->ffmpeg.status != 0) {
        tli_ffmpeg_fail(&video->ffmpeg, video->desc.path);
        return TLI_SINK_FAILED;
    }
    if (!video->needs_dithering)
        return tli_staging_commit(&video->staging, OUTPUT, video->desc.path) ? TLI_SINK_DONE
                                                                             : TLI_SINK_FAILED;
    video->needs_dithering = false;
    tli_ffmpeg_release(&video->ffmpeg);
    return start_dithering(video) ? TLI_SINK_BUSY : TLI_SINK_FAILED;
}

static void cancel_video(tli_sink *sink) { tli_ffmpeg_kill(&((video_sink *)sink)->ffmpeg); }

static void drop_video(tli_sink *sink) {
    video_sink *video = (video_sink *)sink;
    tli_ffmpeg_release(&video->ffmpeg);
    tli_staging_close(&video->staging);
    tl_free(video);
}

static bool choose_container(video_sink *video) {
    static const char *const extensions[] = {[MP4] = ".mp4", [WEBM] = ".webm", [GIF] = ".gif"};
    for (video->container = MP4; video->container <= GIF; video->container++)
        if (tli_has_extension(video->desc.path, extensions[video->container])) return true;
    return tl_fail(
        TL_ERROR_USAGE,
        "cannot record '%s': unknown extension; use .mp4, .webm, .gif or a pattern such as %%05d.png",
        video->desc.path);
}

static bool check_options(const video_sink *video) {
    enum { MAX_ENCODER_NAME = 64 };
    const tli_sink_desc *desc = &video->desc;
    if (video->container == MP4 && (desc->width % 2 || desc->height % 2))
        return tl_fail(TL_ERROR_USAGE,
                       "cannot record '%s' at %ux%u: H.264 needs even sides; use --size %ux%u", desc->path,
                       desc->width, desc->height, desc->width + desc->width % 2,
                       desc->height + desc->height % 2);
    if (!desc->encoder) return true;
    if (video->container == GIF)
        return tl_fail(TL_ERROR_USAGE, "cannot record '%s' with --encoder, which is for .mp4 and .webm",
                       desc->path);
    if (strlen(desc->encoder) > MAX_ENCODER_NAME)
        return tl_fail(TL_ERROR_USAGE,
                       "--encoder is too long for a name; `ffmpeg -encoders` lists the names");
    if (desc->quality && !find_scale(desc->encoder))
        return tl_fail(TL_ERROR_USAGE,
                       "--quality has no scale for the encoder '%s'; leave it out, or use libx264, "
                       "libx265, libvpx-vp9, libaom-av1, libsvtav1 or an NVENC encoder",
                       desc->encoder);
    return true;
}

tli_sink *tli_video_sink_new(const tli_sink_desc *desc) {
    video_sink *video = tl_alloc(sizeof *video);
    if (!video) return NULL;
    *video = (video_sink){.desc = *desc,
                          .sink = {.writers = 1,
                                   .write = write_video,
                                   .check = check_video,
                                   .finish = finish_video,
                                   .cancel = cancel_video,
                                   .drop = drop_video}};
    if (choose_container(video) && check_options(video) && tli_staging_open(&video->staging, desc->path)) {
        video->needs_dithering = video->container == GIF;
        video->sink.format = video->container == GIF ? TLI_GRAB_OPAQUE : TLI_GRAB_YUV;
        if (start_encoding(video)) return &video->sink;
    }
    drop_video(&video->sink);
    return NULL;
}
