// The commands that make ffmpeg turn raw frames into MP4, WebM, QuickTime and GIF.
#include "graphics/capture/native/video.h"

#include "graphics/capture/native/command_line.h"

#include <string.h>

enum { DEFAULT_QUALITY = 75, MAX_GIF_FPS = 50 };

// With "file:" in front, no folder's name can pass for an option or a protocol.
static void add_file(tli_command_line *line, const tli_video_sink *video, uint64_t which) {
    tli_path path = tli_staging_file(&video->sink.staging, which);
    tli_add_word(line, "file:%s", path.text);
}

// Without -xerror, ffmpeg can succeed although it could not write the end of the file.
static void add_start(tli_command_line *line, const tli_video_sink *video) {
    tli_add_options(line, "ffmpeg -nostdin -nostats -loglevel error -xerror -progress");
    add_file(line, video, REPORT);
}

static void add_raw_input(tli_command_line *line, const tli_video_sink *video) {
    tli_grab_layout layout = tli_grab_layout_of(video->sink.format, video->desc.width, video->desc.height);
    tli_add_options(line, "-f rawvideo -pixel_format");
    tli_add_word(line, video->container == GIF ? "rgb0" : tli_video_has_alpha(video) ? "rgba" : "yuv420p");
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

bool tli_encoder_has_scale(const char *encoder) { return find_scale(encoder); }

static int quality_of(const tli_video_sink *video) {
    return video->desc.quality ? video->desc.quality : DEFAULT_QUALITY;
}

static const char *encoder_of(const tli_video_sink *video) {
    if (video->desc.encoder) return video->desc.encoder;
    return video->container == MP4 ? "libx264" : video->container == MOV ? "prores_ks" : "libvpx-vp9";
}

// Apple's players take HEVC only under the tag hvc1. x265 has a log of its own, which would bury the errors.
static void add_hevc_options(tli_command_line *line, const tli_video_sink *video) {
    const char *encoder = encoder_of(video);
    bool hevc = strstr(encoder, "hevc") || strstr(encoder, "265") || strstr(encoder, "kvazaar");
    if (hevc && video->container == MP4) tli_add_options(line, "-tag:v hvc1");
    if (strcmp(encoder, "libx265") == 0) tli_add_options(line, "-x265-params log-level=error");
}

static void add_output(tli_command_line *line, const tli_video_sink *video, uint64_t which) {
    static const char *const FORMATS[] = {
        [MP4] = "-movflags +faststart -f mp4", [WEBM] = "-f webm", [MOV] = "-f mov"};
    tli_add_options(line, FORMATS[video->container]);
    add_file(line, video, which);
}

// Frames hold sRGB values, whose curve is IEC 61966-2-1, in BT.709's primaries and matrix.
static void add_encoding(tli_command_line *line, const tli_video_sink *video) {
    const char *conversion = !tli_video_has_alpha(video) ? ""
                             : video->container == MOV   ? "scale=out_color_matrix=bt709,format=yuva444p10le,"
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
uint32_t tli_video_keeps_one_in(const tli_video_sink *video) {
    return video->container == GIF ? (video->desc.fps + MAX_GIF_FPS - 1) / MAX_GIF_FPS : 1;
}

// A palette needs every frame first. One run of ffmpeg would hold them all in memory, so the first of two
// keeps them losslessly on disk.
static void add_gif_first_run(tli_command_line *line, const tli_video_sink *video) {
    int quality = quality_of(video),
        colors = quality < DEFAULT_QUALITY ? 4 + quality * 252 / DEFAULT_QUALITY : 256;
    tli_add_word(line, "-filter_complex");
    tli_add_word(
        line,
        "fps=%u/%u:round=down:eof_action=pass,split[frames][all];[all]palettegen=max_colors=%d[palette]",
        video->desc.fps, tli_video_keeps_one_in(video), colors);
    tli_add_options(line, "-map [frames] -c:v qtrle -pix_fmt rgb24 -g 100000 -f mov");
    add_file(line, video, GIF_FRAMES);
    tli_add_options(line, "-map [palette] -c:v rawvideo -f nut");
    add_file(line, video, GIF_PALETTE);
}

// An ordered dither holds still from frame to frame, so it neither crawls nor swells the file.
bool tli_start_dithering(tli_video_sink *video) {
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
static const char *sound_codec_of(const tli_video_sink *video) {
    if (video->container == MP4)
        return video->desc.is_part ? "-c:a flac -strict experimental" : "-c:a aac -b:a 192k";
    return video->container == MOV ? "-c:a pcm_s16le" : "-c:a libopus -b:a 160k";
}

bool tli_start_adding_tracks(tli_video_sink *video, bool has_sound, bool has_chapters) {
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

bool tli_start_encoding(tli_video_sink *video) {
    tli_command_line line = {0};
    add_start(&line, video);
    add_raw_input(&line, video);
    if (video->container == GIF) add_gif_first_run(&line, video);
    else add_encoding(&line, video);
    return tli_ffmpeg_start(&video->ffmpeg, line.words);
}
