// A spoken line and its caption, as one call.
#include <talus/narration.h>

#include "base/ascii.h"
#include "scene/sound/speech.h"
#include "scene/timeline/call.h"

#include <stdio.h>

enum { MOST_WORDS_SIZE = 5000, LONGEST_STEM = 40 };

typedef struct {
    char text[LONGEST_STEM + 32];
} Name;

// Such as voice/add-one-to-both-sides-1a2b3c4d.wav. Users keep recordings under these names, so the rule,
// with its FNV-1a hash, must never change.
static Name name_for(const char *words) {
    char stem[LONGEST_STEM + 1] = "";
    size_t length = 0;
    uint32_t hash = 2166136261u;
    for (; *words; words++) {
        hash = (hash ^ (uint8_t)*words) * 16777619u;
        char letter = (char)(tli_is_letter(*words) || tli_is_digit(*words) ? *words | 0x20 : '-');
        if (length < LONGEST_STEM && (letter != '-' || (length && stem[length - 1] != '-')))
            stem[length++] = letter;
    }
    Name name;
    (void)snprintf(name.text, sizeof name.text, "voice/%s%s%08x.wav", stem,
                   length && stem[length - 1] != '-' ? "-" : "", (unsigned)hash);
    return name;
}

double tl_say(tl_scene *scene, const char *words, tl_when when) {
    tli_call call = tli_call_begin(__func__, scene, when);
    if (!words || !*words || strlen(words) > MOST_WORDS_SIZE)
        tli_call_refuse(&call, TL_ERROR_ARGUMENT, "it needs words, of at most 5,000 bytes");
    if (!call.is_valid || !words) return tli_call_finish(&call);
    Name name = name_for(words);
    call.is_valid = tli_provide_speech(name.text, words);
    if (!call.is_valid) return tli_call_finish(&call);
    uint64_t refusals = call.timeline->refusals;
    double end = tl_play_sound(scene, name.text, when);
    return call.timeline->refusals == refusals ? tl_caption(scene, words, tl_between(when.at, end)) : 0;
}
