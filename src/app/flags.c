#include "app/flags.h"

#include "app/own_flags.h"
#include "base/array.h"
#include "base/text.h"

#include <talus/error.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef enum flag_id {
    HEADLESS,
    FRAMES,
    SIZE,
    FPS,
    SCREENSHOT,
    RECORD,
    FROM,
    TO,
    SECTION,
    SUBTITLES,
    TRANSPARENT,
    ENCODER,
    QUALITY,
    THREADS,
    GPU,
    STATS,
    TRACE,
    INSPECT,
    RECORD_INPUT,
    REPLAY,
    HELP
} flag_id;

typedef struct flag {
    const char *name, *value, *effect;
} flag;

static const flag flags[] = {
    [HEADLESS] = {"--headless", "", "no window; time advances by exactly 1/fps a tick"},
    [FRAMES] = {"--frames", "N", "stop after N ticks"},
    [SIZE] = {"--size", "WxH", "the frame's size in pixels"},
    [FPS] = {"--fps", "N", "ticks a second"},
    [SCREENSHOT] = {"--screenshot", "FILE", "save the last frame as a PNG"},
    [RECORD] = {"--record", "FILE", "run headless, to .mp4, .webm, .mov, .gif or a %05d.png pattern"},
    [FROM] = {"--from", "S", "start at this second"},
    [TO] = {"--to", "S", "stop before this second"},
    [SECTION] = {"--section", "NAME", "just this section"},
    [SUBTITLES] = {"--subtitles", "", "record captions as subtitles"},
    [TRANSPARENT] = {"--transparent", "", "no background"},
    [ENCODER] = {"--encoder", "NAME", "ffmpeg's encoder for the recording"},
    [QUALITY] = {"--quality", "N", "of the recording, from 1 to 100"},
    [THREADS] = {"--threads", "N", "threads for parallel systems (one a core)"},
    [GPU] = {"--gpu", "WHICH", "a GPU by number or name, or \"list\" to show them; TALUS_GPU does the same"},
    [STATS] = {"--stats", "", "at exit, print the time of each system, draw calls and uploaded bytes"},
    [TRACE] = {"--trace", "FILE", "write each system's time, for Perfetto"},
    [INSPECT] = {"--inspect", "", "show the inspector"},
    [RECORD_INPUT] = {"--record-input", "FILE", "keep the input"},
    [REPLAY] = {"--replay", "FILE", "play such input"},
    [HELP] = {"--help", "", "print this"},
};

static void print_flag(const char *name, const char *value, const char *effect) {
    int room = 18 - (int)strlen(name);
    printf("  %s %-*s %s", name, room > 0 ? room : 0, value, effect);
}

static void print_help(const tl_app_desc *desc) {
    printf("usage: %s [OPTIONS] %s\n\n", desc->argv[0], desc->usage ? desc->usage : "");
    for (const tl_flag *own = desc->flags; own && own->name; own++) {
        print_flag(own->name, tli_own_flag_value(own), own->help ? own->help : "");
        tli_own_flag_print_default(own);
        printf("\n");
    }
    for (const flag *flag = flags; flag < flags + TLI_COUNT(flags); flag++) {
        if (tli_own_flag_find(desc->flags, flag->name)) continue;
        char usual[32] = "";
        if (flag == &flags[SIZE])
            (void)snprintf(usual, sizeof usual, " (%ux%u)", desc->width ? desc->width : TLI_USUAL_WIDTH,
                           desc->height ? desc->height : TLI_USUAL_HEIGHT);
        if (flag == &flags[FPS])
            (void)snprintf(usual, sizeof usual, " (%u)", desc->fps ? desc->fps : TLI_USUAL_FPS);
        print_flag(flag->name, flag->value, flag->effect);
        printf("%s\n", usual);
    }
}

// Reads digits and moves `*text` past them. 0 if there are none, or they are above `most`.
static uint64_t read_digits(const char **text, uint64_t most) {
    uint64_t number = 0;
    for (; isdigit((unsigned char)**text) && number <= most; ++*text)
        number = number * 10 + (uint64_t)(**text - '0');
    return number <= most ? number : 0;
}

static uint32_t read_count(flag_id id, const char *text, uint32_t most) {
    const char *end = text;
    uint64_t count = read_digits(&end, most);
    if (count && !*end) return (uint32_t)count;
    return tl_fail(TL_ERROR_USAGE, "%s takes a whole number from 1 to %u, not \"%s\"", flags[id].name, most,
                   text);
}

static bool read_size(tl_app_desc *desc, const char *text) {
    const char *at = text;
    desc->width = (uint32_t)read_digits(&at, TLI_MAX_SIDE);
    bool has_cross = *at == 'x' || *at == 'X';
    at += has_cross;
    desc->height = (uint32_t)read_digits(&at, TLI_MAX_SIDE);
    return (desc->width && has_cross && desc->height && !*at) ||
           tl_fail(TL_ERROR_USAGE, "--size takes WxH, such as 1280x720, each from 1 to %d, not \"%s\"",
                   TLI_MAX_SIDE, text);
}

static bool read_seconds(flag_id id, const char *text, double *seconds) {
    if (*text == '-' || !tli_read_number(text, seconds))
        return tl_fail(TL_ERROR_USAGE, "%s takes a time in seconds, such as 2.5, not \"%s\"", flags[id].name,
                       text);
    return id != TO || *seconds > 0 || tl_fail(TL_ERROR_USAGE, "--to %s leaves no frame to render", text);
}

static bool apply(tl_app_desc *desc, flag_id id, const char *value) {
    switch (id) {
    case HEADLESS: return desc->headless = true;
    case STATS: return desc->stats = true;
    case INSPECT: return desc->inspect = true;
    case SUBTITLES: return desc->subtitles = true;
    case TRANSPARENT: return desc->transparent = true;
    case FRAMES: return (desc->frames = read_count(id, value, UINT32_MAX)) != 0;
    case FPS: return (desc->fps = read_count(id, value, TLI_MAX_FPS)) != 0;
    case QUALITY: return (desc->quality = read_count(id, value, TLI_MAX_QUALITY)) != 0;
    case THREADS: return (desc->threads = read_count(id, value, TLI_MAX_THREADS)) != 0;
    case SIZE: return read_size(desc, value);
    case FROM: return read_seconds(id, value, &desc->from);
    case TO: return read_seconds(id, value, &desc->to);
    case SCREENSHOT: desc->screenshot = value; break;
    case RECORD: desc->record = value; break;
    case SECTION: desc->section_name = value; break;
    case ENCODER: desc->encoder = value; break;
    case GPU: desc->gpu = value; break;
    case TRACE: desc->trace = value; break;
    case RECORD_INPUT: desc->record_input = value; break;
    case REPLAY: desc->replay = value; break;
    case HELP: break;
    }
    return true;
}

// The flag that a word starts with, as in `--name` or `--name=value`.
static const flag *find_flag(const char *word) {
    for (const flag *flag = flags; flag < flags + TLI_COUNT(flags); flag++)
        if (tli_word_names_flag(word, flag->name)) return flag;
    return strcmp(word, "-h") == 0 ? &flags[HELP] : NULL;
}

// The value of the flag at `*index`, which moves on if that is the next word. NULL after an error.
static const char *read_value(const tl_app_desc *desc, int *index, const char *name, const char *form) {
    const char *equals = strchr(desc->argv[*index], '=');
    if (!*form) {
        if (equals) tl_fail(TL_ERROR_USAGE, "%s takes no value", name);
        return equals ? NULL : "";
    }
    const char *value = equals ? equals + 1 : "";
    if (!equals && *index + 1 < desc->argc) {
        const char *next = desc->argv[*index + 1];
        if (!find_flag(next) && !tli_own_flag_find(desc->flags, next)) value = desc->argv[++*index];
    }
    if (!*value) tl_fail(TL_ERROR_USAGE, "%s needs a value: %s %s", name, name, form);
    return *value ? value : NULL;
}

static tli_flags_result read_flag(tl_app_desc *desc, int *index) {
    const char *word = desc->argv[*index];
    const tl_flag *own = tli_own_flag_find(desc->flags, word);
    if (own) {
        const char *value = read_value(desc, index, own->name, tli_own_flag_value(own));
        return value && tli_own_flag_set(own, value) ? TLI_FLAGS_RUN : TLI_FLAGS_REFUSED;
    }
    const flag *flag = find_flag(word);
    if (!flag) tl_fail(TL_ERROR_USAGE, "unknown option %s; --help lists the options", word);
    const char *value = flag ? read_value(desc, index, flag->name, flag->value) : NULL;
    if (!value || !apply(desc, (flag_id)(flag - flags), value)) return TLI_FLAGS_REFUSED;
    if (flag != &flags[HELP]) return TLI_FLAGS_RUN;
    print_help(desc);
    return TLI_FLAGS_HELPED;
}

// A lone dash and a negative number are words.
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

tli_flags_result tli_flags_parse(tl_app_desc *desc, const char **words, size_t *word_count) {
    if (!tli_own_flags_check(desc->flags)) return TLI_FLAGS_REFUSED;
    bool takes_options = true;
    for (int index = 1; desc->argv && index < desc->argc; index++) {
        const char *word = desc->argv[index];
        if (!takes_options || !is_option(word)) words[(*word_count)++] = word;
        else if (strcmp(word, "--") == 0) takes_options = false;
        else {
            tli_flags_result result = read_flag(desc, &index);
            if (result != TLI_FLAGS_RUN) return result;
        }
    }
    return TLI_FLAGS_RUN;
}
