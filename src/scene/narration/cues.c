#include "scene/narration/cues.h"

#include <talus/error.h>

#include "base/text.h"
#include "base/utf8.h"

enum { LONGEST_TEXT = 10000 };

bool tli_cues_add(tli_cues *cues, tl_cue cue, const char *call) {
    size_t size = cue.text ? strlen(cue.text) : 0;
    if (!size || size > LONGEST_TEXT || tli_utf8_valid_length(cue.text, size) != size)
        return tl_fail(TL_ERROR_ARGUMENT, "%s needs a text in UTF-8, of 1 to %d bytes", call, LONGEST_TEXT);
    cue.text = tli_array_reserve(cues, cues->count + 1) ? tli_text_copy(cue.text) : NULL;
    if (!cue.text) return false;
    size_t place = cues->count++;
    for (; place && cues->items[place - 1].start > cue.start; place--)
        cues->items[place] = cues->items[place - 1];
    cues->items[place] = cue;
    return true;
}

void tli_cues_free(tli_cues *cues) {
    TLI_EACH(const tl_cue, cue, cues) tl_free((char *)cue->text);
    tli_array_free(cues);
}
