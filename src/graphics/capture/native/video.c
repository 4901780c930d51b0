// The sink that feeds frames and sound to ffmpeg, and puts its video in place.
#include "graphics/capture/native/video.h"

#include "base/clock.h"
#include "graphics/capture/native/tracks.h"

#include <errno.h>
#include <string.h>
#include <talus/error.h>
#include <talus/memory.h>

static const double POLL_SECONDS = 0.02, LAST_WORDS_SECONDS = 2;

static int write_video(tli_sink *sink, const tli_shot *shot) {
    const tli_video_sink *video = (tli_video_sink *)sink;
    size_t size = tli_grab_layout_of(sink->format, video->desc.width, video->desc.height).size;
    int cause = 0;
    for (uint64_t i = 0; i < shot->count && !cause; i++)
        cause = tli_process_write(video->ffmpeg.process, shot->pixels, size);
    return cause;
}

static bool check_video(tli_sink *sink, int cause) {
    tli_video_sink *video = (tli_video_sink *)sink;
    // A failed write means that ffmpeg is on its way out, and its own words say more than "broken pipe".
    double deadline = tli_clock_now() + LAST_WORDS_SECONDS;
    while (cause && tli_clock_now() < deadline && !tli_ffmpeg_ended(&video->ffmpeg, POLL_SECONDS)) continue;
    if (tli_ffmpeg_ended(&video->ffmpeg, 0)) return tli_ffmpeg_fail(&video->ffmpeg, video->desc.path);
    return !cause || tl_fail(TL_ERROR_IO, "cannot record '%s': ffmpeg takes no more frames: %s",
                             video->desc.path, strerror(cause));
}

static bool add_sound(tli_sink *sink, tl_slice samples, uint64_t count) {
    tli_video_sink *video = (tli_video_sink *)sink;
    int cause = 0;
    if (!video->sound && samples.count) {
        cause = tli_file_open(tli_staging_file(&sink->staging, SOUND).text, TLI_FILE_WRITE, &video->sound);
        if (!cause) cause = tli_write_samples(video->sound, (tl_slice){0}, video->samples);
    }
    if (!cause && video->sound) cause = tli_write_samples(video->sound, samples, count);
    video->samples += count;
    return !cause || tli_fail_to_write(video->desc.path, cause);
}

static tli_sink_state put_in_place(tli_video_sink *video, uint64_t which) {
    const char *path = video->desc.path;
    tli_path beside;
    int cause = tli_path_format(&beside, "%.*s.srt", (int)(strrchr(path, '.') - path), path);
    if (video->has_subtitles && (cause ? !tli_fail_to_write(path, cause)
                                       : !tli_staging_put(&video->sink.staging, SUBTITLES, beside.text)))
        return TLI_SINK_FAILED;
    return tli_staging_put(&video->sink.staging, which, path) ? TLI_SINK_DONE : TLI_SINK_FAILED;
}

// Whether there are other tracks is known only now.
static tli_sink_state finish_tracks(tli_video_sink *video, uint64_t first, uint64_t end) {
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
    return tli_start_adding_tracks(video, has_sound, has_chapters) ? TLI_SINK_BUSY : TLI_SINK_FAILED;
}

static tli_sink_state finish_video(tli_sink *sink, uint64_t first, uint64_t end) {
    tli_video_sink *video = (tli_video_sink *)sink;
    tli_process_close_input(video->ffmpeg.process);
    if (!tli_ffmpeg_ended(&video->ffmpeg, POLL_SECONDS)) return TLI_SINK_BUSY;
    tli_path report = tli_staging_file(&sink->staging, REPORT);
    uint64_t frames = (end - first + tli_video_keeps_one_in(video) - 1) / tli_video_keeps_one_in(video);
    if (!tli_ffmpeg_succeeded(&video->ffmpeg, report.text, frames)) {
        tli_ffmpeg_fail(&video->ffmpeg, video->desc.path);
        return TLI_SINK_FAILED;
    }
    tli_ffmpeg_release(&video->ffmpeg);
    if (video->is_second_run) return put_in_place(video, video->container == GIF ? OUTPUT : WITH_TRACKS);
    video->is_second_run = true;
    tli_file_remove(report.text); // it must not vouch for the second run
    if (video->container != GIF) return finish_tracks(video, first, end);
    return tli_start_dithering(video) ? TLI_SINK_BUSY : TLI_SINK_FAILED;
}

static void cancel_video(tli_sink *sink) {
    tli_process *process = ((tli_video_sink *)sink)->ffmpeg.process;
    if (process) tli_process_kill(process);
}

static void drop_video(tli_sink *sink) {
    tli_video_sink *video = (tli_video_sink *)sink;
    tli_ffmpeg_release(&video->ffmpeg);
    if (video->sound) (void)fclose(video->sound);
    tli_staging_close(&video->sink.staging);
    tl_free(video);
}

static bool choose_container(tli_video_sink *video) {
    static const char *const extensions[] = {
        [MP4] = ".mp4", [WEBM] = ".webm", [MOV] = ".mov", [GIF] = ".gif"};
    for (video->container = MP4; video->container <= GIF; video->container++)
        if (tli_path_has_extension(video->desc.path, extensions[video->container])) return true;
    return tl_fail(
        TL_ERROR_USAGE,
        "cannot record '%s': unknown extension; use .mp4, .webm, .mov, .gif or a pattern such as %%05d.png",
        video->desc.path);
}

static bool check_options(const tli_video_sink *video) {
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
    if (desc->quality && !tli_encoder_has_scale(desc->encoder))
        return tl_fail(TL_ERROR_USAGE,
                       "--quality has no scale for the encoder '%s'; leave it out, or use libx264, "
                       "libx265, libvpx-vp9, libaom-av1, libsvtav1 or an NVENC encoder",
                       desc->encoder);
    return true;
}

tli_sink *tli_video_sink_new(const tli_sink_desc *desc) {
    tli_video_sink *video = tl_alloc(sizeof *video);
    if (!video) return NULL;
    *video = (tli_video_sink){.desc = *desc,
                              .sink = {.writers = 1,
                                       .write = write_video,
                                       .check = check_video,
                                       .finish = finish_video,
                                       .cancel = cancel_video,
                                       .drop = drop_video}};
    if (choose_container(video) && check_options(video) &&
        tli_staging_open(&video->sink.staging, desc->path)) {
        video->sink.format = video->container == GIF      ? TLI_GRAB_OPAQUE
                             : tli_video_has_alpha(video) ? TLI_GRAB_STRAIGHT
                                                          : TLI_GRAB_YUV;
        if (video->container != GIF) video->sink.add_sound = add_sound;
        if (tli_start_encoding(video)) return &video->sink;
    }
    drop_video(&video->sink);
    return NULL;
}
