#include "graphics/capture/native/recorder.h"

#include "base/interrupt.h"
#include "gpu/gpu.h"
#include "graphics/capture/native/progress.h"
#include "graphics/capture/native/writers.h"

#include <talus/log.h>
#include <talus/memory.h>

enum {
    SLOTS_ON_GPU = 3,
    LONGEST_SHOT = 32, // frames; keeps the encoder and the progress bar moving through a pause
};

static const double WAIT_SECONDS = 0.05;

struct tli_recorder {
    tli_sink *sink;
    tli_sink_desc desc;
    tli_writers *writers;
    tli_grab *grab; // from the first frame on
    tli_progress progress;
    tli_shot shots[TLI_GRAB_MAX_SLOTS]; // shot n is in slot n % slots
    size_t slots;
    uint64_t started, closed, given, collected; // shots; one that is not closed can still grow
    uint64_t added, written, total;             // frames
    bool told_of_silence;
};

tli_recorder *tli_recorder_new(tli_sink *sink, const tli_sink_desc *desc) {
    if (!sink) return NULL;
    tli_recorder *recorder = tl_alloc(sizeof *recorder);
    tli_writers *writers = recorder ? tli_writers_new(sink) : NULL;
    if (!writers) {
        tl_free(recorder);
        sink->drop(sink);
        return NULL;
    }
    *recorder = (tli_recorder){
        .sink = sink, .desc = *desc, .writers = writers, .slots = sink->writers + SLOTS_ON_GPU};
    tli_interrupt_catch();
    return recorder;
}

void tli_recorder_free(tli_recorder *recorder) {
    if (!recorder) return;
    tli_recorder_stop(recorder);
    tli_writers_free(recorder->writers);
    recorder->sink->drop(recorder->sink);
    tli_grab_free(recorder->grab);
    tli_interrupt_release();
    tl_free(recorder);
}

tli_staging *tli_recorder_stop(tli_recorder *recorder) {
    tli_progress_hide(&recorder->progress);
    if (recorder->sink->cancel) recorder->sink->cancel(recorder->sink);
    return &recorder->sink->staging;
}

static bool uninterrupted(const tli_recorder *recorder) {
    int number = tli_interrupt_signal();
    return !number ||
           tl_fail(TL_ERROR_STATE, "the recording was interrupted (signal %d, %s); '%s' was not written",
                   number, tli_signal_name(number), recorder->desc.path);
}

bool tli_recorder_check(tli_recorder *recorder) {
    return uninterrupted(recorder) && recorder->sink->check(recorder->sink, 0);
}

// Gives the writers each closed shot that the GPU is done with. With `wait`, idle writers get one anyway.
static bool give_shots(tli_recorder *recorder, bool wait) {
    for (; recorder->given < recorder->closed; recorder->given++) {
        size_t slot = recorder->given % recorder->slots;
        bool idle = recorder->given - recorder->collected < recorder->sink->writers;
        if (!(wait && idle) && !tli_grab_done(recorder->grab, slot)) break;
        recorder->shots[slot].pixels = tli_grab_take(recorder->grab, slot);
        if (!recorder->shots[slot].pixels) return false;
        tli_writers_give(recorder->writers, recorder->shots[slot]);
    }
    return true;
}

// Frees the slots of written shots. With `wait`, the oldest gets a moment to be written.
static bool collect_shots(tli_recorder *recorder, bool wait) {
    for (int cause; recorder->collected < recorder->given; recorder->collected++, wait = false) {
        if (!tli_writers_collect(recorder->writers, wait ? WAIT_SECONDS : 0, &cause)) break;
        if (cause) return recorder->sink->check(recorder->sink, cause);
        size_t slot = recorder->collected % recorder->slots;
        tli_grab_release(recorder->grab, slot);
        recorder->written += recorder->shots[slot].count;
    }
    return true;
}

// Moves shots along until at most `limit` are under way.
static bool drain(tli_recorder *recorder, uint64_t limit) {
    do {
        bool wait = recorder->started - recorder->collected > limit;
        if (!give_shots(recorder, wait) || !collect_shots(recorder, wait) || !tli_recorder_check(recorder))
            return false;
        tli_progress_show(&recorder->progress, recorder->written, recorder->total);
    } while (recorder->started - recorder->collected > limit);
    return true;
}

uint64_t tli_recorder_next_frame(const tli_recorder *recorder) {
    return recorder->desc.first + recorder->added;
}

static bool start_shot(tli_recorder *recorder, bool whole) {
    recorder->closed = recorder->started;
    if (!drain(recorder, recorder->slots - 1)) return false;
    size_t slot = recorder->started++ % recorder->slots;
    recorder->shots[slot] = (tli_shot){.first = tli_recorder_next_frame(recorder)};
    return tli_grab_start(recorder->grab, slot, whole);
}

static tli_shot *newest_shot(tli_recorder *recorder) {
    return &recorder->shots[(recorder->started - 1) % recorder->slots];
}

static bool add_sound(tli_recorder *recorder) {
    tl_slice samples = recorder->desc.recording->sound;
    uint64_t frame = tli_recorder_next_frame(recorder), fps = recorder->desc.fps;
    if (samples.count && (!samples.data || samples.stride != sizeof(tl_stereo_sample)))
        return tl_fail(TL_ERROR_ARGUMENT, "the sound of tl_recording must be a slice of tl_stereo_sample");
    // A tick that fills several frames has the samples of them all.
    uint64_t earlier =
        frame * TL_SAMPLE_RATE / fps - recorder->desc.recording->first_frame * TL_SAMPLE_RATE / fps;
    if (earlier)
        samples = earlier < samples.count
                      ? TL_SLICE_OF((const tl_stereo_sample *)samples.data + earlier, samples.count - earlier)
                      : (tl_slice){0};
    if (recorder->sink->add_sound)
        return recorder->sink->add_sound(recorder->sink, samples,
                                         (frame + 1) * TL_SAMPLE_RATE / fps - frame * TL_SAMPLE_RATE / fps);
    if (samples.count && !recorder->told_of_silence)
        tl_log(TL_LOG_INFO, "'%s' holds no sound; .mp4, .webm and .mov do", recorder->desc.path);
    recorder->told_of_silence |= samples.count > 0;
    return true;
}

bool tli_recorder_add(tli_recorder *recorder, tl_gpu *gpu, bool whole, uint64_t total) {
    const tl_frame *frame = tli_gpu_frame(gpu);
    if (tl_frame_width(frame) != recorder->desc.width || tl_frame_height(frame) != recorder->desc.height)
        return tl_fail(TL_ERROR_STATE, "cannot record '%s': the frame changed its size; keep it at %ux%u",
                       recorder->desc.path, recorder->desc.width, recorder->desc.height);
    if (!recorder->grab) {
        recorder->grab = tli_grab_new(gpu, recorder->sink->format, recorder->slots);
        if (!recorder->grab) return false;
        recorder->progress = tli_progress_begin(recorder->desc.path);
        whole = true;
    }
    recorder->total = total;
    if (!add_sound(recorder)) return false;
    bool is_same_tick = tli_recorder_next_frame(recorder) > recorder->desc.recording->first_frame;
    bool repeat = !whole && (is_same_tick || !tli_grab_sees_change(frame)) &&
                  newest_shot(recorder)->count < LONGEST_SHOT;
    if (!repeat && !start_shot(recorder, whole)) return false;
    newest_shot(recorder)->count++;
    recorder->added++;
    return true;
}

bool tli_recorder_finish(tli_recorder *recorder) {
    if (!recorder->added)
        return tl_fail(TL_ERROR_USAGE,
                       "cannot record '%s': the run ended before its first frame; lower --from",
                       recorder->desc.path);
    recorder->closed = recorder->started;
    if (!drain(recorder, 0)) return false;
    uint64_t first = recorder->desc.first;
    tli_sink_state state = TLI_SINK_BUSY;
    while (state == TLI_SINK_BUSY && uninterrupted(recorder))
        state = recorder->sink->finish(recorder->sink, first, first + recorder->added);
    if (state != TLI_SINK_DONE) return false;
    tli_progress_end(&recorder->progress, recorder->added);
    return true;
}
