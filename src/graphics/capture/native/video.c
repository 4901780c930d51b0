// MP4, WebM, QuickTime and GIF: the commands that make ffmpeg turn raw frames into each.
#include "base/clock.h"
#include "graphics/capture/native/command_line.h"
#include "graphics/capture/native/ffmpeg.h"
#include "graphics/capture/native/sink.h"
#include "graphics/capture/native/tracks.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <talus/error.h>
#include <talus/memory.h>

enum { DEFAULT_QUALITY = 75, MAX_GIF_FPS = 50 };

static const double POLL_SECONDS = 0.02, LAST_WORDS_SECONDS = 2;

// The staged files.
enum { OUTPUT, REPORT, GIF_FRAMES, GIF_PALETTE, SOUND, SUBTITLES, CHAPTERS, WITH_TRACKS };

typedef enum { MP4, WEBM, MOV, GIF } container;

typedef struct {
    tli_sink sink;
    tli_sink_desc desc;
    container container;
    tli_ffmpeg ffmpeg;
    FILE *sound;        // from the first tick that has some
    uint64_t samples;   // so far, silent ones included
    bool is_second_run; // of ffmpeg, which dithers a GIF, or adds the other tracks to a video
    bool has_subtitles;
} video_sink;

static bool has_alpha(const video_sink *video) { return video->container == MOV || video->desc.transparent; }

// ---- Commands ----

// With "file:" in front, no folder's name can pass for an option or a protocol.
static void add_file(tli_command_line *line, const video_sink *video, uint64_t which) {
    tli_path path = tli_staging_file(&video->sink.staging, which);
    tli_add_word(line, "file:%s", path.text);
}

// Without -xerror, ffmpeg can succeed although it could not write the end of the file.
static void add_start(tli_command_line *line, const video_sink *video) {
    tli_add_options(line, "ffmpeg -nostdin -nostats -loglevel error -xerror -progress");
    add_file(line, video, REPORT);
}

static void add_raw_input(tli_command_line *line, const video_sink *video) {
    tli_grab_layout layout = tli_grab_layout_of(video->sink.format, video->desc.width, video->desc.height);
    tli_add_options(line, "-f rawvideo -pixel_format");
    tli_add_word(line, video->container == GIF ? "rgb0" : has_alpha(video) ? "rgba" : "yuv420p");
    tli_add_word(line, "-video_size");
    tli_add_word(line, "%ux%u", layout.width, layout.height);
    tli_add_word(line, "-framerate");
    tli_add_word(line, "%u", video->desc.fps);
    tli_add_options(line, "-i pipe:0");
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
    return video->container == MP4 ? "libx264" : video->container == MOV ? "prores_ks" : "libvpx-vp9";
}

// Apple's players take HEVC only under the tag hvc1. x265 has a log of its own, which would bury the errors.
static void add_hevc_options(tli_command_line *line, const video_sink *video) {
    const char *encoder = encoder_of(video);
    bool hevc = strstr(encoder, "hevc") || strstr(encoder, "265") || strstr(encoder, "kvazaar");
    if (hevc && video->container == MP4) tli_add_options(line, "-tag:v hvc1");
    if (strcmp(encoder, "libx265") == 0) tli_add_options(line, "-x265-params log-level=error");
}

static void add_output(tli_command_line *line, const video_sink *video, uint64_t which) {
    static const char *const FORMATS[] = {
        [MP4] = "-movflags +faststart -f mp4", [WEBM] = "-f webm", [MOV] = "-f mov"};
    tli_add_options(line, FORMATS[video->container]);
    add_file(line, video, which);
}

// Frames hold sRGB values, whose curve is IEC 61966-2-1, in BT.709's primaries and matrix.
static void add_encoding(tli_command_line *line, const video_sink *video) {
    const char *conversion = !has_alpha(video)         ? ""
                             : video->container == MOV ? "scale=out_color_matrix=bt709,format=yuva444p10le,"
                                                       : "scale=out_color_matrix=bt709,format=yuva420p,";
    tli_add_word(line, "-vf");
    tli_add_word(line,
                 "crop=%u:%u:0:0:exact=1,%ssetparams=range=tv:colorspace=bt709:color_primaries=bt709:"
                 "color_trc=iec61966-2-1",
                 video->desc.width, video->desc.height, conversion);
    tli_add_options(line, "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
                          "-chroma_sample_location center -c:v");
    tli_add_word(line, "%s", encoder_of(video));
    add_hevc_options(line, video);
    const quality_scale *scale = find_scale(encoder_of(video));
    if (scale) {
        tli_add_options(line, scale->options);
        tli_add_word(line, "%d", scale->worst * (144 - quality_of(video)) / 144);
    }
    add_output(line, video, OUTPUT);
}

// Browsers slow a GIF down if it is faster than 50 frames a second.
static uint32_t keep_one_in(const video_sink *video) {
    return video->container == GIF ? (video->desc.fps + MAX_GIF_FPS - 1) / MAX_GIF_FPS : 1;
}

// A palette needs every frame first. One run of ffmpeg would hold them all in memory, so the first of two
// keeps them losslessly on disk.
static void add_gif_survey(tli_command_line *line, const video_sink *video) {
    int quality = quality_of(video),
        colors = quality < DEFAULT_QUALITY ? 4 + quality * 252 / DEFAULT_QUALITY : 256;
    tli_add_word(line, "-filter_complex");
    tli_add_word(
        line,
        "fps=%u/%u:round=down:eof_action=pass,split[frames][all];[all]palettegen=max_colors=%d[palette]",
        video->desc.fps, keep_one_in(video), colors);
    tli_add_options(line, "-map [frames] -c:v qtrle -pix_fmt rgb24 -g 100000 -f mov");
    add_file(line, video, GIF_FRAMES);
    tli_add_options(line, "-map [palette] -c:v rawvideo -f nut");
    add_file(line, video, GIF_PALETTE);
}

// An ordered dither holds still from frame to frame, so it neither crawls nor swells the file.
static bool start_dithering(video_sink *video) {
    tli_command_line line = {0};
    add_start(&line, video);
    tli_add_word(&line, "-i");
    add_file(&line, video, GIF_FRAMES);
    tli_add_word(&line, "-i");
    add_file(&line, video, GIF_PALETTE);
    tli_add_options(&line,
                    "-filter_complex paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle -f gif");
    add_file(&line, video, OUTPUT);
    return tli_ffmpeg_start(&video->ffmpeg, line.words);
}

// A lossy codec pads both ends of what it is given, which would be heard where parts are joined.
static const char *sound_codec_of(const video_sink *video) {
    if (video->container == MP4)
        return video->desc.is_part ? "-c:a flac -strict experimental" : "-c:a aac -b:a 192k";
    return video->container == MOV ? "-c:a pcm_s16le" : "-c:a libopus -b:a 160k";
}

static bool start_adding_tracks(video_sink *video, bool has_sound, bool has_chapters) {
    tli_command_line line = {0};
    add_start(&line, video);
    const struct {
        bool is_there;
        const char *options;
        uint64_t file;
    } inputs[] = {{true, "-i", OUTPUT},
                  {has_sound, "-f s16le -ar 48000 -ac 2 -i", SOUND},
                  {video->has_subtitles, "-f srt -i", SUBTITLES},
                  {has_chapters, "-f ffmetadata -i", CHAPTERS}};
    for (size_t i = 0; i < TLI_COUNT(inputs); i++) {
        if (!inputs[i].is_there) continue;
        tli_add_options(&line, inputs[i].options);
        add_file(&line, video, inputs[i].file);
    }
    for (int i = 0; i <= has_sound + video->has_subtitles; i++) {
        tli_add_word(&line, "-map");
        tli_add_word(&line, "%d", i);
    }
    tli_add_options(&line, video->container == WEBM ? "-c:v copy -c:s webvtt" : "-c:v copy -c:s mov_text");
    tli_add_options(&line, sound_codec_of(video));
    // A file states its length in these units, and parts are joined by that.
    if (video->container != WEBM) tli_add_options(&line, "-movie_timescale 48000");
    add_output(&line, video, WITH_TRACKS);
    return tli_ffmpeg_start(&video->ffmpeg, line.words);
}

static bool start_encoding(video_sink *video) {
    tli_command_line line = {0};
    add_start(&line, video);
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
        cause = tli_process_write(video->ffmpeg.process, shot->pixels, size);
    return cause;
}

static bool check_video(tli_sink *sink, int cause) {
    video_sink *video = (video_sink *)sink;
    // A failed write means that ffmpeg is on its way out, and its own words say more than "broken pipe".
    double deadline = tli_clock_now() + LAST_WORDS_SECONDS;
    while (cause && tli_clock_now() < deadline && !tli_ffmpeg_ended(&video->ffmpeg, POLL_SECONDS)) continue;
    if (tli_ffmpeg_ended(&video->ffmpeg, 0)) return tli_ffmpeg_fail(&video->ffmpeg, video->desc.path);
    return !cause || tl_fail(TL_ERROR_IO, "cannot record '%s': ffmpeg takes no more frames: %s",
                             video->desc.path, strerror(cause));
}

static bool add_sound(tli_sink *sink, tl_slice samples, uint64_t count) {
    video_sink *video = (video_sink *)sink;
    int cause = 0;
    if (!video->sound && samples.count) {
        cause = tli_file_open(tli_staging_file(&sink->staging, SOUND).text, TLI_FILE_WRITE, &video->sound);
        if (!cause) cause = tli_write_samples(video->sound, (tl_slice){0}, video->samples);
    }
    if (!cause && video->sound) cause = tli_write_samples(video->sound, samples, count);
    video->samples += count;
    return !cause || tli_fail_to_write(video->desc.path, cause);
}

static tli_sink_state put_in_place(video_sink *video, uint64_t which) {
    const char *path = video->desc.path;
    tli_path beside;
    int cause = tli_path_format(&beside, "%.*s.srt", (int)(strrchr(path, '.') - path), path);
    if (video->has_subtitles && (cause ? !tli_fail_to_write(path, cause)
                                       : !tli_staging_put(&video->sink.staging, SUBTITLES, beside.text)))
        return TLI_SINK_FAILED;
    return tli_staging_put(&video->sink.staging, which, path) ? TLI_SINK_DONE : TLI_SINK_FAILED;
}

// Whether there are other tracks is known only now.
static tli_sink_state finish_tracks(video_sink *video, uint64_t first, uint64_t end) {
    const tl_recording *recording = video->desc.recording;
    const tli_cue_window window = {(double)first / video->desc.fps - recording->cue_delay,
                                   (double)(end - first) / video->desc.fps,
                                   (double)(end - 1) / video->desc.fps - recording->cue_delay};
    bool has_sound = video->sound, has_chapters = tli_has_cues(recording->chapters, window);
    video->has_subtitles = tli_has_cues(recording->subtitles, window);
    int cause = has_sound && fclose(video->sound) != 0 ? errno : 0;
    video->sound = NULL;
    if (!cause && video->has_subtitles)
        cause = tli_write_subtitles(tli_staging_file(&video->sink.staging, SUBTITLES).text,
                                    recording->subtitles, window);
    if (!cause && has_chapters)
        cause = tli_write_chapters(tli_staging_file(&video->sink.staging, CHAPTERS).text, recording->chapters,
                                   window);
    if (cause && !tli_fail_to_write(video->desc.path, cause)) return TLI_SINK_FAILED;
    if (!has_sound && !has_chapters && !video->has_subtitles) return put_in_place(video, OUTPUT);
    return start_adding_tracks(video, has_sound, has_chapters) ? TLI_SINK_BUSY : TLI_SINK_FAILED;
}

static tli_sink_state finish_video(tli_sink *sink, uint64_t first, uint64_t end) {
    video_sink *video = (video_sink *)sink;
    tli_process_close_input(video->ffmpeg.process);
    if (!tli_ffmpeg_ended(&video->ffmpeg, POLL_SECONDS)) return TLI_SINK_BUSY;
    tli_path report = tli_staging_file(&sink->staging, REPORT);
    uint64_t frames = (end - first + keep_one_in(video) - 1) / keep_one_in(video);
    if (!tli_ffmpeg_succeeded(&video->ffmpeg, report.text, frames)) {
        tli_ffmpeg_fail(&video->ffmpeg, video->desc.path);
        return TLI_SINK_FAILED;
    }
    tli_ffmpeg_release(&video->ffmpeg);
    if (video->is_second_run) return put_in_place(video, video->container == GIF ? OUTPUT : WITH_TRACKS);
    video->is_second_run = true;
    tli_file_remove(report.text); // it must not vouch for the second run
    if (video->container != GIF) return finish_tracks(video, first, end);
    return start_dithering(video) ? TLI_SINK_BUSY : TLI_SINK_FAILED;
}

static void cancel_video(tli_sink *sink) {
    tli_process *process = ((video_sink *)sink)->ffmpeg.process;
    if (process) tli_process_kill(process);
}

static void drop_video(tli_sink *sink) {
    video_sink *video = (video_sink *)sink;
    tli_ffmpeg_release(&video->ffmpeg);
    if (video->sound) (void)fclose(video->sound);
    tli_staging_close(&video->sink.staging);
    tl_free(video);
}

static bool choose_container(video_sink *video) {
    static const char *const extensions[] = {
        [MP4] = ".mp4", [WEBM] = ".webm", [MOV] = ".mov", [GIF] = ".gif"};
    for (video->container = MP4; video->container <= GIF; video->container++)
        if (tli_path_has_extension(video->desc.path, extensions[video->container])) return true;
    return tl_fail(
        TL_ERROR_USAGE,
        "cannot record '%s': unknown extension; use .mp4, .webm, .mov, .gif or a pattern such as %%05d.png",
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
    if (desc->transparent && (video->container == MP4 || video->container == GIF))
        return tl_fail(TL_ERROR_USAGE, "cannot record '%s' with --transparent; use .mov, .webm or PNGs",
                       desc->path);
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
    if (choose_container(video) && check_options(video) &&
        tli_staging_open(&video->sink.staging, desc->path)) {
        video->sink.format = video->container == GIF ? TLI_GRAB_OPAQUE
                             : has_alpha(video)      ? TLI_GRAB_STRAIGHT
                                                     : TLI_GRAB_YUV;
        if (video->container != GIF) video->sink.add_sound = add_sound;
        if (start_encoding(video)) return &video->sink;
    }
    drop_video(&video->sink);
    return NULL;
}
