#include "command/command.h"

#include <errno.h>
#include <stdarg.h>

void tli_words_add(tli_words *words, const char *format, ...) {
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    char *word = tli_array_reserve(&words->all, words->all.count + 2) ? tl_alloc(size) : NULL;
    if (word) {
        (void)vsnprintf(word, size, format, again);
        words->all.items[words->all.count++] = word;
        words->all.items[words->all.count] = NULL;
    }
    words->lacks_memory |= !word;
    va_end(again);
    va_end(values);
}

void tli_words_append(tli_words *words, const tli_words *more) {
    TLI_EACH(char *const, word, &more->all) tli_words_add(words, "%s", *word);
    words->lacks_memory |= more->lacks_memory;
}

void tli_words_split(tli_words *words, const char *options) {
    for (size_t length; (length = strcspn(options, " ")) > 0; options += length + (options[length] == ' '))
        tli_words_add(words, "%.*s", (int)length, options);
}

bool tli_words_have(const tli_words *words, const char *word) {
    TLI_EACH(char *const, known, &words->all)
        if (strcmp(*known, word) == 0) return true;
    return false;
}

void tli_words_free(tli_words *words) {
    TLI_EACH(char *, word, &words->all) tl_free(*word);
    tli_array_free(&words->all);
}

tli_process *tli_words_start(const tli_words *words, tli_process_mode mode) {
    if (words->lacks_memory) return NULL;
    tli_process *process;
    int cause = tli_process_start(&process, (const char *const *)words->all.items, mode);
    if (cause == ENOENT)
        tl_fail(TL_ERROR_UNSUPPORTED, "there is no program '%s' on PATH; install it", words->all.items[0]);
    else if (cause) tl_fail(TL_ERROR_IO, "cannot start '%s': %s", words->all.items[0], strerror(cause));
    return process;
}

bool tli_words_run(tli_words *words) {
    tli_process *process = tli_words_start(words, TLI_PROCESS_SHARED);
    while (process && !tli_process_wait(process, 0.01)) continue;
    bool has_worked = process && tli_process_exit_of(process).code == 0;
    if (process && !has_worked)
        tl_fail(TL_ERROR_STATE, "'%s' has failed; its messages are above", words->all.items[0]);
    tli_process_free(process);
    tli_words_free(words);
    return has_worked;
}
