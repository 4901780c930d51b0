#include "app/flags.h"

#include "base/array.h"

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
    ENCODER,
    QUALITY,
    THREADS,
    GPU,
    STATS,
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
    [RECORD] = {"--record", "FILE", "run headless, to .mp4, .webm, .gif or a %05d.png pattern"},
    [FROM] = {"--from", "S", "render from this second on"},
    [TO] = {"--to", "S", "stop before this second"},
    [ENCODER] = {"--encoder", "NAME", "ffmpeg's encoder for the recording"},
    [QUALITY] = {"--quality", "N", "of the recording, from 1 to 100"},
    [THREADS] = {"--threads", "N", "threads for parallel systems (one a core)"},
    [GPU] = {"--gpu", "WHICH", "a GPU by number or name, or \"list\" to show them; TALUS_GPU does the same"},
    [STATS] = {"--stats", "", "at exit, print the time of each system, draw calls and uploaded bytes"},
    [HELP] = {"--help", "", "print this"},
};

static void print_help(const tl_app_desc *desc) {
    printf("usage: %s [OPTIONS] %s\n\n", desc->argv[0], desc->usage ? desc->usage : "");
    for (const flag *flag = flags; flag < flags + TLI_COUNT(flags); flag++) {
        char usual[32] = "";
        if (flag == &flags[SIZE])
            (void)snprintf(usual, sizeof usual, " (%ux%u)", desc->width ? desc->width : TLI_USUAL_WIDTH,
                           desc->height ? desc->height : TLI_USUAL_HEIGHT);
        if (flag == &flags[FPS])
            (void)snprintf(usual, sizeof usual, " (%u)", desc->fps ? desc->fps : TLI_USUAL_FPS);
        printf("  %s %-*s %s%s\n", flag->name, 17 - (int)strlen(flag->name), flag->value, flag->effect,
               usual);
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

// Not strtod, whose decimal point follows the locale.
static bool read_seconds(flag_id id, const char *text, double *seconds) {
    double digits = 0, scale = 1;
    const char *point = strchr(text, '.'), *at = text;
    for (; isdigit((unsigned char)*at) || at == point; at++) {
        if (at == point) continue;
        digits = digits * 10 + (*at - '0');
        if (point && at > point) scale *= 10;
    }
    *seconds = digits / scale;
    if (*at || !strpbrk(text, "0123456789"))
        return tl_fail(TL_ERROR_USAGE, "%s takes a time in seconds, such as 2.5, not \"%s\"", flags[id].name,
                       text);
    return id != TO || *seconds > 0 || tl_fail(TL_ERROR_USAGE, "--to %s leaves no frame to render", text);
}

static bool apply(tl_app_desc *desc, flag_id id, const char *value) {
    switch (id) {
    case HEADLESS: return desc->headless = true;
    case STATS: return desc->stats = true;
    case FRAMES: return (desc->frames = read_count(id, value, UINT32_MAX)) != 0;
    case FPS: return (desc->fps = read_count(id, value, TLI_MAX_FPS)) != 0;
    case QUALITY: return (desc->quality = read_count(id, value, TLI_MAX_QUALITY)) != 0;
    case THREADS: return (desc->threads = read_count(id, value, TLI_MAX_THREADS)) != 0;
    case SIZE: return read_size(desc, value);
    case FROM: return read_seconds(id, value, &desc->from);
    case TO: return read_seconds(id, value, &desc->to);
    case SCREENSHOT: desc->screenshot = value; break;
    case RECORD: desc->record = value; break;
    case ENCODER: desc->encoder = value; break;
    case GPU: desc->gpu = value; break;
    case HELP: break;
    }
    return true;
}

static const flag *find_flag(const char *word, size_t length) {
    for (const flag *flag = flags; flag < flags + TLI_COUNT(flags); flag++)
        if (strlen(flag->name) == length && strncmp(flag->name, word, length) == 0) return flag;
    return strcmp(word, "-h") == 0 ? &flags[HELP] : NULL;
}

// Takes `--name`, `--name value` or `--name=value` at `*index`, and leaves that on the last word used.
static const flag *read_flag(tl_app_desc *desc, int *index) {
    const char *word = desc->argv[*index];
    size_t length = strcspn(word, "=");
    const flag *flag = find_flag(word, length);
    if (!flag) return tl_fail(TL_ERROR_USAGE, "unknown option %s; --help lists the options", word), NULL;

    const char *value = word + length + (word[length] == '=');
    if (*flag->value && !word[length] && *index + 1 < desc->argc) {
        const char *next = desc->argv[*index + 1];
        if (!find_flag(next, strcspn(next, "="))) value = desc->argv[++*index];
    }
    if (*flag->value && !*value)
        return tl_fail(TL_ERROR_USAGE, "%s needs a value: %s %s", flag->name, flag->name, flag->value), NULL;
    if (!*flag->value && word[length]) return tl_fail(TL_ERROR_USAGE, "%s takes no value", flag->name), NULL;
    return apply(desc, (flag_id)(flag - flags), value) ? flag : NULL;
}

// A lone dash and a negative number are words.
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

tli_flags_result tli_flags_parse(tl_app_desc *desc, const char **words, size_t *word_count) {
    bool takes_options = true;
    for (int index = 1; desc->argv && index < desc->argc; index++) {
        const char *word = desc->argv[index];
        if (!takes_options || !is_option(word)) words[(*word_count)++] = word;
        else if (strcmp(word, "--") == 0) takes_options = false;
        else {
            const flag *flag = read_flag(desc, &index);
            if (!flag) return TLI_FLAGS_REFUSED;
            if (flag == &flags[HELP]) return print_help(desc), TLI_FLAGS_HELPED;
        }
    }
    return TLI_FLAGS_RUN;
}
