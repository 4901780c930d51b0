#include "window/native/tape.h"

#include "base/file.h"
#include "base/text.h"
#include "base/utf8.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <talus/error.h>
#include <talus/gamepad.h>

enum { MAX_SIDE = 32768, MAX_FPS = 10000, LONGEST_TICK = 3600, LARGEST_SCALE = 64 };

typedef struct {
    tli_tape *tape;
    const char *path;
    size_t line;
    char *rest; // of that line
    tli_tape_window window;
    bool has_version, is_connected[TL_MAX_GAMEPADS];
} Reader;

static bool refuse(const Reader *reader, const char *wanted, const char *found) {
    return tl_fail(TL_ERROR_FORMAT, "%s:%zu: expected %s, not \"%.*s\"", reader->path, reader->line, wanted,
                   (int)tli_utf8_valid_length(found, strnlen(found, 40)), found);
}

// ---- Words ----

// "" at the end of the line.
static char *read_word(Reader *reader) {
    char *word = reader->rest + strspn(reader->rest, " \t"), *end = word + strcspn(word, " \t");
    reader->rest = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static bool read_number(Reader *reader, const char *wanted, double least, double most, double *number) {
    const char *word = read_word(reader);
    return (tli_read_number(word, number) && *number >= least && *number <= most) ||
           refuse(reader, wanted, word);
}

static bool read_count(Reader *reader, const char *wanted, uint32_t least, uint32_t most, uint32_t *count) {
    const char *word = read_word(reader);
    double number;
    if (!tli_read_number(word, &number) || number < least || number > most || number != floor(number))
        return refuse(reader, wanted, word);
    *count = (uint32_t)number;
    return true;
}

// Zero if it is none of them.
static int read_name(Reader *reader, char letter) {
    const char *word = read_word(reader), *const *names = tli_names_for(letter);
    for (int i = 1; names[i]; i++)
        if (strcmp(word, names[i]) == 0) return i;
    return refuse(reader,
                  letter == 'k'   ? "a key, such as space"
                  : letter == 'b' ? "a button, such as south"
                                  : "an axis, such as left_x",
                  word);
}

// It is unescaped where it lies.
static const char *read_text(Reader *reader) {
    char *text = reader->rest + strspn(reader->rest, " \t"), *from = text + 1, *to = text;
    if (*text != '"' || !strchr(from, '"')) return refuse(reader, "a text in quotes", text), NULL;
    for (; *from != '"'; from++) {
        *to++ = *from;
        if (*from != '\\') continue;
        if (!isxdigit((unsigned char)from[1]) || !isxdigit((unsigned char)from[2]))
            return refuse(reader, "two hex digits after a backslash", from), NULL;
        to[-1] = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
        from += 2;
    }
    *to = '\0';
    reader->rest = from + 1;
    if (tli_utf8_valid_length(text, strlen(text)) == strlen(text)) return text;
    return refuse(reader, "a text in UTF-8", text), NULL;
}

// ---- Lines ----

static bool read_gamepad(Reader *reader, tl_input_event *event) {
    uint32_t gamepad = 0;
    if (!read_count(reader, "a gamepad from 0 to 7", 0, TL_MAX_GAMEPADS - 1, &gamepad)) return false;
    if (event->kind != TL_INPUT_GAMEPAD_CONNECT && !reader->is_connected[gamepad])
        return refuse(reader, "gamepad_connect first", tli_event_forms[event->kind].name);
    reader->is_connected[gamepad] = event->kind != TL_INPUT_GAMEPAD_DISCONNECT;
    event->gamepad = (int)gamepad;
    return true;
}

static bool read_value(Reader *reader, char letter, tl_input_event *event) {
    double number;
    switch (letter) {
    case 'k': return (event->key = (tl_key)read_name(reader, letter)) != 0;
    case 'b':
    case 'a': return (event->control = read_name(reader, letter)) != 0;
    case 't': return (event->text = read_text(reader)) != NULL;
    case 'g': return read_gamepad(reader, event);
    default:
        if (!read_number(reader, "a number", -FLT_MAX, FLT_MAX, &number)) return false;
        *(letter == 'x' ? &event->x : &event->y) = (float)number;
        return true;
    }
}

static bool read_event(Reader *reader, const char *name) {
    for (int kind = 1; kind < TLI_EVENT_KIND_COUNT; kind++) {
        if (strcmp(name, tli_event_forms[kind].name) != 0) continue;
        tl_input_event event = {.kind = (tl_input_kind)kind};
        for (const char *letter = tli_event_forms[kind].values; *letter; letter++)
            if (!read_value(reader, *letter, &event)) return false;
        return tli_array_push(&reader->tape->events, event);
    }
    return refuse(reader, "tick, window, close, end, or an event such as press", name);
}

static bool read_window(Reader *reader, uint32_t least) {
    double scale;
    if (!read_count(reader, "a width in pixels", least, MAX_SIDE, &reader->window.width) ||
        !read_count(reader, "a height in pixels", least, MAX_SIDE, &reader->window.height) ||
        !read_number(reader, "a scale, such as 1", 1.0 / (double)LARGEST_SCALE, LARGEST_SCALE, &scale))
        return false;
    reader->window.scale = (float)scale;
    return true;
}

static bool read_version(Reader *reader, const char *name) {
    uint32_t version = 0;
    if (strcmp(name, "talus-input") != 0)
        return refuse(reader, "talus-input, as --record-input writes", name);
    reader->has_version = read_count(reader, "a version", 1, UINT32_MAX, &version);
    return reader->has_version &&
           (version <= TLI_TAPE_VERSION ||
            tl_fail(TL_ERROR_UNSUPPORTED, "'%s' is of version %u, and this Talus reads %d; use a later one",
                    reader->path, version, TLI_TAPE_VERSION));
}

static bool read_start(Reader *reader, const char *name) {
    if (strcmp(name, "start") != 0) return refuse(reader, "start", name);
    if (!read_count(reader, "ticks a second", 1, MAX_FPS, &reader->tape->fps) || !read_window(reader, 1))
        return false;
    reader->tape->window = reader->window;
    return true;
}

static bool read_tick(Reader *reader) {
    tli_tape_tick tick = {.events_end = reader->tape->events.count, .window = reader->window};
    reader->window.close_requested = false;
    return read_number(reader, "the tick's seconds", 0, LONGEST_TICK, &tick.delta) &&
           tli_array_push(&reader->tape->ticks, tick);
}

static bool read_entry(Reader *reader, const char *name) {
    tli_tape *tape = reader->tape;
    if (!reader->has_version) return read_version(reader, name);
    if (!tape->fps) return read_start(reader, name);
    if (tape->is_whole) return refuse(reader, "nothing after end", name);
    if (strcmp(name, "tick") == 0) return read_tick(reader);
    if (strcmp(name, "window") == 0) return read_window(reader, 0);
    if (strcmp(name, "close") == 0) return reader->window.close_requested = true;
    if (strcmp(name, "inspect") == 0) return tape->is_inspected = true;
    if (strcmp(name, "end") == 0) return tape->is_whole = true;
    return read_event(reader, name);
}

static bool read_line(Reader *reader) {
    const char *name = read_word(reader);
    if (!*name || *name == '#') return true;
    if (!read_entry(reader, name)) return false;
    const char *more = read_word(reader);
    return !*more || *more == '#' || refuse(reader, "the end of the line", more);
}

// ---- The file ----

static bool read_file(tli_tape *tape, const char *path) {
    tli_file_info info;
    FILE *file = NULL;
    int cause = tli_file_inspect(path, &info);
    if (!cause && (info.kind != TLI_FILE_PLAIN || info.size > TLI_MAX_TAPE_SIZE))
        return tl_fail(TL_ERROR_LIMIT, "cannot replay '%s': it must be a file of at most %d MiB", path,
                       TLI_MAX_TAPE_SIZE >> 20);
    if (!cause) cause = tli_file_open(path, TLI_FILE_READ, &file);
    if (cause) return tl_fail(TL_ERROR_IO, "cannot replay '%s': %s", path, strerror(cause));
    tape->text = tl_alloc((size_t)info.size + 1);
    if (tape->text) tape->text[fread(tape->text, 1, (size_t)info.size, file)] = '\0';
    (void)fclose(file);
    return tape->text != NULL;
}

// A last line with no line break may have lost its end, so it counts only if it is `end`.
bool tli_tape_read(tli_tape *tape, const char *path) {
    if (!read_file(tape, path)) return false;
    Reader reader = {tape, .path = path};
    char *line = tape->text + (strncmp(tape->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    for (char *next; *line; line = next) {
        char *end = line + strcspn(line, "\r\n");
        if (!*end && reader.has_version && strncmp(line + strspn(line, " \t"), "end", 3) != 0) break;
        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        *end = '\0';
        reader.line++;
        reader.rest = line;
        if (!read_line(&reader)) return false;
    }
    return tape->ticks.count || tl_fail(TL_ERROR_FORMAT, "cannot replay '%s': it has no tick", path);
}

void tli_tape_free(tli_tape *tape) {
    tl_free(tape->text);
    tli_array_free(&tape->ticks);
    tli_array_free(&tape->events);
}
